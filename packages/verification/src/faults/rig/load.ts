import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@vertep/core';
import type { MemberProcess } from './member-process.js';
import { waitUntil } from './rig.js';

/** The shape of a load. */
export interface LoadPlan {
  keys: number;
  messagesPerKey: number;
  /** Each client's pause between an acknowledgement and its next message. */
  pauseMs: number;
  /** The members that clients may use just now. */
  gateways(): MemberProcess[];
}

/** One client for each key. It sends numbered messages one by one, and after an error sends the same id again. */
export class Load {
  /** By key: how many messages have been acknowledged. */
  readonly acknowledged: number[];
  /** Why a message last had to be sent again. */
  lastError = '';
  readonly #plan: LoadPlan;
  readonly #clients: Promise<unknown>;
  #active: number;
  #longestWaitMs = 0;
  #status: 'running' | 'finishing' | 'abandoned' = 'running';

  constructor(plan: LoadPlan) {
    this.#plan = plan;
    this.#active = plan.keys;
    this.acknowledged = Array.from({ length: plan.keys }, () => 0);
    this.#clients = Promise.all(
      this.acknowledged.map((_, key) => this.#run(key).finally(() => this.#active--)),
    );
  }

  get total(): number {
    return this.acknowledged.reduce((sum, count) => sum + count, 0);
  }

  get isFinished(): boolean {
    return this.#active === 0;
  }

  /** Waits until every actor has handled a message that was sent after this call. */
  async served(): Promise<void> {
    const before = [...this.acknowledged];
    await waitUntil('every actor serves', () =>
      this.acknowledged.every((count, key) => count >= before[key]! + 2),
    );
  }

  /** The longest that any message waits, from the start of a fault until every actor has served after it. */
  async outageMs(fault: () => Promise<unknown>): Promise<number> {
    await this.served();
    this.#longestWaitMs = 0;
    await fault();
    await this.served();
    return this.#longestWaitMs;
  }

  /** Sends no new message, and waits for the last ones to be acknowledged. */
  async finish(): Promise<void> {
    this.#status = 'finishing';
    await waitUntil('the last messages are acknowledged', () => this.isFinished);
    await this.#clients;
  }

  [Symbol.dispose](): void {
    this.#status = 'abandoned';
  }

  async #run(key: number): Promise<void> {
    for (let number = 1; number <= this.#plan.messagesPerKey && this.#status === 'running'; number++) {
      const sentAtMs = performance.now();
      if (!(await this.#send(key, number))) return;
      this.acknowledged[key] = number;
      this.#longestWaitMs = Math.max(this.#longestWaitMs, performance.now() - sentAtMs);
      await sleep(this.#plan.pauseMs);
    }
  }

  async #send(key: number, number: number): Promise<boolean> {
    for (let attempt = 0; this.#status !== 'abandoned'; attempt++) {
      const gateways = this.#plan.gateways();
      try {
        await gateways[(key + number + attempt) % gateways.length]!.ask({ do: 'send', key, number });
        return true;
      } catch (error) {
        this.lastError = messageOf(error);
        await sleep(50);
      }
    }
    return false;
  }
}

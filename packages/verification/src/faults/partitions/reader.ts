import { setTimeout as sleep } from 'node:timers/promises';
import type { Load } from '../rig/load.js';
import type { MemberProcess } from '../rig/member-process.js';
import { counterAt } from '../rig/workload.js';

const PAUSE_MS = 25;

/** Reads counters through every member, cut off or not, and notes each answer that is older than an earlier receipt. */
export class Reader {
  reads = 0;
  readonly problems: string[] = [];
  readonly #loops: Promise<unknown>;
  readonly #stop = new AbortController();

  constructor(members: readonly MemberProcess[], load: Load) {
    this.#loops = Promise.all(members.map((member) => this.#read(member, load)));
  }

  async finish(): Promise<void> {
    this.#stop.abort();
    await this.#loops;
  }

  async #read(member: MemberProcess, { acknowledged }: Load): Promise<void> {
    for (let key = 0; !this.#stop.signal.aborted; key = (key + 1) % acknowledged.length) {
      const least = acknowledged[key]!;
      // A member that cannot reach the store may refuse a read.
      const [read] = await Promise.allSettled([member.ask<number>({ do: 'count', actor: counterAt(key) })]);
      if (read.status === 'fulfilled') {
        this.reads++;
        if ((read.value ?? 0) < least)
          this.problems.push(
            `${member.name} read ${read.value} of key ${key}, after ${least} were acknowledged.`,
          );
      }
      await sleep(PAUSE_MS);
    }
  }
}

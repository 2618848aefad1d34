import { messageOf } from '@vertep/core';
import type { Logger } from '../../common/logger.js';
import type { Shell } from '../../shell/shell.js';
import type { Work } from '../../shell/work.js';
import type { Life } from '../life.js';
import { follow } from '../../shell/abort.js';

/** What a scan needs of its node. */
export interface ScanPorts {
  shell: Shell;
  work: Work;
  life: Life;
  logger: Logger;
  failureBackoffMs: number;
  isFencedOut(): boolean;
}

/** A pass over the wake index that runs whenever it is wanted, once at a time, and again after it has failed. */
export class Scan {
  readonly #ports: ScanPorts;
  readonly #pass: () => Promise<void>;
  #isWanted = false;
  #isRunning = false;
  #isFailing = false;
  #cancelRetry: (() => void) | undefined;

  constructor(ports: ScanPorts, pass: () => Promise<void>) {
    this.#ports = ports;
    this.#pass = pass;
    follow(ports.life.signal, () => this.#cancelRetry?.());
  }

  get isRunning(): boolean {
    return this.#isRunning;
  }

  want(): void {
    if (!this.#ports.life.isStarted || this.#ports.isFencedOut()) return;
    this.#isWanted = true;
    if (!this.#isRunning) this.#ports.work.run(this.#runWhileWanted());
  }

  async #runWhileWanted(): Promise<void> {
    const { shell, life, logger, failureBackoffMs } = this.#ports;
    this.#isRunning = true;
    this.#cancelRetry?.();
    try {
      for (; this.#isWanted && life.isStarted; this.#isFailing = false) {
        this.#isWanted = false;
        await this.#pass();
      }
    } catch (error) {
      if (!life.isStarted) return;
      if (!this.#isFailing) logger.warn(`Reading the wake index failed: ${messageOf(error)}`);
      this.#isFailing = true;
      this.#cancelRetry = shell.setTimer(Math.max(1, failureBackoffMs), () => this.want());
    } finally {
      this.#isRunning = false;
    }
  }
}

import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 90_000;
/** Always the built file, since a test runs this module from its source. */
const MAIN = new URL('../../../dist/faults/disk/teller-main.js', import.meta.url);

/** A child process that sends transfers as fast as it can. It loads its code at once, and then waits for `begin`. */
export class Teller {
  readonly acknowledged: number[] = [];
  readonly refusals: string[] = [];
  readonly #child: ChildProcess = fork(MAIN, { execArgv: [], stdio: ['ignore', 'pipe', 'inherit', 'ipc'] });
  readonly #closed = once(this.#child, 'close');

  constructor() {
    createInterface({ input: this.#child.stdout! }).on('line', (line) => {
      if (line.startsWith('acknowledged '))
        this.acknowledged.push(Number(line.slice('acknowledged '.length)));
      else this.refusals.push(line);
    });
  }

  get pid(): number {
    return this.#child.pid!;
  }

  /** Has it open the bank, and send the transfers from this number on. */
  begin(directory: string, first: number): void {
    this.#child.send({ directory, first });
  }

  /** Waits for something, and fails if the process ends first or it takes too long. */
  async until(what: string, happened: () => boolean): Promise<void> {
    for (const deadlineMs = Date.now() + PATIENCE_MS; !happened(); await sleep(2)) {
      if (this.#child.exitCode !== null) throw new Error(`The process ended before ${what}.`);
      if (Date.now() > deadlineMs)
        throw new Error(`Waited in vain for ${what}. ${this.refusals.at(-1) ?? ''}`);
    }
  }

  /** Sends SIGKILL, and resolves once all that it printed has been read. */
  async kill(): Promise<void> {
    this.#child.kill('SIGKILL');
    await this.#closed;
  }
}

import type { ActorView, Node } from '@vertep/runtime';
import type { OutputFlags } from '../terminal/arguments.js';
import { causeOf, errorLines } from './history.js';
import { brief, say, sayJson } from '../terminal/print.js';

const LONGEST_DATA = 200;

/** Prints a line for each entry of one actor, as it is committed. */
export class Transcript {
  /** Resolves once the actor is done and that has been printed. */
  readonly ended: Promise<void>;
  readonly #node: Node;
  readonly #address: string;
  readonly #flags: OutputFlags;
  #subscription: { unsubscribe(): void } | undefined;
  #printing: Promise<void> = Promise.resolve();
  #printed = 0;
  #data = '{}';
  readonly #waiters: (() => void)[] = [];

  constructor(node: Node, address: string, from: number, flags: OutputFlags) {
    this.#node = node;
    this.#address = address;
    this.#flags = flags;
    this.ended = new Promise((resolve, reject) => {
      this.#subscription = node.watch(address, { from }).subscribe({
        next: (state) => void (this.#printing = this.#printing.then(() => this.#print(state)).catch(reject)),
        error: reject,
        complete: () => resolve(this.#printing),
      });
    });
  }

  /** Resolves once every entry that is committed now has been printed. */
  async catchUp(): Promise<void> {
    const head = await this.#node.storage.head(this.#address);
    while (this.#printed < head) {
      const next = new Promise<boolean>((resolve) => this.#waiters.push(() => resolve(true)));
      if (!(await Promise.race([this.ended, next]))) return;
    }
  }

  /** Stops printing. */
  close(): void {
    this.#subscription?.unsubscribe();
  }

  async #print(state: ActorView): Promise<void> {
    const { position, configuration, status } = state;
    const [entry] = await this.#node.journal(this.#address, { from: position, limit: 1 });
    if (this.#flags.json) sayJson({ event: entry!.input?.name, errors: entry!.errors, ...state });
    else {
      const data = brief(state.data, LONGEST_DATA);
      const changed = data === this.#data ? '' : `  ${data}`;
      say(
        `${position}  ${causeOf(entry!)} → ${configuration.join(', ')}${status === 'done' ? ' (done)' : ''}${changed}`,
      );
      for (const line of errorLines(entry!)) say(`   ${line}`);
      this.#data = data;
    }
    this.#printed = position;
    for (const wake of this.#waiters.splice(0)) wake();
  }
}

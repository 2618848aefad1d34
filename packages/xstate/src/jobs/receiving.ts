import type { EngineJobContext } from '@vertep/core';
import type { Fields } from '../machine/internals.js';
import { type Reviver, revive } from '../values/revive.js';

/** The part of a callback's memo that has the events which were sent to it. */
interface Inbox {
  inbox?: Fields[];
  received?: number;
  isLeftOver?: true;
}

/**
 * Brings a running callback the events that were sent to it. They wait in its actor's state until it has confirmed them,
 * so they reach it on any node, in order, and at least once.
 */
export class Receiving {
  readonly #key: string;
  readonly #reviver: Reviver;
  readonly #context: EngineJobContext;
  readonly #confirm: (count: number) => void;
  readonly #fail: (thrown: unknown) => void;
  readonly #listeners = new Set<(event: unknown) => void>();
  #stopWatching: (() => void) | undefined;
  #reading: Promise<void> = Promise.resolve();
  #isReadDue = false;
  #isClosed = false;
  #count = 0;

  constructor(
    key: string,
    reviver: Reviver,
    context: EngineJobContext,
    confirm: (count: number) => void,
    fail: (thrown: unknown) => void,
  ) {
    this.#key = key;
    this.#reviver = reviver;
    this.#context = context;
    this.#confirm = confirm;
    this.#fail = fail;
  }

  /** XState's `receive`. */
  readonly add = (listener: (event: unknown) => void): void => {
    this.#listeners.add(listener);
    if (!this.#isClosed) this.#stopWatching ??= this.#context.onEntries(() => this.#readSoon());
  };

  /** The turn that stops a callback may have sent it a last event, which it gets before it is cleaned up. */
  close(cleanUp: () => void): void {
    this.#isClosed = true;
    if (!this.#stopWatching) return cleanUp();
    this.#stopWatching();
    const report = (error: unknown): void => this.#context.report(error);
    this.#reading
      .then(() => this.#read())
      .catch(report)
      .then(cleanUp)
      .catch(report);
  }

  #readSoon(): void {
    if (this.#isReadDue) return;
    this.#isReadDue = true;
    this.#reading = this.#reading
      .then(() => this.#read())
      .catch((error: unknown) => this.#context.report(error));
  }

  async #read(): Promise<void> {
    this.#isReadDue = false;
    const {
      inbox = [],
      received = 0,
      isLeftOver,
    } = ((await this.#context.readMemo(this.#key)) ?? {}) as Inbox;
    // If it has only lost its node, these are for the run that follows.
    if (this.#isClosed && !isLeftOver) return;
    const events = inbox.slice(Math.max(0, this.#count - received));
    if (events.length === 0) return;
    this.#count = received + inbox.length;
    try {
      for (const event of revive(events, this.#reviver) as unknown[])
        for (const listener of this.#listeners) listener(event);
    } catch (thrown) {
      if (this.#isClosed) throw thrown;
      return this.#fail(thrown);
    }
    this.#confirm(this.#count);
  }
}

import { type EngineJobContext, VertepError } from '@vertep/core';
import type { XEvent } from '../machine/internals.js';
import type { Prepared } from '../machine/prepare.js';
import type { Surroundings, SystemIds } from '../values/calls.js';
import { messageOfEvent } from '../values/events.js';
import { MARK, type StoredRef } from '../values/marks.js';

/** What a promise, a callback, an observable or a custom action knows of the job that runs it. */
export interface XStateJob {
  /** The same on every attempt and after every crash: pass it on to the outside world. */
  idempotencyKey: string;
  /** Counts from 1, across crashes and nodes. */
  attempt: number;
  /** The address of the durable actor. */
  address: string;
}

/**
 * The job behind the `self` that an actor's function or a custom action was given. Under `createActor` there is none.
 *
 * @example
 * fromPromise(({ input, self }) => pay(input, jobOf(self)?.idempotencyKey));
 */
export function jobOf(self: object): XStateJob | undefined {
  return self instanceof RemoteRef ? self.job : undefined;
}

/** An actor ref for code that runs after the commit. What is sent to it goes through the journal. */
export class RemoteRef {
  readonly id: string;
  readonly sessionId: string;
  readonly system: Remote;
  /** These are set on `self` only. */
  job: XStateJob | undefined;
  _parent: RemoteRef | undefined;
  snapshot: (() => unknown) | undefined;

  constructor({ id, sessionId }: StoredRef, system: Remote) {
    this.id = id ?? system.address;
    this.sessionId = sessionId;
    this.system = system;
  }

  readonly send = (event: XEvent): void => this.system.send(this.sessionId, event);

  getSnapshot(): unknown {
    return this.snapshot?.() ?? this.#refuse('getSnapshot', 'pass what is needed as `params` or `input`');
  }

  subscribe(): never {
    return this.#refuse('subscribe', 'use onSnapshot, or node.watch');
  }

  on(): never {
    return this.#refuse('on', 'use sendParent, or node.emitted');
  }

  toJSON(): object {
    return { [MARK]: 1, id: this.id };
  }

  #refuse(method: string, mend: string): never {
    const message = `\`${method}\` of the actor \`${this.id}\` cannot be called after the commit; ${mend}`;
    throw new VertepError('not-durable', message);
  }
}

/** The actor system, for code that runs after the commit. */
export class Remote {
  readonly isDurable = true;
  readonly address: string;
  readonly machines: ReadonlyMap<string, Prepared>;
  /** While it is set, each send has an id that starts with it, so that another attempt sends nothing twice. */
  idPrefix: string | undefined;
  readonly #context: EngineJobContext;
  readonly #systemIds: SystemIds;
  readonly #refs = new Map<string, RemoteRef>();
  #sends: Promise<unknown>[] | undefined;
  #sent = 0;

  /** @param awaitsSends Whether `finish` will be called. */
  constructor(
    machines: ReadonlyMap<string, Prepared>,
    systemIds: SystemIds,
    context: EngineJobContext,
    awaitsSends: boolean,
  ) {
    this.address = context.address;
    this.machines = machines;
    this.#systemIds = systemIds;
    this.#context = context;
    this.#sends = awaitsSends ? [] : undefined;
  }

  refOf(stored: StoredRef): RemoteRef {
    if (!this.#refs.has(stored.sessionId)) this.#refs.set(stored.sessionId, new RemoteRef(stored, this));
    return this.#refs.get(stored.sessionId)!;
  }

  /** The `self` of a function, which knows its job. */
  selfOf({ self, parent }: Surroundings, idempotencyKey: string, snapshot: () => unknown): RemoteRef {
    const { attempt, address } = this.#context;
    const job = { idempotencyKey, attempt, address };
    return Object.assign(new RemoteRef(self, this), { job, _parent: parent && this.refOf(parent), snapshot });
  }

  get(systemId: string): RemoteRef | undefined {
    return Object.hasOwn(this.#systemIds, systemId) ? this.refOf(this.#systemIds[systemId]!) : undefined;
  }

  getAll(): Record<string, RemoteRef> {
    return Object.fromEntries(Object.entries(this.#systemIds).map(([id, ref]) => [id, this.refOf(ref)]));
  }

  send(to: string, event: XEvent): void {
    const { name, data } = messageOfEvent(event, to);
    const id = this.idPrefix && `${this.idPrefix}/event/${this.#sent++}`;
    const sending = this.#context.send(name, data, id);
    const sends = this.#sends;
    sends?.push(sending);
    sending.catch((error: unknown) => sends ?? this.#context.report(error));
  }

  /** Waits until the actor has all that was sent so far. */
  async finish(): Promise<void> {
    const sends = this.#sends ?? [];
    this.#sends = undefined;
    await Promise.all(sends);
  }
}

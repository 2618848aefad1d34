import type { XActor, XEvent } from '../machine/internals.js';

/** What XState tells its inspectors. */
interface Inspection {
  type: string;
  actorRef: XActor;
}

/** An actor system as XState's actors expect one. Its subclass decides what becomes of their timers and messages. */
export abstract class System {
  readonly isDurable = true;
  #bySystemId: Map<string, XActor> | undefined;

  /** An actor is being constructed, and has no snapshot yet. */
  protected abstract created(actor: XActor): void;
  protected abstract changed(actor: XActor): void;
  protected abstract tookMicrostep(): void;
  abstract refuse(message: string): never;
  abstract _bookId(): string;
  abstract _relay(source: XActor | undefined, target: XActor, event: XEvent): void;
  abstract schedule(source: XActor, target: XActor, event: XEvent, delay: number, id: unknown): void;
  abstract cancel(source: XActor, id: unknown): void;

  get scheduler(): this {
    return this;
  }

  /** Timers end with their chart. */
  cancelAll(): void {}

  start(): void {}

  get(systemId: string): XActor | undefined {
    return this.#bySystemId?.get(systemId);
  }

  getAll(): Record<string, XActor> {
    return Object.fromEntries(this.#bySystemId ?? []);
  }

  inspect(): never {
    return this.refuse('`system.inspect` was called, and a listener cannot be durable; use node.watch');
  }

  _register(): void {}

  _unregister(actor: XActor): void {
    const { systemId } = actor.options;
    if (systemId && this.get(systemId) === actor) this.#bySystemId!.delete(systemId);
  }

  _set(systemId: string, actor: XActor): void {
    if ((this.get(systemId) ?? actor) !== actor)
      throw new Error(`Actor with system ID '${systemId}' already exists.`);
    (this.#bySystemId ??= new Map()).set(systemId, actor);
  }

  _sendInspectionEvent({ type, actorRef }: Inspection): void {
    if (type === '@xstate.snapshot') this.changed(actorRef);
    else if (type === '@xstate.microstep') this.tookMicrostep();
    else if (type === '@xstate.actor') this.created(actorRef);
  }
}

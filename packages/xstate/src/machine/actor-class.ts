import type { XActor, XActorClass, XLogic, XMachine, XScope } from './internals.js';

/** Logic that does nothing. */
export const INERT: XLogic = {
  getInitialSnapshot: () => ({ status: 'active' }),
  transition: (snapshot) => snapshot,
};

/** What the actors of `actorClassOf` need of their system. */
export interface Refuser {
  /** Throws, and dooms the turn even if XState catches the error. */
  refuse(message: string): never;
}

const classes = new WeakMap<object, XActorClass>();

/**
 * The `Actor` of the XState that made a machine, less what cannot be durable. XState is not imported for it, which could
 * give another copy: a machine that is restored with a child makes an actor, and that has the class.
 */
export function actorClassOf(machine: XMachine): XActorClass {
  let known = classes.get(machine.constructor);
  if (known) return known;
  const empty = new (machine.constructor as new (config: object) => XMachine)({});
  const system = { _bookId: () => '', _sendInspectionEvent() {} };
  const persisted = { value: {}, context: {}, children: { child: { src: INERT } } };
  const { children } = empty.restoreSnapshot!(persisted, { self: { system } } as unknown as XScope);
  known = durable((children as { child: XActor }).child.constructor as XActorClass);
  classes.set(machine.constructor, known);
  return known;
}

function durable(Actor: XActorClass): XActorClass {
  const refuse = ({ system, id }: XActor, method: string): never =>
    (system as Refuser).refuse(
      `\`${method}\` was called on the actor \`${id}\`, and a listener cannot be durable; use onSnapshot, or sendParent`,
    );
  /** An actor with `onSnapshot` subscribes to itself, before it does anything else in `start`. */
  let starting: XActor | undefined;
  return class extends Actor {
    override start(): unknown {
      starting = this._syncSnapshot ? this : undefined;
      return super.start();
    }

    override subscribe(observer: unknown): unknown {
      if (starting !== this) refuse(this, 'subscribe');
      starting = undefined;
      return super.subscribe(observer);
    }

    on(): never {
      return refuse(this, 'on');
    }

    /** XState would throw a root's error from a timer, and so end the process. Here it rolls the turn back. */
    _reportError(): void {}
  };
}

import type { EngineJobContext } from '@vertep/core';
import type { Fields, XEvent } from '../machine/internals.js';
import type { JobSource, Prepared } from '../machine/prepare.js';
import type { JobInput } from '../values/calls.js';
import { ITEMS, messageOfEvent } from '../values/events.js';
import { asFailure } from '../values/failures.js';
import { storedForm } from '../values/stored-form.js';
import { argumentsOf } from './arguments.js';
import { Receiving } from './receiving.js';
import { Remote } from './remote.js';

interface Observer<Item> {
  next(item: Item): void;
  error(error: unknown): void;
  complete(): void;
}

interface Subscribable<Item> {
  subscribe(observer: Observer<Item>): { unsubscribe(): void };
}

type Item = { name: string; data?: unknown };

/** One run of a callback or an observable, as the items that its actor gets. After a crash it starts again. */
export function runStream(
  { kind, logic }: JobSource,
  machines: ReadonlyMap<string, Prepared>,
  given: unknown,
  context: EngineJobContext,
): Subscribable<Item> {
  const job = given as JobInput;
  const system = new Remote(machines, job.systemIds, context, false);
  const run = logic.config as (args: Fields) => unknown;

  function start(observer: Observer<Item>, fail: (thrown: unknown) => void): () => void {
    const give = (item: () => Item): void => {
      try {
        observer.next(item());
      } catch (thrown) {
        fail(thrown);
      }
    };
    const sendBack = (event: XEvent): void => give(() => itemOf(event));
    const args = argumentsOf(job, system, context);
    if (kind === 'callback') {
      const confirm = (count: number): void => observer.next({ name: ITEMS.received, data: count });
      const receiving = new Receiving(job.self.sessionId, system, context, confirm, fail);
      const cleanUp = run({ ...args, sendBack, receive: receiving.add });
      return () => receiving.close(() => typeof cleanUp === 'function' && cleanUp());
    }
    const subscription = (run(args) as Subscribable<unknown>).subscribe({
      next: (value) =>
        kind === 'events'
          ? sendBack(value as XEvent)
          : give(() => ({ name: ITEMS.next, data: storedForm(value) })),
      error: fail,
      complete: () => observer.complete(),
    });
    return () => subscription.unsubscribe();
  }

  return {
    subscribe(observer) {
      const fail = (thrown: unknown): void => observer.error(asFailure(thrown));
      let stop: (() => void) | undefined;
      try {
        stop = start(observer, fail);
        // An item shows that the stream is not what crashes its node. Without any, a few crashes would end it.
        if (context.attempt > 1) observer.next({ name: ITEMS.started });
      } catch (thrown) {
        fail(thrown);
      }
      return {
        unsubscribe() {
          const once = stop;
          stop = undefined;
          try {
            once?.();
          } catch (error) {
            context.report(error);
          }
        },
      };
    },
  };
}

/** The name of an item can have no space, so such a type goes in its data. */
function itemOf(event: XEvent): Item {
  const { name, data } = messageOfEvent(event, undefined);
  return /\s/.test(name) ? { name: name.replace(/\s/g, '_'), data: { type: name, ...data } } : { name, data };
}

import { checkOptions, option } from '@vertep/core';
import { CompactedError, type Entry, ErasedError, StorageError } from '@vertep/store';
import type { Subscriber } from 'rxjs';
import { Observable } from '../../common/observable.js';
import type { ActorState } from '../../actor/state/state.js';
import { follow } from '../../shell/abort.js';
import { type ActorView, erasedView, viewInSteps } from './view.js';
import type { Drivers } from '../wiring/wire.js';
import type { Steps } from '../../drivers/scheduler.js';

export type WatchPorts = Pick<
  Drivers,
  | 'directory'
  | 'journals'
  | 'life'
  | 'locator'
  | 'logger'
  | 'scheduler'
  | 'settings'
  | 'shell'
  | 'storage'
  | 'watchers'
  | 'work'
>;

/** A watcher on a cluster node hears of another node's commits only by asking. */
const REMOTE_POLL_MS = 100;

/** The settings of `Node.watch`. */
export interface WatchOptions {
  /** The first position to show. By default, the present one. */
  from?: number | undefined;
  /** The variables to show. By default, all of them. */
  select?: readonly string[] | undefined;
  /** Called before each state. A reader that has no room for it gives a promise, and the watch waits for that. */
  ready?: (() => Promise<void> | undefined) | undefined;
}

/** Follows the journal by replay, so it shows committed states only, whichever node makes them. */
export function watch(
  drivers: WatchPorts,
  address: string,
  options: WatchOptions | undefined,
): Observable<ActorView> {
  return new Observable((subscriber) => {
    checkOptions('watch', options, {
      from: option.atLeast(0),
      select: option.listOf(option.text),
      ready: option.callback,
    });
    drivers.work.detach(
      followJournal(drivers, address, options ?? {}, subscriber).then(
        () => subscriber.complete(),
        (error: unknown) => subscriber.error(error),
      ),
    );
  });
}

async function followJournal(
  drivers: WatchPorts,
  address: string,
  { from, select, ready }: WatchOptions,
  subscriber: Subscriber<ActorView>,
): Promise<void> {
  // Without an await when the type is known, so that a send just after subscribing is not missed.
  const { actor, child } = drivers.directory.parse(address) ?? (await drivers.directory.require(address));
  let stale = true;
  let wake = (): void => {};
  const notify = (): void => {
    stale = true;
    wake();
  };
  subscriber.add(drivers.watchers.add(actor, notify));
  subscriber.add(drivers.storage.onCommitElsewhere?.(actor, notify));
  subscriber.add(follow(drivers.life.signal, notify));
  subscriber.add(notify);

  const isWanted = (): boolean => !subscriber.closed && !drivers.life.isStopped;
  /** A reader that never has room must not keep the node from closing. */
  const untilReady = (): Promise<void> | undefined => {
    const room = isWanted() ? ready?.() : undefined;
    return (
      room &&
      new Promise<void>((resolve, reject) => {
        wake = () => isWanted() || resolve();
        room.then(resolve, reject);
      })
    );
  };

  let state: ActorState | undefined;
  let generation: number | undefined;
  const isFromPresent = from === undefined;
  const show = function* (page: Entry[]): Steps<void> {
    for (const entry of page) {
      yield* drivers.journals.replay(state!, entry);
      if (entry.position < from!) continue;
      yield untilReady();
      if (subscriber.closed || (ready && drivers.life.isStopped)) return;
      subscriber.next(yield* viewInSteps(state!, child, select));
    }
  };
  const catchUp = async (): Promise<void> => {
    const { head, ...extent } = await drivers.storage.deletion.extent(actor);
    if (extent.erased || (generation ??= extent.generation) !== extent.generation) throw new ErasedError();
    from ??= head;
    const { journals } = drivers;
    const start = Math.min(head, Math.max(0, Math.ceil(from) - 1));
    state ??= await journals.unlessErased(actor, generation, () => journals.stateToGoOnFrom(actor, start));
    const pages = journals.pages(actor, state.position + 1, head);
    while (state.position < head) {
      const page = await journals.unlessErased(actor, generation, () => pages.next());
      if (page.done) return;
      await drivers.scheduler.run('reads', show(page.value));
      if (subscriber.closed || (ready && drivers.life.isStopped)) return;
    }
  };

  while (!subscriber.closed && !drivers.life.isStopped && state?.session?.status !== 'done') {
    if (!stale) {
      const pollMs =
        drivers.locator.locate(actor).kind === 'local' ? drivers.settings.pollIntervalMs : REMOTE_POLL_MS;
      const cancelPoll = drivers.shell.setTimer(pollMs, notify, { background: true });
      await new Promise<void>((resolve) => (wake = resolve));
      cancelPoll();
      continue;
    }
    stale = false;
    await drivers.work.track(catchUp()).catch((error: unknown) => {
      if (error instanceof ErasedError) {
        subscriber.next(erasedView());
        return subscriber.complete();
      }
      if (error instanceof CompactedError && isFromPresent) {
        // Retention has overtaken it, so it goes on from the oldest state that is left.
        [state, from] = [undefined, error.first];
        return notify();
      }
      if (!(error instanceof StorageError)) throw error;
      drivers.logger.warn(`A watch will try again: ${error.message}`, { actor });
    });
  }
}

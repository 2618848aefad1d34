import { checkOptions } from '@vertep/core';
import { StorageError } from '@vertep/store';
import type { Subscriber } from 'rxjs';
import { Observable } from '../observable.js';
import { pages, replayEntries, stateAfter } from '../activation/replay.js';
import type { ActorState } from '../actor/state.js';
import type { Parts } from '../parts.js';
import { atLeast } from '../settings.js';
import { follow } from '../shell/abort.js';
import { type ActorView, viewOf } from './view.js';

/** A watcher on a cluster node hears of another node's commits only by asking. */
const REMOTE_POLL_MS = 100;

/** Follows the journal by replay, so it shows committed states only, whichever node makes them. */
export function watch(
  parts: Parts,
  address: string,
  options: { from?: number | undefined } | undefined,
): Observable<ActorView> {
  return new Observable((subscriber) => {
    checkOptions('watch', options, ['from']);
    parts.work.detach(
      followJournal(parts, address, options?.from, subscriber).then(
        () => subscriber.complete(),
        (error: unknown) => subscriber.error(error),
      ),
    );
  });
}

async function followJournal(
  parts: Parts,
  address: string,
  from: number | undefined,
  subscriber: Subscriber<ActorView>,
): Promise<void> {
  if (from !== undefined) atLeast(0, 'from', from);
  // Without an await when the type is known, so that a send just after subscribing is not missed.
  const { actor, child } = parts.directory.parse(address) ?? (await parts.directory.require(address));
  let stale = true;
  let wake = (): void => {};
  const notify = (): void => {
    stale = true;
    wake();
  };
  const watchers = parts.watchers.get(actor) ?? new Set();
  parts.watchers.set(actor, watchers.add(notify));
  subscriber.add(follow(parts.stopping.signal, notify));
  subscriber.add(() => {
    if (watchers.delete(notify) && watchers.size === 0) parts.watchers.delete(actor);
    notify();
  });

  let state: ActorState | undefined;
  const catchUp = async (): Promise<void> => {
    const head = await parts.storage.head(actor);
    from ??= head;
    state ??= await stateAfter(parts, actor, Math.min(head, Math.max(0, Math.ceil(from) - 1)));
    for await (const page of pages(parts, actor, state.position + 1, head)) {
      for (const entry of page) {
        await replayEntries(parts, state, [entry]);
        if (subscriber.closed) return;
        if (entry.position >= from) subscriber.next(viewOf(state, child));
      }
    }
  };
  while (!subscriber.closed && !parts.stopped && state?.session?.status !== 'done') {
    if (!stale) {
      const pollMs =
        parts.activations.locate(actor).kind === 'local' ? parts.settings.pollIntervalMs : REMOTE_POLL_MS;
      const cancelPoll = parts.shell.setTimer(pollMs, notify, { background: true });
      await new Promise<void>((resolve) => (wake = resolve));
      cancelPoll();
      continue;
    }
    stale = false;
    await parts.work.track(catchUp()).catch((error: unknown) => {
      if (!(error instanceof StorageError)) throw error;
      parts.logger.warn(`A watch will try again: ${error.message}`, { actor });
    });
  }
}

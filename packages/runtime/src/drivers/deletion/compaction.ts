import { VertepError } from '@vertep/core';
import {
  type Entry,
  type JournalExtent,
  type KeptIds,
  type Message,
  entryLength,
  isMadeUpId,
  keepId,
} from '@vertep/store';
import { sameActor } from '../../actor/state/same-value.js';
import { snapshotInSteps } from '../../actor/state/snapshot.js';
import type { ActorState } from '../../actor/state/state.js';
import { agendaItemOf } from '../../actor/turn/agenda-item.js';
import { noteRequests, openRequestsIn } from '../../actor/turn/taken-requests.js';
import { ReplayDivergenceError } from '../../common/errors.js';
import type { Steps } from '../scheduler.js';
import type { DeletionPorts } from './ports.js';
import { noteReceivers } from './receivers.js';

/** One compaction drops about this much at most, since turns wait for the store meanwhile. */
const MOST_ENTRIES = 8192;
const MOST_BYTES = 2 * 1024 * 1024;
/** The newest of the requests that an actor never answered are kept, so that `terminate` can refuse them. */
const MOST_OPEN_REQUESTS = 10_000;
/** A node gives up on a message whose id it made up, and a runner on a job's report, long before this. */
const LONGEST_RETRY_MS = 3_600_000;

/** What must outlast the entries that a compaction drops. */
class Remains {
  readonly ids: KeptIds[] = [];
  readonly receivers = new Set<string>();
  readonly openRequests: Map<string, Message>;
  readonly #untilMs: number;
  bytes = 0;

  constructor(openRequests: Map<string, Message>, nowMs: number) {
    this.openRequests = openRequests;
    this.#untilMs = Math.floor(nowMs) + LONGEST_RETRY_MS;
  }

  /** @param state The actor before the entry. */
  take(state: ActorState, entry: Entry): void {
    const { input, position } = entry;
    this.bytes += entryLength(entry);
    noteReceivers(this.receivers, state.address, entry);
    noteRequests(this.openRequests, entry);
    // A timer, or a send to oneself, is taken off the agenda by its entry, and so cannot come again.
    if (!input || agendaItemOf(state, input)) return;
    const isJobReport =
      input.messageId.startsWith(`${state.address}/entry/`) &&
      (input.platform || input.invokeId !== undefined);
    keepId(
      this.ids,
      input.messageId,
      position,
      isJobReport || isMadeUpId(input.messageId) ? this.#untilMs : null,
    );
  }
}

/**
 * Drops some of a journal's oldest entries, but none from `keepFrom` on. Replay checks each of them first, and the
 * snapshot that takes their place must restore to the state that replay came to.
 * @returns Whether it dropped any.
 */
export async function compactSome(
  ports: DeletionPorts,
  actor: string,
  { first, generation }: JournalExtent,
  keepFrom: number,
): Promise<boolean> {
  const { storage, journals, scheduler, shell } = ports;
  const start = first > 1 ? await storage.deletion.start(actor) : undefined;
  if ((start?.snapshot.position ?? 0) !== first - 1) return false;
  const state = await journals.stateFrom(actor, start?.snapshot);
  const remains = new Remains(openRequestsIn(start), shell.now());
  if (!(await replayDropped(ports, state, remains, keepFrom - 1))) return false;

  const snapshot = await scheduler.run('snapshots', snapshotInSteps(state));
  if (!sameActor(await scheduler.run('snapshots', journals.restore(actor, snapshot)), state))
    throw new VertepError('inexact-snapshot', 'A snapshot of it does not restore to the same state.');
  const note = JSON.stringify(Array.from(remains.openRequests.values()).slice(-MOST_OPEN_REQUESTS));
  const kept = { ids: remains.ids, receivers: Array.from(remains.receivers) };
  return storage.deletion.compact({ actor, first, generation, snapshot, note, ...kept, nowMs: shell.now() });
}

/** Advances a state by as many entries as one compaction takes, to `last` at most. Says whether it may stop there. */
async function replayDropped(
  { journals, scheduler }: DeletionPorts,
  state: ActorState,
  remains: Remains,
  last: number,
): Promise<boolean> {
  const from = state.position + 1;
  /** Set from an entry that does not replay to the entry that repaired it. */
  let divergence: ReplayDivergenceError | undefined;
  const isEnough = (): boolean =>
    !divergence && (state.position + 1 - from >= MOST_ENTRIES || remains.bytes >= MOST_BYTES);
  const replay = function* (page: Entry[]): Steps<void> {
    for (const entry of page) {
      if (isEnough()) return;
      remains.take(state, entry);
      if (entry.kind === 'repair') divergence = undefined;
      try {
        if (!divergence) yield* journals.replay(state, entry);
      } catch (error) {
        if (!(error instanceof ReplayDivergenceError)) throw error;
        divergence = error;
      }
    }
  };
  for await (const page of journals.pages(state.address, from, last)) {
    await scheduler.run('snapshots', replay(page));
    if (isEnough()) break;
  }
  if (divergence && (await journals.repairsAfter(state.address, last)).length === 0) throw divergence;
  return !divergence;
}

import { ValueError, checkOptions, option } from '@vertep/core';
import { CompactedError, ErasedError } from '@vertep/store';
import { linesOfActor } from '../../actor/state/saved.js';
import { type ActorState, chartAt } from '../../actor/state/state.js';
import { stateToExplainFrom } from './bookmark.js';
import { type OpenRequest, openRequestsOf } from './open-requests.js';
import type { TakenTransition } from '../../actor/turn/draft.js';
import type { TurnError } from '../../common/turn-error.js';
import { checkPosition } from './read.js';
import { type JournalEntry, entryView } from './entry-view.js';
import { type ActorView, viewOf } from './view.js';
import type { Drivers } from '../wiring/wire.js';

type Ports = Pick<
  Drivers,
  'directory' | 'journals' | 'life' | 'registry' | 'residents' | 'scheduler' | 'shell' | 'storage'
>;

/** What one entry did. */
export interface Explanation {
  before: ActorView | undefined;
  after: ActorView;
  transitions: TakenTransition[];
  /** The errors that the chart's code raised, if any. */
  errors?: TurnError[];
  /** The requests that were open after it, if any. */
  requests?: OpenRequest[];
  /** The variables that `after.data` leaves out, since they hold something that cannot be copied. */
  hiddenVariables?: string[];
  /** Set if the state after it cannot be saved, which a fork and a rewind need: the cause. */
  cannotBeSaved?: string;
}

export async function explain(drivers: Ports, address: string, position: number): Promise<Explanation> {
  const { actor, child } = await drivers.directory.require(address);
  const generation = await checkPosition(drivers, actor, position, 1);
  return drivers.journals.unlessErased(actor, generation, () =>
    explainEntry(drivers, actor, child, position),
  );
}

async function explainEntry(
  drivers: Ports,
  actor: string,
  child: string | undefined,
  position: number,
): Promise<Explanation> {
  const state = await stateToExplainFrom(drivers, actor, position - 1);
  const before = state.session && viewOf(state, child);
  const transitions: TakenTransition[] = [];
  const [entry] = await drivers.storage.read(actor, position, 1);
  const replay = drivers.journals.replay(state, entry!, (taken) => transitions.push(taken));
  const errors = (await drivers.scheduler.run('reads', replay)).detail?.errors;
  const after = viewOf(state, child);
  const requests = await openRequestsOf(drivers, state);
  const names = Object.keys(chartAt(state, child)?.session.data ?? {});
  const hiddenVariables = names.filter((name) => !Object.hasOwn(after.data, name));
  const cannotBeSaved = await drivers.scheduler.run('reads', tryToSave(state));
  return {
    before,
    after,
    transitions,
    ...(errors && { errors }),
    ...(requests.length > 0 && { requests }),
    ...(hiddenVariables.length > 0 && { hiddenVariables }),
    ...(cannotBeSaved !== undefined && { cannotBeSaved }),
  };
}

/** Gives why a state cannot be saved, if it cannot. */
function* tryToSave(state: ActorState): Generator<undefined, string | undefined> {
  try {
    for (const _ of linesOfActor(state)) yield;
    return undefined;
  } catch (error) {
    if (error instanceof ValueError) return error.message;
    throw error;
  }
}

export async function readJournal(
  drivers: Ports,
  address: string,
  options: { from?: number | undefined; limit?: number | undefined } = {},
): Promise<JournalEntry[]> {
  checkOptions('journal', options, { from: option.atLeast(0), limit: option.atLeast(0) });
  const { from, limit = Infinity } = options;
  const { actor } = await drivers.directory.require(address);
  const kept = await drivers.storage.deletion.extent(actor);
  const first = Math.max(1, Math.ceil(from ?? kept.first));
  const last = Math.min(kept.head, first + Math.floor(limit) - 1);
  const entries: JournalEntry[] = [];
  if (kept.erased) return entries;
  try {
    for await (const page of drivers.journals.pages(actor, first, last))
      for (const entry of page) entries.push(entryView(actor, entry));
  } catch (error) {
    const hasMovedOn =
      error instanceof ErasedError || (error instanceof CompactedError && from === undefined);
    if (hasMovedOn) return readJournal(drivers, address, options);
    throw error;
  }
  return entries;
}

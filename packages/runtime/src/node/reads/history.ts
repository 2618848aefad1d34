import { checkOptions, option } from '@vertep/core';
import type { TakenTransition } from '../../actor/turn/draft.js';
import type { TurnError } from '../../common/turn-error.js';
import { checkPosition } from './read.js';
import { type JournalEntry, entryView } from './entry-view.js';
import { type ActorView, viewOf } from './view.js';
import type { Drivers } from '../wiring/wire.js';

/** What one entry did. */
export interface Explanation {
  before: ActorView | undefined;
  after: ActorView;
  transitions: TakenTransition[];
  /** The errors that the chart's code raised, if any. */
  errors?: TurnError[];
}

export async function explain(drivers: Drivers, address: string, position: number): Promise<Explanation> {
  const { actor, child } = await drivers.directory.require(address);
  await checkPosition(drivers, actor, position, 1);
  const state = await drivers.journals.stateToGoOnFrom(actor, position - 1);
  const before = state.session && viewOf(state, child);
  const transitions: TakenTransition[] = [];
  const [entry] = await drivers.storage.read(actor, position, 1);
  const replay = drivers.journals.replay(state, entry!, (taken) => transitions.push(taken));
  const errors = (await drivers.scheduler.run('reads', replay)).detail?.errors;
  return { before, after: viewOf(state, child), transitions, ...(errors && { errors }) };
}

export async function readJournal(
  drivers: Drivers,
  address: string,
  options: { from?: number | undefined; limit?: number | undefined } = {},
): Promise<JournalEntry[]> {
  checkOptions('journal', options, { from: option.atLeast(0), limit: option.atLeast(0) });
  const { from = 1, limit = Infinity } = options;
  const { actor } = await drivers.directory.require(address);
  const first = Math.max(1, Math.ceil(from));
  const last = Math.min(await drivers.storage.head(actor), first + Math.floor(limit) - 1);
  const entries: JournalEntry[] = [];
  for await (const page of drivers.journals.pages(actor, first, last))
    for (const entry of page) entries.push(entryView(actor, entry));
  return entries;
}

import { messageOf } from '@vertep/core';
import type { Entry } from '@vertep/store';
import { ReplayDivergenceError } from '../../common/errors.js';
import type { ChartSource } from '../state/chart-version.js';
import type { ActorState } from '../state/state.js';
import { applyEntry } from './apply.js';
import type { EntryDetail } from './detail.js';
import { Draft, type TakenTransition } from './draft.js';
import { saving } from './saving.js';

/** The chart versions that replaying an entry will ask for. If it holds a state, `saving` must be loaded. */
export function versionsFor(entry: Entry, detail: EntryDetail | undefined): string[] {
  const picked = (detail?.loaded ?? []).flatMap((chart) => ('version' in chart ? chart.version : []));
  if (detail?.after === undefined) return [entry.version, ...picked];
  const { parseSaved, versionsIn } = saving.loaded;
  return [entry.version, ...picked, ...versionsIn(parseSaved(detail.after))];
}

/** Applies the entry that follows on from a state, and checks its digest. Nothing is sent or logged.
 * A repair entry follows on from any state, even one at which replay has diverged.
 */
export function replayEntry(
  state: ActorState,
  charts: ChartSource,
  entry: Entry,
  detail: EntryDetail | undefined,
  trace?: (transition: TakenTransition) => void,
): Draft {
  const diverged = (what: string): Error => new ReplayDivergenceError(state.address, entry.position, what);
  if (entry.kind === 'repair') state.position = entry.position - 1;
  if (entry.position !== state.position + 1) throw diverged(`entry ${state.position + 1} is missing`);
  if (state.position === 0) state.version = charts.version(entry.version);
  const draft = new Draft(state, charts, entry.time, detail, entry);
  draft.trace = trace;
  let replayed: Entry;
  try {
    replayed = applyEntry(draft, entry.kind, entry.input).entry;
  } catch (error) {
    throw diverged(`the turn fails (${messageOf(error)})`);
  }
  if (replayed.version !== entry.version)
    throw diverged(`it runs under ${replayed.version}, not ${entry.version}`);
  if (replayed.digest !== entry.digest)
    throw diverged(`the digest is ${replayed.digest}, not ${entry.digest}`);
  return draft;
}

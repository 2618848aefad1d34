import { Recording } from '@vertep/core';
import type { Entry } from '@vertep/store';
import { RolledBackError } from '../../common/errors.js';
import type { ChartSource } from '../state/chart-version.js';
import { copyActor, restoreActor } from '../state/saved.js';
import type { ActorState } from '../state/state.js';
import { applyEntry } from './apply.js';
import { type EntryDetail, detailOf } from './detail.js';
import { Draft } from './draft.js';

/** The entry that a turn would make, and why its input would be a dead letter, if it would. */
export interface Imagined {
  entry: Entry;
  refusal: string | undefined;
}

/**
 * Gives an entry's input the turn that it would have now, under whatever chart the state has. Values are computed
 * afresh. An input that was rolled back, and would be again, leaves the state fit to go on.
 * @throws RolledBackError if the turn was not rolled back, and now would be.
 */
export function imagineEntry(state: ActorState, charts: ChartSource, entry: Entry): Imagined {
  const { rolledBack, errors: _, ...detail } = detailOf(entry) ?? {};
  const apply = (extra?: EntryDetail): Imagined => {
    const draft = new Draft(state, charts, entry.time, { ...detail, ...extra }, entry);
    draft.recording = new Recording();
    draft.mayRollBack = true;
    return { entry: applyEntry(draft, entry.kind, entry.input).entry, refusal: draft.refusal };
  };
  if (rolledBack === undefined) return apply();
  const before = state.session && copyActor(state);
  try {
    return apply();
  } catch (error) {
    if (!(error instanceof RolledBackError)) throw error;
    if (before) restoreActor(state, before, charts);
    else state.session = state.children = state.agenda = undefined;
    return apply({ rolledBack });
  }
}

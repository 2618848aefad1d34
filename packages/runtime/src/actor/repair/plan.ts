import { NEWEST_RULES, VertepError, activeStates, messageOf } from '@vertep/core';
import type { ActorWrite } from '@vertep/store';
import type { Difference } from '../../common/difference.js';
import type { ChartSource } from '../state/chart-version.js';
import { saveActor } from '../state/saved.js';
import { snapshotOf } from '../state/snapshot.js';
import { applyEntry } from '../turn/apply.js';
import type { EntryDetail } from '../turn/detail.js';
import { Draft } from '../turn/draft.js';
import { mendTimers, mendWork } from './mend-agenda.js';
import { mendStates, mendVariables } from './mend-chart.js';
import type { Retracing } from './retrace.js';
import type { StoredFacts } from './stored.js';

/**
 * Lets what the store holds win over a journal that has been retraced to its end, and makes the entry that holds the
 * result. The entry sends nothing and sets no timer: the outbox, the mailbox and the timers stay as they are stored.
 * @returns Undefined if the journal replays as it is.
 */
export function planRepair(
  retracing: Retracing,
  facts: StoredFacts,
  charts: ChartSource,
  nowMs: number,
): { write: ActorWrite; differences: Difference[] } | undefined {
  if (!retracing.differences.any) return undefined;
  const { state } = retracing;
  const { address: actor, position: expected, surroundings } = state;
  const refused = (why: string, cause?: unknown): Error =>
    new VertepError('repair-refused', `${actor} is not repaired: ${why}`, { cause });
  if (!state.session) throw refused('its chart no longer starts, and it has no snapshot.');
  if (facts.graph) {
    mendStates(retracing, facts.graph);
    mendVariables(retracing, facts.graph);
  }
  mendTimers(retracing, facts);
  const removeTasks = mendWork(retracing, facts);

  let after: string;
  try {
    after = saveActor(state);
  } catch (error) {
    throw refused(messageOf(error), error);
  }
  const differences = retracing.differences.toArray();
  const kept = activeStates(state.version.machine, state.session).map((id): [string, string] => [id, id]);
  // It names its rules and surroundings, since replay may begin here.
  const detail: EntryDetail = { rules: NEWEST_RULES.number, surroundings, after, kept, differences };
  const { entry, change } = applyEntry(
    new Draft(state, charts, Math.max(nowMs, state.time), detail),
    'repair',
    undefined,
  );
  const write = {
    actor,
    expected,
    entries: [entry],
    changes: [change],
    removeTasks,
    jobs: removeTasks.map(({ id }) => ({ kind: 'cancel' as const, handle: id })),
    snapshot: snapshotOf(state),
  };
  return { write, differences };
}

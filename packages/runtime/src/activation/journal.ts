import { LimitError, NEWEST_RULES } from '@vertep/core';
import type { Entry } from '@vertep/store';
import { deferralStamp, isDeferring } from '../actor/state/deferral.js';
import type { ActorState } from '../actor/state/state.js';
import type { EntryDetail } from '../actor/turn/detail.js';
import { Draft } from '../actor/turn/draft.js';
import { deadLetterOf } from '../actor/turn/rollback.js';
import type { Context } from './context.js';
import type { Planned, Write } from './write.js';

/** A clock that steps back by no more than this is waited out: entry times stand still meanwhile. */
const LARGEST_ABSORBED_STEP_MS = 60_000;

/** What one turn works on. */
export interface Turn {
  context: Context;
  state: ActorState;
  write: Write;
  nowMs: number;
}

/** The time of an actor's next entry. */
export function timeFor(state: ActorState, nowMs: number): number {
  return state.time > nowMs && state.time - nowMs <= LARGEST_ABSORBED_STEP_MS
    ? state.time
    : Math.floor(nowMs);
}

/** Advances the actor by one entry, and adds that to the write. If it throws, the state is half changed. */
export function journal(
  { context, state, write, nowMs }: Turn,
  { kind, input, detail, arrivedAtMs }: Planned,
): Draft {
  const surroundings = context.surroundings();
  if (state.surroundings !== surroundings) {
    if (JSON.stringify(state.surroundings) === JSON.stringify(surroundings))
      state.surroundings = surroundings;
    else detail = { ...detail, surroundings };
  }
  if (state.rules !== NEWEST_RULES) detail = { ...detail, rules: NEWEST_RULES.number };
  if (state.position === 0 && kind !== 'fork') state.version = context.charts.latestFor(state.address);

  const draft = new Draft(state, context.charts, timeFor(state, nowMs), detail);
  draft.workerOf = context.workerOf;
  draft.limitBytes(context.limits.turnBytes);
  const deferredBefore = isDeferring(state) ? deferralStamp(state) : undefined;
  const plannedBefore = state.agenda?.size ?? 0;
  const undelayedBefore = state.agenda?.undelayed ?? 0;
  const applied = context.apply(draft, kind, input, arrivedAtMs);
  if ((state.agenda?.size ?? 0) > plannedBefore && isChartsOwn(kind, detail))
    checkAgenda(
      state,
      context,
      arrivedAtMs === undefined && kind === 'input' && state.agenda!.undelayed > undelayedBefore,
    );

  write.addTurn(applied, draft);
  if (deferredBefore !== undefined && deferredBefore !== deferralStamp(state)) write.frees = applied.entry;
  const letter = deadLetterOf(draft, input);
  if (letter) write.addDeadLetter(letter);
  return draft;
}

function isChartsOwn(kind: Entry['kind'], detail: EntryDetail | undefined): boolean {
  return (
    (kind === 'input' || kind === 'start') && detail?.failed === undefined && detail?.rolledBack === undefined
  );
}

/** @param multiplies Whether the input came from the agenda and left more sends to itself, as a runaway's does. */
function checkAgenda({ address, agenda }: ActorState, { limits }: Context, multiplies: boolean): void {
  const used = {
    timers: agenda!.size,
    waitingBytes: agenda!.bytes,
    waitingMessages: multiplies ? agenda!.undelayed : 0,
  };
  const limit = (['timers', 'waitingBytes', 'waitingMessages'] as const).find(
    (name) => used[name] > limits[name],
  );
  if (limit)
    throw new LimitError(
      limit,
      `The timers of ${address} and its sends to itself would pass limits.${limit}, which is ${limits[limit]}.`,
    );
}

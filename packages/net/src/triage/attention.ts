import type { Chart, StateNode } from '@vertep/core';
import type { Node } from '@vertep/runtime';
import { type ActorCounts, readRoster, triageOf } from '@vertep/store';
import { TROUBLE_KINDS, presentTroubles } from './troubles.js';

/** Every count stops here, so that the answer costs the same on a store of any size. */
const MOST = 1000;

/** Counts all that an operator may have to look at. `longMs` is how long counts as long in one state. */
export async function readAttention(node: Node, longMs: number): Promise<object> {
  const triage = await triageOf(node.storage);
  const troubles = TROUBLE_KINDS.map(async (kind) => ({
    kind,
    actors: (await presentTroubles(triage, { kind, limit: MOST })).length,
  }));
  const [counts, deadLetters, backlogs, { members }, found] = await Promise.all([
    node.storage.counts(),
    triage.deadLetterCounts(MOST),
    node.backlogs({ atMost: MOST }),
    readRoster(node.storage),
    Promise.all(troubles),
  ]);
  const namesUp = new Set(members.flatMap(({ name, status }) => (status === 'up' ? name : [])));
  return {
    hasActors: counts.some(({ actors }) => actors > 0),
    most: MOST,
    deadLetters,
    backlogs,
    troubles: found,
    paused: Math.min(
      MOST,
      counts.reduce((sum, { statuses }) => sum + statuses.paused, 0),
    ),
    longInState: await longInState(node, counts, Date.now() - longMs),
    gone: members
      .filter(({ status }) => status === 'left' || status === 'failed')
      .map((member) => ({ ...member, isBack: namesUp.has(member.name) })),
  };
}

async function longInState(node: Node, counts: ActorCounts[], enteredBefore: number): Promise<object[]> {
  const latest = new Map((await node.storage.versions()).map(({ type, chart }) => [type, chart]));
  const found: object[] = [];
  for (const { type, states, statuses } of counts) {
    if (statuses.running === 0 || !latest.has(type)) continue;
    const resting = restingStates(JSON.parse(latest.get(type)!) as Chart);
    for (const { id: inState } of states.filter(({ id }) => !resting.has(id))) {
      const actors = await node.count({ type, inState, status: 'running', enteredBefore, atMost: MOST });
      if (actors > 0) found.push({ type, state: inState, actors });
    }
  }
  return found;
}

/** The states in which a long stay says nothing: final ones, those with no way out, and those with states inside. */
function restingStates(chart: Chart): Set<string> {
  const resting = new Set<string>();
  const pending = chart.states.map((state): [StateNode, boolean] => [state, false]);
  for (const [state, canLeaveParent] of pending) {
    const { id, kind, transitions, requests, states } = state;
    const leadsOn = transitions.some(({ targets }) => targets.some((target) => target !== id));
    const canLeave = canLeaveParent || leadsOn || requests.length > 0;
    if (!canLeave || kind === 'final' || states.length > 0) resting.add(id);
    for (const child of states) pending.push([child, canLeave]);
  }
  return resting;
}

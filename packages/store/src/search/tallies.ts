import type { ActorCounts } from '../journal/journal-store.js';
import type { ActorStatus } from '../journal/status.js';

/** How many actors of a type have one status, or are in one state. */
export interface Tally {
  type: string;
  kind: 'status' | 'state';
  name: string;
  actors: number;
}

/** Adds tallies up. Several may be of one thing, and some may be negative. */
export function countsOf(tallies: Iterable<Tally>): ActorCounts[] {
  const types = new Map<string, { statuses: ActorCounts['statuses']; states: Map<string, number> }>();
  for (const { type, kind, name, actors } of tallies) {
    let counts = types.get(type);
    if (!counts) {
      counts = { statuses: { running: 0, paused: 0, done: 0, terminated: 0 }, states: new Map() };
      types.set(type, counts);
    }
    if (kind === 'status') counts.statuses[name as ActorStatus] += actors;
    else counts.states.set(name, (counts.states.get(name) ?? 0) + actors);
  }
  return Array.from(types, ([type, { statuses, states }]) => ({
    type,
    actors: Object.values(statuses).reduce((sum, actors) => sum + actors),
    states: Array.from(states, ([id, actors]) => ({ id, actors })).filter(({ actors }) => actors > 0),
    statuses,
  })).filter(({ actors }) => actors > 0);
}

import { type ClusterTimings, termMs } from '../common/timings.js';
import type { Lane } from './lane.js';
import type { TableReader } from './lease-table.js';
import { isDown } from './notes.js';
import type { Term } from './term.js';

/** Where the messages that wait for an actor go next. */
export type Route =
  /** This node runs the actor now. */
  | 'here'
  /** Into the actor's stored mailbox, where its owner will find them. */
  | 'store'
  /** Nowhere yet: an owner or a link should come soon. */
  | 'wait'
  /** Back to their senders: the actor will never run again. */
  | 'down'
  /** Over the link to this member. */
  | { memberId: string };

/** What a member knows when it picks a route. */
export interface RouteFacts {
  selfId: string;
  timings: ClusterTimings;
  table: TableReader;
  term: Pick<Term, 'holds'>;
  hasLeft: () => boolean;
  isLinked: (memberId: string) => boolean;
  /** On the store's clock: since when a member has had no link to this one, if that is known. */
  unlinkedSinceMs: (memberId: string) => number | undefined;
}

/** Picks the route for an actor's waiting messages. */
export function routeOf(lane: Pick<Lane, 'actor' | 'isOversized' | 'stalledMs'>, facts: RouteFacts): Route {
  const { table, timings } = facts;
  const lease = table.leaseOf(lane.actor);
  if (isDown(lease)) return 'down';
  if (facts.term.holds(lease)) return 'here';
  if (facts.hasLeft() || lane.isOversized) return 'store';
  if (lane.stalledMs > termMs(timings) + timings.suspectAfterMs) return 'store';
  const memberId = lease?.holder;
  if (memberId === undefined || !table.isInTerm(memberId)) {
    return table.inTerm().some(({ jobsOnly }) => !jobsOnly) || table.members.size === 0 ? 'wait' : 'store';
  }
  if (facts.isLinked(memberId)) return { memberId };
  // An owner that goes on renewing without a link will not be replaced, so there is nothing to wait for.
  const renewedForMs =
    table.members.get(memberId)!.renewedAtMs - (facts.unlinkedSinceMs(memberId) ?? Infinity);
  return renewedForMs > timings.heartbeatMs && memberId !== facts.selfId ? 'store' : 'wait';
}

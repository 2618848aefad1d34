import type { ClusterEvent } from '../journal/triage-store.js';
import type { Storage } from '../storage.js';
import type { LeaseStore, LeaseView, StoredMember } from './lease-store.js';

const SHARD_SCOPE = /^urn:vertep:shard:(\d+)$/;
/** A member that has gone is listed for this long. */
const LISTED_MS = 86_400_000;
const EVENTS_READ = 200;

/** The part of a member's card that anyone may see. */
interface Card {
  name: string;
  address: string | null;
  /** Set by its last renewal, if it left in good order. */
  left?: string;
}

/** A member, as the store knows it. */
export interface RosterMember {
  id: string;
  name: string;
  /** Undefined if it only dials out. */
  address: string | undefined;
  /** It has `failed` if its leases ran out, or its process ended, without a goodbye. */
  status: 'joining' | 'up' | 'left' | 'failed';
  shards: number;
  /** How many actors were spawned on it by name. */
  placedActors: number;
  /** The time since its last sign of life. */
  silentMs: number;
}

/** A cluster, as its store knows it. */
export interface Roster {
  /** The store's clock. */
  nowMs: number;
  /** By name. Those that went within the last day are included. */
  members: RosterMember[];
  /** The shards that somebody holds or held last, in order. */
  shards: { shard: number; owner: string | undefined; epoch: number }[];
  /** Newest first. */
  history: ClusterEvent[];
}

/** Reads a cluster from its store. No node is asked, so it works when none answers. */
export async function readRoster(storage: Storage & { leases?: LeaseStore }): Promise<Roster> {
  const view = (await storage.leases?.view(0)) ?? { nowMs: Date.now(), revision: 0, members: [], leases: [] };
  const history = (await (await storage.triage?.())?.clusterEvents(EVENTS_READ)) ?? [];
  const members = new Map(view.members.map((row) => [row.id, memberOf(row, view)]));
  for (const { kind, timeMs, member } of history) {
    const silentMs = Math.max(0, view.nowMs - timeMs);
    if (members.has(member.id) || (kind !== 'left' && kind !== 'failed') || silentMs > LISTED_MS) continue;
    const { id, name, address } = member;
    members.set(id, { id, name, address, status: kind, shards: 0, placedActors: 0, silentMs });
  }
  const shards = view.leases.flatMap(({ scope, holder, epoch }) => {
    const digits = SHARD_SCOPE.exec(scope)?.[1];
    const owner = members.get(holder!)?.status === 'up' ? holder : undefined;
    return digits === undefined ? [] : { shard: Number(digits), owner, epoch };
  });
  return {
    nowMs: view.nowMs,
    members: [...members.values()].sort((a, b) =>
      a.name === b.name ? a.silentMs - b.silentMs : a.name < b.name ? -1 : 1,
    ),
    shards: shards.sort((a, b) => a.shard - b.shard),
    history,
  };
}

function memberOf(
  { id, card, renewedAtMs, expiresAtMs }: StoredMember,
  { nowMs, leases }: LeaseView,
): RosterMember {
  const { name, address, left } = JSON.parse(card) as Card;
  // A member signs in with a term of no length.
  const ended = left ? 'left' : expiresAtMs === renewedAtMs ? 'joining' : 'failed';
  const status = expiresAtMs > nowMs ? 'up' : ended;
  const held = leases.filter(({ holder }) => holder === id && status === 'up');
  const shards = held.filter(({ scope }) => SHARD_SCOPE.test(scope)).length;
  const silentMs = Math.max(0, nowMs - renewedAtMs);
  return {
    id,
    name,
    address: address ?? undefined,
    status,
    shards,
    placedActors: held.length - shards,
    silentMs,
  };
}

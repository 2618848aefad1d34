import { checkOptions, option } from '@vertep/core';
import { ClusterError } from '../common/errors.js';
import type { ClusterTimings } from '../common/timings.js';
import type { Network, TlsMaterial } from '../network/network.js';

/** The settings of `joinCluster`. */
export interface ClusterOptions {
  /** `HOST:PORT` to accept links on. Port 0 picks a free one. Without it, the node only dials out. */
  listen?: string | undefined;
  /** `HOST:PORT` for others to dial, if that is not `listen`. */
  advertise?: string | undefined;
  /** `HOST:PORT` of members to greet first. One on another store, or under another CA, makes the join fail. */
  seeds?: readonly string[] | undefined;
  /** For people and for `spawn`. The node's id by default. */
  name?: string | undefined;
  /** With it, a member that has seen a majority of this many, and no longer does, leaves. */
  expectedNodes?: number | undefined;
  /** Turns mutual TLS on. */
  tls?: TlsMaterial | undefined;
  /** Turns TLS off, and allows that beyond loopback. */
  plaintext?: boolean | undefined;
  /** The chart types that other members may spawn here. */
  spawnable?: readonly string[] | undefined;
  /** How many shards addresses hash to. The first node on a store fixes it, by default at 64. */
  shardCount?: number | undefined;
  timings?: Partial<ClusterTimings> | undefined;
  /** Carries the links in place of TCP, as in a simulation. */
  network?: Network | undefined;
}

const DEFAULT_TIMINGS: ClusterTimings = {
  heartbeatMs: 500,
  suspectAfterMs: 2000,
  failAfterMs: 5000,
  removeAfterMs: 60_000,
  probeIntervalMs: 5000,
  fanout: 2,
  activeView: 4,
};

const MOST_SHARDS = 4096;

const CLUSTER_OPTIONS = {
  listen: option.text,
  advertise: option.text,
  seeds: option.listOf(option.text),
  name: option.matching('1 to 200 characters, with no control character', /^[^\p{Cc}\p{Cs}]{1,200}$/u),
  expectedNodes: option.wholeNumber(1),
  tls: option.anything,
  plaintext: option.flag,
  spawnable: option.listOf(option.text),
  shardCount: option.wholeNumber(1, MOST_SHARDS),
  timings: option.group(
    Object.fromEntries(Object.keys(DEFAULT_TIMINGS).map((name) => [name, option.wholeNumber(1)])),
  ),
  network: option.anything,
};

/** Refuses options that cannot work, and fills in the timings. */
export function timingsOf(options: ClusterOptions): ClusterTimings {
  checkOptions('joinCluster', options, CLUSTER_OPTIONS, invalid);
  const given = Object.entries<number | undefined>(options.timings ?? {}).filter(
    ([, value]) => value !== undefined,
  );
  const timings = { ...DEFAULT_TIMINGS, ...Object.fromEntries(given) };
  if (timings.suspectAfterMs < 2 * timings.heartbeatMs) {
    throw invalid('suspectAfterMs must be at least twice heartbeatMs.');
  }
  if (options.advertise !== undefined && options.listen === undefined)
    throw invalid('advertise needs listen. A node that only dials out has neither.');
  return timings;
}

function invalid(message: string): ClusterError {
  return new ClusterError('invalid-argument', message);
}

import { didYouMean } from '@vertep/core';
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

const OPTION_NAMES: readonly string[] = [
  'listen',
  'advertise',
  'seeds',
  'name',
  'expectedNodes',
  'tls',
  'plaintext',
  'spawnable',
  'shardCount',
  'timings',
  'network',
];

const MOST_SHARDS = 4096;

/** Refuses options that cannot work, and fills in the timings. */
export function checkOptions(options: ClusterOptions): ClusterTimings {
  const timings = { ...DEFAULT_TIMINGS, ...options.timings };
  refuseUnknown(options, OPTION_NAMES);
  refuseUnknown(timings, Object.keys(DEFAULT_TIMINGS));
  const { expectedNodes = 1, shardCount = 1, name = 'node', seeds = [], spawnable = [] } = options;
  for (const [setting, value] of Object.entries({ expectedNodes, shardCount, ...timings })) {
    if (!Number.isSafeInteger(value) || value < 1) {
      throw invalid(`${setting} must be a whole number of at least 1, not ${String(value)}.`);
    }
  }
  if (shardCount > MOST_SHARDS) throw invalid(`shardCount can be ${MOST_SHARDS} at most.`);
  if (timings.suspectAfterMs < 2 * timings.heartbeatMs) {
    throw invalid('suspectAfterMs must be at least twice heartbeatMs.');
  }
  if (typeof name !== 'string' || !/^[^\p{Cc}\p{Cs}]{1,200}$/u.test(name)) {
    throw invalid('name must have 1 to 200 characters, and no control character.');
  }
  if (!Array.isArray(seeds) || !Array.isArray(spawnable))
    throw invalid('seeds and spawnable must be arrays.');
  if (options.advertise !== undefined && options.listen === undefined)
    throw invalid('advertise needs listen. A node that only dials out has neither.');
  return timings;
}

function refuseUnknown(given: object, known: readonly string[]): void {
  const name = Object.keys(given).find((key) => !known.includes(key));
  if (name !== undefined)
    throw invalid(`A cluster has no setting \`${name}\`${didYouMean(name, known) || '.'}`);
}

function invalid(message: string): ClusterError {
  return new ClusterError('invalid-argument', message);
}

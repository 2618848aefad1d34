export { ClusterError, LinkError } from './common/errors.js';
export type { ClusterTimings } from './common/timings.js';
export type { Departure } from './drivers/lifetime.js';
export type { Cluster, Member, ShardOwner } from './member/cluster.js';
export { joinCluster } from './member/join.js';
export type { ClusterOptions } from './member/options.js';
export type { Link, LinkHandlers, Listener, Network, TlsMaterial } from './network/network.js';

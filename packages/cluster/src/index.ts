export type { Cluster, Departure, Member, ShardOwner } from './cluster.js';
export { ClusterError, LinkError } from './errors.js';
export { joinCluster } from './join.js';
export type { Link, LinkHandlers, Listener, Network } from './links/network.js';
export type { TlsMaterial } from './links/tcp-network.js';
export type { ClusterOptions, ClusterTimings } from './options.js';

import type { Machine } from './machine.js';

/** Names what a cluster has yet to do to be whole again, or gives undefined if it is. */
export function awaitedOfCluster(machines: readonly Machine[]): string | undefined {
  const clusters = machines.flatMap(({ server }) => server?.cluster ?? []);
  if (clusters.length < machines.length) return 'the joining or leaving of a node';
  const ids = clusters.map(({ id }) => id);
  const owners = clusters[0]!.shards().map(({ owner }) => owner);
  if (owners.some((owner) => owner === undefined || !ids.includes(owner)))
    return 'a shard without a live owner';
  for (const cluster of clusters) {
    if (cluster.shards().some(({ shard, owner }) => owner !== owners[shard]))
      return `the agreement of ${cluster.name} on the owners`;
    const healthy = cluster.members().filter(({ status }) => status === 'healthy');
    if (healthy.length !== ids.length || healthy.some(({ id }) => !ids.includes(id)))
      return `the agreement of ${cluster.name} on the members`;
  }
  return undefined;
}

import type { HttpMember, HttpShard } from '@vertep/net';
import type { JSX } from 'preact';
import { useTitle } from './parts/navigation.js';
import { Card, Problem, Table } from './parts/common.js';
import { counted } from './parts/format.js';
import { get } from './server/api.js';
import { useLoaded, useTicks } from './server/loading.js';

/** How many colours the style sheet has for owners. */
const COLOURS = 6;

/** The members of the cluster, and who owns each shard. */
export function ClusterPage(): JSX.Element {
  useTitle('Cluster');
  const { value: [members, shards] = [[], []], error } = useLoaded(
    () => Promise.all([get<HttpMember[]>('members'), get<HttpShard[]>('shards')]),
    [useTicks(2000)],
  );
  const ids = members.map(({ id }) => id).sort();
  const colourOf = (id = ''): string => (ids.includes(id) ? `owner-${ids.indexOf(id) % COLOURS}` : '');
  const nameOf = (id: string | undefined): string | undefined =>
    members.find((member) => member.id === id)?.name ?? id;
  return (
    <div class="stack">
      <Problem error={error} />
      <Card title="Members">
        <Table columns={['Member', 'Address', 'Status', 'Owns']}>
          {members.map(({ id, name, address, status }) => (
            <tr key={id}>
              <td title={id}>
                <span class={`swatch ${colourOf(id)}`} /> {name ?? id}
              </td>
              <td>{address ? <code>{address}</code> : <span class="muted">does not listen</span>}</td>
              <td>
                <span class={status === 'alive' ? 'chip lit' : 'chip warning'}>{status}</span>
              </td>
              <td>{counted(shards.filter(({ owner }) => owner === id).length, 'shard')}</td>
            </tr>
          ))}
        </Table>
      </Card>
      {shards.length > 0 && (
        <Card title="Shard owners">
          <ul class="shards">
            {shards.map(({ shard, owner, epoch }) => (
              <li
                key={shard}
                class={colourOf(owner)}
                title={`${nameOf(owner) ?? 'No owner'}, epoch ${epoch ?? 0}`}
              >
                <b>{shard}</b> {nameOf(owner) ?? 'no owner'}
              </li>
            ))}
          </ul>
        </Card>
      )}
    </div>
  );
}

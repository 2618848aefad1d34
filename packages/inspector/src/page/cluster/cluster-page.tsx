import type { Roster, RosterMember } from '@vertep/store';
import type { JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { Awaited, Card, Heading } from '../parts/card.js';
import { counted, span } from '../parts/format.js';
import { useTitle } from '../parts/navigation.js';
import { Table } from '../parts/table.js';
import { Chip, type Tone } from '../parts/values.js';
import { Server } from '../server/connection.js';
import { useRead } from '../server/reads.js';
import { History } from './history.js';
import { MemberName, colourOf } from './member-name.js';

type Member = RosterMember & { seenAs?: string };

/** The answer of `/v1/cluster`. */
interface Cluster extends Roster {
  members: Member[];
}

/** The members of the cluster, who owns each shard, and how it came to that. */
export function ClusterPage(): JSX.Element {
  useTitle('Cluster');
  const read = useRead<Cluster>('cluster', {}, { everyMs: 2000 });
  const isKnown = !useContext(Server).isOld && !read.error;
  const { members = [], shards = [], history = [] } = read.value ?? {};
  const up = members.filter(({ status }) => status === 'up');
  const note = `${counted(up.length, 'member')} up. ${counted(shards.filter(({ owner }) => owner).length, 'shard')} owned.`;
  return (
    <div class="stack">
      <Heading title="Cluster" note={read.value && isKnown && note} />
      <Awaited read={read} />
      {read.value && (
        <div class="columns wide">
          <div class="stack">
            <Card title="Members">
              {members.length === 0 ? (
                <p class="empty">No node is running on this store.</p>
              ) : (
                <Members members={members} isKnown={isKnown} />
              )}
            </Card>
            {shards.length > 0 && <Shards {...read.value} />}
          </div>
          <History events={history} />
        </div>
      )}
    </div>
  );
}

function healthOf({ status, seenAs }: Member, isKnown: boolean): [text: string, tone: Tone] {
  if (status !== 'up') return [status, status === 'failed' ? 'danger' : 'plain'];
  if (!isKnown) return ['unknown', 'warning'];
  // It still renews its leases, but the node that serves this page does not hear from it.
  return seenAs === 'suspicious' || seenAs === 'failed' ? ['silent', 'warning'] : ['healthy', 'good'];
}

function Members({ members, isKnown }: { members: Member[]; isKnown: boolean }): JSX.Element {
  return (
    <Table
      rows={members.toSorted((a, b) => Number(b.status === 'up') - Number(a.status === 'up'))}
      keyOf={({ id }) => id}
      columns={[
        { name: 'Member', cell: (member) => <MemberName {...member} /> },
        {
          name: 'Status',
          cell: (member) => <Chip tone={healthOf(member, isKnown)[1]}>{healthOf(member, isKnown)[0]}</Chip>,
        },
        {
          name: 'Address',
          cell: ({ address }) => (address ? <code>{address}</code> : <span class="muted">dials out</span>),
        },
        { name: 'Shards', isNumber: true, cell: ({ shards }) => shards },
        {
          name: 'Last heard',
          cell: ({ silentMs }) => isKnown && (silentMs < 1500 ? 'now' : `${span(silentMs)} ago`),
        },
      ]}
    />
  );
}

function Shards({ members, shards }: Cluster): JSX.Element {
  const names = new Map(members.map(({ id, name }) => [id, name]));
  return (
    <Card title="Shard owners">
      <ul class="shards">
        {shards.map(({ shard, owner = '' }) => {
          const name = names.get(owner);
          return (
            <li
              key={shard}
              class={name ? undefined : 'danger'}
              style={{ borderColor: name && colourOf(name) }}
              title={name}
            >
              <b>{shard}</b> {name ?? 'no owner'}
            </li>
          );
        })}
      </ul>
    </Card>
  );
}

import type { JSX } from 'preact';
import { Awaited, Card, Heading } from '../parts/card.js';
import { counted, figure, lastPart, span } from '../parts/format.js';
import { useTitle } from '../parts/navigation.js';
import { Table } from '../parts/table.js';
import { Chip, type Tone } from '../parts/values.js';
import { type Read, useRead } from '../server/reads.js';

/** The server stops counting there. */
export const MOST_UNREAD = 100_000;
/** A subscription that keeps up is always a little behind. */
const LAGGING_MS = 10_000;

/** An item of `/v1/subscriptions`. */
export interface Subscription {
  name: string;
  type?: string;
  unread: number;
  lagMs: number;
  node?: string;
  lastError?: { message: string };
  attempts: number;
}

/** The subscriptions of the store. */
export function useSubscriptions(): Read<Subscription[]> {
  return useRead('subscriptions', {}, { everyMs: 5000 });
}

/** How a subscription is doing. */
export function healthOf({ attempts, lastError, lagMs, node }: Subscription): [text: string, tone: Tone] {
  if (lastError && attempts > 0) return ['failing', 'danger'];
  if (node === undefined) return ['not running', lagMs > LAGGING_MS ? 'warning' : 'plain'];
  return lagMs > LAGGING_MS ? ['lagging', 'warning'] : ['keeping up', 'good'];
}

/** How far each subscription has read. */
export function SubscriptionsPage(): JSX.Element {
  useTitle('Subscriptions');
  const read = useSubscriptions();
  return (
    <div class="stack">
      <Heading title="Subscriptions" note="Handlers that follow every change, and how far behind they are." />
      <Card title="All subscriptions">
        <Awaited read={read} />
        {read.value?.length === 0 && <p class="empty">Nothing subscribes to this store.</p>}
        {!!read.value?.length && (
          <Table
            rows={read.value}
            columns={[
              { name: 'Name', cell: ({ name }) => <b class="wrap">{name}</b> },
              { name: 'Follows', cell: ({ type }) => (type ? lastPart(type) : 'every type') },
              { name: 'Status', cell: (row) => <Chip tone={healthOf(row)[1]}>{healthOf(row)[0]}</Chip> },
              { name: 'Unread', isNumber: true, cell: ({ unread }) => figure(unread, MOST_UNREAD) },
              { name: 'Behind by', isNumber: true, cell: ({ lagMs }) => span(lagMs) },
              {
                name: 'Last error',
                cell: ({ lastError, attempts }) =>
                  lastError && (
                    <span class="danger wrap">
                      {lastError.message} ({counted(attempts, 'attempt')})
                    </span>
                  ),
              },
            ]}
          />
        )}
      </Card>
    </div>
  );
}

import type { Chart } from '@vertep/core';
import type { Job, OpenRequest, PendingTimer, UnsentMessage } from '@vertep/runtime';
import { hasEnded } from '@vertep/store';
import type { JSX } from 'preact';
import { JobTable } from '../lists/job-table.js';
import { type LetterPage, LetterTable } from '../lists/letter-table.js';
import { Awaited, Card, Part } from '../parts/card.js';
import { localTime } from '../parts/format.js';
import { linkTo } from '../parts/navigation.js';
import { type Column, Table } from '../parts/table.js';
import { Chip, EventText, When } from '../parts/values.js';
import { get } from '../server/api.js';
import { useLoad } from '../server/reads.js';
import type { Moment } from './moments.js';
import { eventsOf } from './send-form.js';

/** An item of `/v1/mailbox`. */
interface WaitingMessage {
  event: { name: string; data?: unknown };
  arrivedAtMs: number;
  deferred: boolean;
}

interface Lists {
  mail: WaitingMessage[];
  timers: PendingTimer[];
  unsent: UnsentMessage[];
  jobs: Job[];
  dead: LetterPage;
}

/** How many rows each list shows. */
const SHOWN = 10;
/** Longer than a list can be out of date. */
const OVERDUE_MS = 10_000;

async function loadLists(actor: string, signal: AbortSignal): Promise<Lists> {
  const list = <Answer,>(route: string, limit = SHOWN + 1): Promise<Answer> =>
    get(route, { actor, limit }, signal);
  const [mail, timers, unsent, jobs, dead] = await Promise.all([
    list<WaitingMessage[]>('mailbox'),
    list<PendingTimer[]>('timers'),
    list<UnsentMessage[]>('unsent'),
    list<Job[]>('jobs'),
    list<LetterPage>('newest-dead-letters', SHOWN),
  ]);
  return { mail, timers, unsent, jobs, dead };
}

/** What an actor waits for, and what it could not do. This is always the present, whichever entry is chosen. */
export function Waiting({
  actor,
  now,
  chart,
}: {
  actor: string;
  now: Moment;
  chart: Chart | undefined;
}): JSX.Element {
  const lists = useLoad(['waiting', actor], (signal) => loadLists(actor, signal), { everyMs: 1500 });
  const { mail = [], timers = [], unsent = [], jobs = [], dead } = lists.value ?? {};
  const isPaused = now.state?.status === 'paused';
  const more = (view: string, what: string): JSX.Element => (
    <p class="more">
      <a href={linkTo(view, { actor })}>All its {what}</a>
    </p>
  );
  return (
    <>
      <Card title="Why it waits" aside={<span class="muted">now</span>}>
        <p class="prose">{summaryOf(now, chart, jobs)}</p>
        <Awaited read={lists} />
        <JobTable
          jobs={jobs.slice(0, SHOWN)}
          showsActor={false}
          frame={(table) =>
            table && (
              <Part title="Jobs">
                {table}
                {jobs.length > SHOWN && more('jobs', 'jobs')}
              </Part>
            )
          }
        />
        <List title="Open requests" rows={now.explanation?.requests ?? []} columns={REQUESTS} />
        <List title="Timers" rows={timers} columns={timerColumns(isPaused)} />
        <List title="Waiting messages" rows={mail} columns={mailColumns(isPaused)} />
        <List title="Unsent messages" rows={unsent} columns={UNSENT} />
      </Card>
      <LetterTable
        letters={dead?.letters ?? []}
        showsActor={false}
        frame={(table) =>
          table && (
            <Card title="Dead letters">
              {table}
              {dead?.next !== undefined && more('letters', 'dead letters')}
            </Card>
          )
        }
      />
    </>
  );
}

function summaryOf({ state, entry, explanation }: Moment, chart: Chart | undefined, jobs: Job[]): string {
  if (!state) return 'It cannot be loaded, so it takes no turn.';
  if (hasEnded(state.status)) return 'It has ended, and takes no more events.';
  if (state.status === 'paused')
    return `It is paused${entry?.reason ? ` (${entry.reason})` : ''}. Its mail, timers and jobs wait until it is resumed.`;
  const events = chart ? eventsOf(chart, state.states) : [];
  const sentences = [
    explanation?.requests && 'It waits for the answer to a request.',
    jobs.some(({ lastError }) => lastError) && 'One of its jobs has met an error.',
    events.length > 0
      ? `From outside, it takes ${events.map((name) => `“${name}”`).join(', ')}.`
      : 'No active state names an event from outside.',
  ];
  return sentences.filter(Boolean).join(' ');
}

function List<Row>({
  title,
  rows,
  columns,
}: {
  title: string;
  rows: Row[];
  columns: Column<Row>[];
}): JSX.Element | null {
  if (rows.length === 0) return null;
  return (
    <Part title={title}>
      <Table rows={rows.slice(0, SHOWN)} columns={columns} />
      {rows.length > SHOWN && <p class="more muted">These are the first {SHOWN}. There are more.</p>}
    </Part>
  );
}

const REQUESTS: Column<OpenRequest>[] = [
  {
    name: 'Request',
    cell: ({ event, state }) => (
      <>
        {event && <code class="strong">{event}</code>} <span class="muted">by {state}</span>
      </>
    ),
  },
  { name: 'To', cell: ({ to }) => to && <code>{to}</code> },
  { name: 'Sent', cell: ({ sentAtMs }) => sentAtMs !== undefined && <When timeMs={sentAtMs} /> },
  {
    name: 'Times out',
    cell: ({ timesOutAtMs }) => (timesOutAtMs === undefined ? 'never' : <When timeMs={timesOutAtMs} />),
  },
];

const UNSENT: Column<UnsentMessage>[] = [
  { name: 'Event', cell: ({ event }) => <EventText event={event} /> },
  { name: 'Not yet taken by', cell: ({ to }) => <code>{to}</code> },
  { name: 'Sent', cell: ({ sentAtMs }) => <When timeMs={sentAtMs} /> },
];

function timerColumns(isPaused: boolean): Column<PendingTimer>[] {
  const isOverdue = (dueAtMs: number): boolean => !isPaused && dueAtMs < Date.now() - OVERDUE_MS;
  return [
    { name: 'Event', cell: ({ event }) => <code class="strong">{event}</code> },
    {
      name: 'Due',
      cell: ({ dueAtMs }) => (
        <>
          <When timeMs={dueAtMs} /> {isOverdue(dueAtMs) && <Chip tone="warning">overdue</Chip>}
        </>
      ),
    },
    {
      name: 'At',
      isMinor: true,
      cell: ({ dueAtMs }) => <time class="muted">{localTime(dueAtMs).slice(0, -4)}</time>,
    },
  ];
}

function mailColumns(isPaused: boolean): Column<WaitingMessage>[] {
  const why = (deferred: boolean): [string, string] => {
    if (isPaused) return ['queued', 'until it is resumed'];
    return deferred ? ['deferred', 'by an active state'] : ['queued', 'until a node takes it'];
  };
  return [
    { name: 'Event', cell: ({ event }) => <EventText event={event} /> },
    {
      name: 'Why',
      cell: ({ deferred }) => (
        <>
          <Chip tone="warning">{why(deferred)[0]}</Chip> <span class="muted">{why(deferred)[1]}</span>
        </>
      ),
    },
    { name: 'Arrived', cell: ({ arrivedAtMs }) => <When timeMs={arrivedAtMs} /> },
  ];
}

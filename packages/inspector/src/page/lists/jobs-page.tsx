import type { Job } from '@vertep/runtime';
import type { Backlog } from '@vertep/store';
import type { JSX } from 'preact';
import { ITEMS_PER_READ, collect } from '../actions/batch.js';
import { AskButton } from '../actions/buttons.js';
import { cancelJob, retryJob } from '../actions/operations.js';
import { Awaited, Card, Heading, Problem } from '../parts/card.js';
import { Choice } from '../parts/controls.js';
import { figure, nameOf } from '../parts/format.js';
import { type ViewProps, goTo, linkTo, useTitle } from '../parts/navigation.js';
import { PAGE, Pager, Table } from '../parts/table.js';
import { When } from '../parts/values.js';
import { get } from '../server/api.js';
import { useRead } from '../server/reads.js';
import { JobTable } from './job-table.js';

const STATUSES = ['waiting', 'running', 'retrying', 'failed'] as const;
const MOST_COUNTED = 100_000;

/** Each worker's backlog, and the jobs behind it. */
export function JobsPage({ fields }: ViewProps): JSX.Element {
  useTitle('Jobs');
  const { worker, actor, status, after } = fields;
  const filter = { worker, actor, status };
  const { value: backlogs = [], error } = useRead<Backlog[]>(
    'backlogs',
    { atMost: MOST_COUNTED },
    { everyMs: 5000 },
  );
  const page = useRead<Job[]>('jobs', { ...filter, after, limit: PAGE + 1 }, { everyMs: 3000 });
  const findAll = (signal: AbortSignal): Promise<Job[]> =>
    collect(async (from) => {
      const items = await get<Job[]>('jobs', { ...filter, after: from, limit: ITEMS_PER_READ }, signal);
      return { items, next: items[ITEMS_PER_READ - 1]?.cursor };
    });
  // To retry a job that runs would start it a second time.
  const findStopped = async (signal: AbortSignal): Promise<Job[]> =>
    (await findAll(signal)).filter((job) => job.status !== 'running');
  const choice = (label: string, name: string, values: readonly string[]): JSX.Element => (
    <Choice
      label={label}
      value={fields[name]}
      options={[['', 'Any'], ...values.map((value) => [value, value] as const)]}
      onChoose={(value) => goTo('jobs', { ...filter, [name]: value })}
    />
  );
  return (
    <div class="stack">
      <Heading title="Jobs" note="Calls to workers that wait, run, or have failed without being handled.">
        {choice(
          'Worker',
          'worker',
          backlogs.map((each) => each.worker),
        )}
        {choice('Status', 'status', STATUSES)}
      </Heading>
      <Problem error={error} />
      {backlogs.length > 0 && !actor && <Backlogs backlogs={backlogs} />}
      <Card
        title={actor ? `For ${nameOf(actor)}, oldest first` : 'Oldest first'}
        aside={
          !!page.value?.length && (
            <div class="row">
              <AskButton operation={retryJob} find={findStopped}>
                Retry all that match
              </AskButton>
              <AskButton operation={cancelJob} find={findAll}>
                Cancel all that match
              </AskButton>
            </div>
          )
        }
      >
        <Awaited read={page} />
        {page.value && (
          <JobTable
            key={linkTo('jobs', fields)}
            jobs={page.value.slice(0, PAGE)}
            showsActor
            frame={(table) => table ?? <p class="empty">There are no such jobs.</p>}
          />
        )}
        <Pager view="jobs" fields={fields} next={page.value?.[PAGE] && page.value[PAGE - 1]!.cursor} />
      </Card>
    </div>
  );
}

function Backlogs({ backlogs }: { backlogs: Backlog[] }): JSX.Element {
  const counts = STATUSES.map((status) => ({
    name: status[0]!.toUpperCase() + status.slice(1),
    isNumber: true,
    cell: ({ worker, [status]: count }: Backlog) =>
      count === 0 ? (
        <span class="muted">0</span>
      ) : (
        <a href={linkTo('jobs', { worker, status })}>{figure(count, MOST_COUNTED)}</a>
      ),
  }));
  return (
    <Card title="Workers">
      <Table
        rows={backlogs}
        columns={[
          { name: 'Worker', cell: ({ worker }) => <code class="strong">{worker}</code> },
          ...counts,
          {
            name: 'Oldest',
            cell: ({ oldestAtMs }) => oldestAtMs !== undefined && <When timeMs={oldestAtMs} />,
          },
        ]}
      />
    </Card>
  );
}

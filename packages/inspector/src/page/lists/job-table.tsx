import type { Job } from '@vertep/runtime';
import type { ComponentChildren, JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { AskButton, Result, only } from '../actions/buttons.js';
import { cancelJob, retryJob } from '../actions/operations.js';
import { useSteadyRows } from '../actions/steady-rows.js';
import { Button } from '../parts/controls.js';
import { counted } from '../parts/format.js';
import { Table } from '../parts/table.js';
import { ActorLink, Chip, When } from '../parts/values.js';
import { useCommand } from '../server/commands.js';
import { Server } from '../server/connection.js';

/** Jobs, each with its Retry and Cancel. `frame` is given the table, or nothing if there are no rows. */
export function JobTable(props: {
  jobs: readonly Job[];
  showsActor: boolean;
  frame: (table: JSX.Element | undefined) => ComponentChildren;
}): JSX.Element {
  const { readOnly } = useContext(Server);
  const [rows, keep] = useSteadyRows(props.jobs, ({ id }) => id);
  const hasGone = (job: Job): boolean => !props.jobs.some(({ id }) => id === job.id);
  const table = (
    <Table
      rows={rows}
      keyOf={({ id }) => id}
      columns={[
        { name: 'Worker', cell: ({ worker }) => <code class="strong">{worker}</code> },
        props.showsActor && {
          name: 'For',
          cell: ({ actor }) => (actor ? <ActorLink actor={actor} /> : 'an outside caller'),
        },
        {
          name: 'Status',
          cell: (job) => (hasGone(job) ? <Chip>no longer listed</Chip> : <Progress {...job} />),
        },
        {
          name: 'Last error',
          cell: ({ lastError }) => lastError && <span class="danger wrap">{lastError.message}</span>,
        },
        { name: 'Asked for', cell: ({ createdAt }) => <When timeMs={createdAt} /> },
        !readOnly && {
          name: '',
          cell: (job) => <JobButtons job={job} hasGone={hasGone(job)} onRetry={() => keep(job)} />,
        },
      ]}
    />
  );
  return <>{props.frame(rows.length > 0 ? table : undefined)}</>;
}

function Progress({ status, attempts, lastError, nextAttemptAt }: Job): JSX.Element {
  const isRetrying = status === 'waiting' && lastError !== undefined;
  return (
    <>
      <Chip tone={status === 'failed' ? 'danger' : isRetrying ? 'warning' : 'plain'}>
        {isRetrying ? 'retrying' : status}
      </Chip>
      <div class="muted">
        {attempts > 0 && counted(attempts, 'attempt')}
        {nextAttemptAt !== undefined && (
          <>
            , next <When timeMs={nextAttemptAt} />
          </>
        )}
      </div>
    </>
  );
}

function JobButtons({
  job,
  hasGone,
  onRetry,
}: {
  job: Job;
  hasGone: boolean;
  onRetry: () => void;
}): JSX.Element {
  const { value, error, isBusy, run } = useCommand(() => retryJob.run(job));
  return (
    <>
      <Button isOff={isBusy || hasGone || job.status === 'running'} onPress={() => (onRetry(), run())}>
        Retry
      </Button>
      {!hasGone && <AskButton operation={cancelJob} find={only(job)} />}
      <Result text={value} error={error} />
    </>
  );
}

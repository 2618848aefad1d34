import type { JobChange, Storage } from '@vertep/store';
import { type Mutant, changeWrites, wrap } from './mutant.js';

/** Has the store make each change to a job, whoever has the job now. */
function skipCompareAndSet({ jobs }: Storage): void {
  const current = async (change: JobChange): Promise<JobChange> => {
    const [job] = await jobs.list({ id: change.id, limit: 1 });
    return { ...change, ifClaims: job?.claims ?? change.ifClaims, ifDueAtMs: undefined };
  };
  wrap(
    jobs,
    'change',
    (change) => async (changes, guard) => change(await Promise.all(changes.map(current)), guard),
  );
}

/** Bugs in workers and invoked functions. */
export const JOB_BUGS: readonly Mutant[] = [
  {
    name: 'each run of an invocation gets a new key',
    check: 'idempotency-key',
    workloads: ['supervision'],
    node: (node, { world }) =>
      wrap(node, 'registerActorKind', (register) => (type, kind) => {
        if (kind.kind === 'function')
          wrap(
            kind,
            'run',
            (run) => (input, context) =>
              run(input, { ...context, idempotencyKey: `${context.idempotencyKey}.${world.serial()}` }),
          );
        register(type, kind);
      }),
  },
  {
    name: 'two nodes can claim one job',
    check: 'one-runner',
    workloads: ['jobs'],
    store: skipCompareAndSet,
  },
  {
    name: 'a handler is called twice for one claim',
    check: 'one-runner',
    workloads: ['jobs'],
    node: (node) =>
      wrap(
        node,
        'registerWorker',
        (register) => (address, options, handler) =>
          register(address, options, (...args) => Promise.all([handler(...args), handler(...args)])),
      ),
  },
  {
    name: 'the job of a closed request stays',
    check: 'cancelled-job',
    workloads: ['cancellations'],
    connection: (storage) =>
      changeWrites(storage, ({ jobs }) => ({ jobs: jobs?.filter(({ kind }) => kind !== 'cancel') })),
  },
  {
    name: 'a limit by key overlooks running jobs',
    check: 'job-limit',
    workloads: ['jobs'],
    connection: ({ jobs }) =>
      wrap(jobs, 'list', (list) => async (query) => (query.status === 'running' ? [] : list(query))),
  },
  {
    name: 'the use of a rate limit is not stored',
    check: 'job-limit',
    workloads: ['jobs'],
    connection: ({ jobs }) =>
      wrap(
        jobs,
        'change',
        (change) => (changes, guard) => change(changes, guard && { ...guard, note: null }),
      ),
  },
  {
    name: 'an ordered job overtakes one that backs off',
    check: 'in-order',
    workloads: ['jobs'],
    connection: ({ jobs }) => wrap(jobs, 'due', (due) => (query) => due({ ...query, ordered: false })),
  },
  {
    name: "a paused actor's jobs go on",
    check: 'paused',
    workloads: ['control'],
    connection: (storage) =>
      changeWrites(storage, ({ jobs }) => ({ jobs: jobs?.filter(({ kind }) => kind !== 'pause') })),
  },
];

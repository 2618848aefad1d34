import { RowType } from '../connection/row-type.js';

/** `w` is the index of the write that a row belongs to. */
const OWNER = { w: 'integer', actor: 'uuid' } as const;

/** What `stateColumns` gives. */
const JOB_STATE = {
  status: 'text',
  due: 'float8',
  attempts: 'bigint',
  crashes: 'bigint',
  retries: 'bigint',
  claims: 'bigint',
  key: 'text',
  group_key: 'uuid',
  held_in: 'text',
  outcome: 'text',
} as const;

const JOB_PUT = new RowType('commit_job_put', {
  ...OWNER,
  job: 'uuid',
  worker: 'uuid',
  handle_key: 'uuid',
  created: 'float8',
  paused: 'boolean',
  id: 'text',
  address: 'text',
  name: 'text',
  handle: 'text',
  body: 'text',
  ...JOB_STATE,
});

const JOB_EDIT = new RowType('commit_job_edit', {
  ...OWNER,
  job: 'uuid',
  handle_key: 'uuid',
  outcome: 'text',
  paused: 'boolean',
});

const WRITE = new RowType('commit_write', {
  ...OWNER,
  expected: 'bigint',
  generation: 'integer',
  letter_count: 'integer',
  new_letters: 'integer',
  fence: 'uuid',
  epoch: 'bigint',
  head: 'bigint',
  type: 'text',
  key: 'text',
  version: 'text',
  status: 'text',
  ended: 'float8',
});

/** The types of the arrays that `apply_writes` takes, by the names of its parameters and in their order. */
export const COMMIT_ROWS = {
  fence_rows: new RowType('commit_fence', { key: 'uuid', scope: 'text', epoch: 'bigint' }),
  write_rows: WRITE,
  /** The actors that may have no row yet. */
  new_rows: new RowType('commit_new_actor', { ...OWNER, address: 'text', type: 'text' }),
  entry_rows: new RowType('commit_entry', {
    ...OWNER,
    position: 'bigint',
    time: 'float8',
    message: 'uuid',
    version: 'text',
    body: 'text',
    change: 'text',
  }),
  /** The actors that leave all their states, for those of another version. */
  migration_rows: new RowType('commit_migration', OWNER),
  /** A state with no time is left. */
  state_rows: new RowType('commit_state', {
    ...OWNER,
    state: 'uuid',
    id: 'text',
    time: 'float8',
    kept: 'uuid',
  }),
  /** A variable with no value is removed. */
  variable_rows: new RowType('commit_variable', { ...OWNER, variable: 'uuid', name: 'text', value: 'text' }),
  key_rows: new RowType('commit_sort_key', { ...OWNER, search: 'integer', key: 'text' }),
  put_task_rows: new RowType('commit_task_put', {
    ...OWNER,
    kind: 'text',
    task: 'uuid',
    due: 'float8',
    address: 'text',
    id: 'text',
    body: 'text',
  }),
  remove_task_rows: new RowType('commit_task_removal', { ...OWNER, kind: 'text', task: 'uuid' }),
  job_rounds: new RowType('commit_job_round', {
    remove: JOB_EDIT,
    cancel: JOB_EDIT,
    cancel_all: JOB_EDIT,
    fail: JOB_EDIT,
    pause: JOB_EDIT,
    put: JOB_PUT,
  }),
  letter_rows: new RowType('commit_letter', { ...OWNER, message: 'uuid', body: 'text' }),
  retire_rows: new RowType('commit_retirement', { ...OWNER, message: 'uuid' }),
  snapshot_rows: new RowType('commit_snapshot', { ...OWNER, position: 'bigint', body: 'text' }),
};

/** What `change_jobs` takes. */
export const JOB_CHANGE: RowType = new RowType('job_state_change', {
  n: 'integer',
  job: 'uuid',
  actor: 'uuid',
  if_claims: 'bigint',
  checks_due: 'boolean',
  if_due: 'float8',
  ...JOB_STATE,
});

/** What `find_messages` takes. `stem` and `number` are from `splitId`. */
export const SOUGHT_MESSAGE: RowType = new RowType('sought_message', {
  actor: 'uuid',
  message: 'uuid',
  stem: 'uuid',
  number: 'bigint',
});

/** Makes all these types. */
export const ROW_TYPES: string = [
  JOB_PUT,
  JOB_EDIT,
  ...Object.values(COMMIT_ROWS),
  JOB_CHANGE,
  SOUGHT_MESSAGE,
]
  .map(({ definition }) => definition)
  .join('\n');

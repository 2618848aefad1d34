import type { JobState, StoredJob } from '@vertep/store';
import { fromSqlText, toSqlText } from '../sqlite/text.js';

/** The columns that hold a `JobState`, in the order of `stateFields`. */
export const STATE_COLUMNS: readonly string[] = [
  'status',
  'due_at',
  'attempts',
  'crashes',
  'retries',
  'claims',
  'key',
  'held_in',
  'outcome',
];

/** Selects a `JobRow` from jobs `j` and actors `a`. The driver is slow for each column, so most come as one. */
export const JOB_COLUMNS = `j.seq, j.created_at AS createdAtMs, j.due_at AS dueAtMs, json_array(j.id, j.worker, a.address,
  j.handle, j.paused, j.status, j.attempts, j.crashes, j.retries, j.claims, j.key, j.held_in, j.outcome) AS fields`;

/** What `JOB_COLUMNS` selects. The times are apart, because SQLite's JSON would round them. */
export interface JobRow {
  seq: number;
  createdAtMs: number;
  dueAtMs: number | null;
  fields: string;
}

type Text = string | null;
type Names = [id: string, worker: string, actor: string, handle: Text];
type Counts = [attempts: number, crashes: number, retries: number, claims: number];
type Fields = [...Names, number, JobState['status'], ...Counts, Text, Text, Text];

/** `toSqlText` for a column that may be null. */
export const toNullable = (text: Text): Text => text && toSqlText(text);

/** Undoes `toNullable`. */
export const fromNullable = (text: Text): Text => text && fromSqlText(text);

/** The values of `STATE_COLUMNS`. */
export function stateFields(state: JobState): unknown[] {
  const { status, dueAtMs, attempts, crashes, retries, claims, key, heldIn, outcome } = state;
  return [
    status,
    dueAtMs,
    attempts,
    crashes,
    retries,
    claims,
    toNullable(key),
    toNullable(heldIn),
    toNullable(outcome),
  ];
}

/** The job in a row. */
export function jobOf({ createdAtMs, dueAtMs, fields }: JobRow): StoredJob {
  const [
    id,
    worker,
    actor,
    handle,
    paused,
    status,
    attempts,
    crashes,
    retries,
    claims,
    key,
    heldIn,
    outcome,
  ] = JSON.parse(fields) as Fields;
  return {
    id: fromSqlText(id),
    worker: fromSqlText(worker),
    actor: fromSqlText(actor),
    handle: fromNullable(handle),
    createdAtMs,
    paused: paused === 1,
    status,
    dueAtMs,
    attempts,
    crashes,
    retries,
    claims,
    key: fromNullable(key),
    heldIn: fromNullable(heldIn),
    outcome: fromNullable(outcome),
  };
}

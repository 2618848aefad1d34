// The part of a commit that writes jobs. Each step handles one kind of write for all actors at once, and the steps have a
// fixed order. An actor whose writes come in another order takes several rounds of them.
import type { JobWrite } from '@vertep/store';
import { ACTOR_ROWS, field, procedure, ROWS } from '../sqlite/procedure.js';
import { toSqlText } from '../sqlite/text.js';
import { STATE_COLUMNS, stateFields, toNullable } from './job-rows.js';

const LONGEST_INLINE_BODY = 1024;
const PUT_COLUMNS = ['id', 'worker', 'handle', 'created_at', 'paused', 'body', ...STATE_COLUMNS];

/** For rows that start with an address and the id of one of its jobs. */
const JOB_ROWS = `${ROWS} CROSS JOIN jobs AS j ON j.id = ${field(1)}
  CROSS JOIN actors AS a ON a.id = j.actor AND +a.address = ${field(0)}`;

const STEPS = {
  /** [address, id] */
  remove: `DELETE FROM jobs WHERE seq IN (SELECT seq FROM ${JOB_ROWS})`,
  /** [address, id, outcome] */
  fail: `
    UPDATE jobs SET status = 'failed', due_at = NULL, held_in = NULL, claims = claims + 1, outcome = ${field(2)}
    FROM ${ROWS} WHERE jobs.id = ${field(1)} AND (SELECT address FROM actors WHERE actors.id = actor) = ${field(0)}`,
  /** [address, handle] */
  cancel: `
    DELETE FROM jobs WHERE seq IN (
      SELECT seq FROM ${ACTOR_ROWS} CROSS JOIN jobs AS j ON j.actor = a.id AND j.handle = ${field(1)})`,
  /** [address] */
  cancelAll: `DELETE FROM jobs WHERE actor IN (SELECT a.id FROM ${ACTOR_ROWS}) AND +status <> 'done'`,
  /** [address, whether it is paused] */
  pause: `
    UPDATE jobs SET paused = NOT paused WHERE seq IN (
      SELECT seq FROM ${ACTOR_ROWS} CROSS JOIN jobs AS j ON j.actor = a.id WHERE j.paused <> ${field(1)})`,
  /** [address, ...PUT_COLUMNS] */
  put: `
    INSERT INTO jobs (actor, ${PUT_COLUMNS.join(', ')})
    SELECT a.id, ${PUT_COLUMNS.map((_, index) => field(index + 1)).join(', ')} FROM ${ACTOR_ROWS} WHERE true
    ON CONFLICT DO NOTHING`,
  /** [address, id, body] */
  putBody: `
    INSERT INTO job_bodies SELECT seq, ${field(2)} FROM ${JOB_ROWS} WHERE typeof(j.body) = 'integer'
    ON CONFLICT DO NOTHING`,
};

type Step = keyof typeof STEPS;

const STEP_NAMES = Object.keys(STEPS) as Step[];

/** Defines the steps on a connection. */
export const JOB_PROGRAM: readonly string[] = [
  ...STEP_NAMES.map((step) => procedure(`job_${step}`, 'argument', 'NEW.argument IS NOT NULL', STEPS[step])),
  procedure(
    'job_round',
    'round',
    'true',
    STEP_NAMES.map((step) => `INSERT INTO job_${step} VALUES (jsonb_extract(NEW.round, '$.${step}'))`).join(
      ';',
    ),
  ),
];

/** The body of a procedure whose argument is `JobRounds.rounds`. */
export const APPLY_JOB_ROUNDS: string = `INSERT INTO job_round SELECT r.value FROM ${ROWS}`;

/** Sorts the job writes of one commit into as few rounds as keep their order. */
export class JobRounds {
  readonly rounds: Partial<Record<Step, unknown[]>>[] = [];
  #lastRoundWithPuts = 0;

  /** @param address As SQL text. */
  add(address: string, writes: readonly JobWrite[]): void {
    let round = 0;
    let firstOpenStep = 0;
    for (const write of writes) {
      const step = write.kind === 'cancel' && write.handle === undefined ? 'cancelAll' : write.kind;
      const index = STEP_NAMES.indexOf(step);
      if (index < firstOpenStep) round++;
      // An update changes a job once, however many rows name it.
      firstOpenStep = step === 'fail' || step === 'pause' ? index + 1 : index;
      // Jobs are numbered in the order of the commit's writes.
      if (step === 'put') round = this.#lastRoundWithPuts = Math.max(round, this.#lastRoundWithPuts);
      const steps = (this.rounds[round] ??= {});
      (steps[step] ??= []).push(rowOf(address, write));
      if (write.kind === 'put' && write.body.length > LONGEST_INLINE_BODY)
        (steps.putBody ??= []).push([address, toSqlText(write.job.id), toSqlText(write.body)]);
    }
  }
}

function rowOf(address: string, write: JobWrite): unknown[] {
  switch (write.kind) {
    case 'remove':
      return [address, toSqlText(write.id)];
    case 'fail':
      return [address, toSqlText(write.id), toSqlText(write.outcome)];
    case 'cancel':
      return [address, toNullable(write.handle ?? null)];
    case 'pause':
      return [address, +write.paused];
    case 'put': {
      const { job, body } = write;
      return [
        address,
        toSqlText(job.id),
        toSqlText(job.worker),
        toNullable(job.handle),
        job.createdAtMs,
        +job.paused,
        body.length > LONGEST_INLINE_BODY ? body.length : toSqlText(body),
        ...stateFields(job),
      ];
    }
  }
}

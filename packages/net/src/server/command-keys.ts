import { hash, randomInt, randomUUID } from 'node:crypto';
import { type JobState, type Storage, newJobRow } from '@vertep/store';
import { HttpError, statusOf } from '../http/errors.js';
import type { Route } from '../http/route.js';

/** The actor and the worker of every key's row. Nothing runs under this name. */
const KEEPER = 'urn:vertep:command';
/** A message has an id of its own, and a pull has its `ack`. */
const SAFE_TO_REPEAT = new Set(['send', 'sendBatch', 'ask', 'pull']);

/** The header by which an operator's command is made once, as the OpenAPI description has it. */
export const COMMAND_HEADERS: Record<string, string> = {
  'Idempotency-Key': 'A later request with the same key does nothing, on any node, and is answered with 409.',
};

/** What the store keeps of a key. It holds no address and no answer, since an erasure would not reach those. */
interface Claim {
  /** Random, and so tells a request whether the row is its own. */
  by: string;
  digest: string;
  isApplied: boolean;
}

type Row = ReturnType<typeof newJobRow>;

/** Whether a route needs a stored key to be safe to repeat. */
export function isCommand({ action, operation }: Route): boolean {
  return action === 'write' && !SAFE_TO_REPEAT.has(operation);
}

/**
 * Runs a command at most once for its key. The key is stored first, as the row of a job that is done, so no crash and
 * no other node can let the command run again. Only a refusal frees it: after a fault, the command may have taken effect.
 */
export async function runOnce(
  storage: Storage,
  key: string,
  { operation }: Route,
  input: unknown,
  run: () => unknown,
): Promise<unknown> {
  const id = `${KEEPER}/${hash('sha256', `${operation} ${key}`)}`;
  const claim = { by: randomUUID(), digest: hash('sha256', JSON.stringify([key, input])), isApplied: false };
  // With a count of its own in the row, a change leaves another request's row alone.
  const row = rowOf(id, claim, randomInt(2 ** 31));
  const change = (to: JobState | null): Promise<unknown> =>
    storage.jobs.change([{ id, actor: KEEPER, ifClaims: row.claims, to }]);

  const stored = await storeUnlessTaken(storage, row).catch(async (error: unknown) => {
    // The row may be there, but the command has not run.
    await change(null);
    throw error;
  });
  if (stored?.by !== claim.by) throw refusalOfRepeat(stored, claim);
  let answer: unknown;
  try {
    answer = await run();
  } catch (error) {
    if (statusOf(error) < 500) await change(null);
    throw error;
  }
  await change(rowOf(id, { ...claim, isApplied: true }, row.claims));
  return answer;
}

/** Gives the claim that holds the key, unless that has just been given up. */
async function storeUnlessTaken(storage: Storage, job: Row): Promise<Claim | undefined> {
  const [refusal] = await storage.commit([{ actor: KEEPER, jobs: [{ kind: 'put', job, body: '' }] }]);
  if (refusal) throw refusal;
  const [row] = await storage.jobs.list({ id: job.id, limit: 1 });
  return row && (JSON.parse(row.outcome!) as Claim);
}

function rowOf(id: string, claim: Claim, claims: number): Row {
  const row = newJobRow({ id, worker: KEEPER, handle: null, createdAtMs: Date.now(), paused: false });
  return { ...row, status: 'done', dueAtMs: null, claims, outcome: JSON.stringify(claim) };
}

function refusalOfRepeat(first: Claim | undefined, repeat: Claim): HttpError {
  if (first && first.digest !== repeat.digest)
    return new HttpError(
      422,
      'id-reused',
      'This Idempotency-Key came with another request. Give each its own.',
    );
  if (first?.isApplied)
    return new HttpError(409, 'already-applied', 'This command has been applied already.');
  const message =
    'This command is still running, or was cut off. See whether it took effect before you give it again.';
  return new HttpError(409, 'outcome-unknown', message);
}

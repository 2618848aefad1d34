import type { Compaction } from '../deletion/deletion-store.js';
import { keepId } from '../deletion/keep-id.js';
import type { KeptIds } from '../deletion/kept-ids.js';
import type { Storage } from '../storage.js';
import { put } from './job-samples.js';
import { ACTOR, START_MS, addressOf, commit, creation, entry, letter, range, task } from './samples.js';

/** A second actor. */
export const OTHER = addressOf('43');
/** A write that names no position. */
export const MAIL = { actor: ACTOR, putTasks: [task('mail', 'late', 1)] };

/** An actor with entries up to a position, and one of everything else. */
export async function fill(store: Storage, key: string, head: number): Promise<void> {
  const actor = addressOf(key);
  await commit(store, creation(key, { variables: [['total', 1]] }));
  await commit(store, {
    actor,
    expected: 1,
    entries: range(2, head).map((position) => entry(position)),
    putTasks: [task('timer', 't', 5), task('send', 's', 6), task('mail', 'm', 7), task('work', 'w', null)],
    jobs: [
      put(`${key} runs`, { status: 'running' }),
      put(`${key} is done`, { status: 'done', dueAtMs: null }),
    ],
    deadLetters: [letter('lost'), letter('retired')],
    retireDeadLetters: ['retired'],
    snapshot: { position: head, body: 'newest' },
  });
}

/** Both steps of an erasure. */
export async function erase({ deletion }: Storage, actor: string, reusable: boolean): Promise<void> {
  await deletion.beginErasures([{ actor, reusable }], START_MS);
  while (!(await deletion.purge([actor])));
}

/** A compaction of the sample actor that drops the entries from `first` to `last`. */
export function compaction(first: number, last: number, fields: Partial<Compaction> = {}): Compaction {
  const snapshot = { position: last, body: `after ${last}` };
  return {
    actor: ACTOR,
    first,
    generation: 0,
    snapshot,
    note: '[]',
    ids: [],
    receivers: [],
    nowMs: START_MS,
    ...fields,
  };
}

/** An error's code, or `ok`. */
export const codeOf = (result: unknown): unknown => (result as { code?: string }).code ?? 'ok';
/** How the sample actor knows some ids. */
export const known = (store: Storage, ...ids: string[]): ReturnType<Storage['known']> =>
  store.known(ids.map((messageId) => ({ actor: ACTOR, messageId })));
/** The positions of the sample actor's entries, or the code of the error. */
export const positions = async (store: Storage, from: number): Promise<unknown> =>
  store.read(ACTOR, from, 1000).then((page) => page.map(({ position }) => position), codeOf);

/** Runs for these ids, each at its position. */
export function kept(positionsById: Record<string, number>, untilMs: number | null = null): KeptIds[] {
  const ids: KeptIds[] = [];
  for (const [id, position] of Object.entries(positionsById).sort((a, b) => a[1] - b[1]))
    keepId(ids, id, position, untilMs);
  return ids;
}

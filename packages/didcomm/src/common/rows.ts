import { createHash } from 'node:crypto';
import { type FencingToken, type JobWrite, type Storage, type StoredJob, newJobRow } from '@vertep/store';

const PAGE = 1000;

/** A short name for a text, in characters that any id may have. */
export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 32);
}

/** A small record under an id. */
export interface Row<Value> {
  id: string;
  value: Value;
}

/**
 * An ordered table on any store. Its rows are those of jobs for a worker that no node has, which a store keeps without
 * giving them a meaning. Unlike a journal's entries, they can be removed.
 */
export class Rows<Value> {
  readonly #storage: Storage;
  readonly #owner: string;

  constructor(storage: Storage, owner: string) {
    this.#storage = storage;
    this.#owner = owner;
  }

  /** The write that adds a row, unless its id is taken. A row may have a body, which only `body` reads. */
  put({ id, value }: Row<Value>, body?: string): JobWrite {
    const job: Omit<StoredJob, 'actor'> = {
      ...newJobRow({
        id: this.#jobId(id),
        worker: this.#owner,
        handle: null,
        createdAtMs: Date.now(),
        paused: false,
      }),
      status: body === undefined ? 'done' : 'waiting',
      dueAtMs: null,
      outcome: JSON.stringify(value),
    };
    return { kind: 'put', job, body: body ?? '' };
  }

  /** The write that removes a row. */
  remove(id: string): JobWrite {
    return { kind: 'remove', id: this.#jobId(id) };
  }

  /** Makes writes durable, all or none. */
  async commit(jobs: JobWrite[], fencing?: FencingToken): Promise<void> {
    const [refusal] = await this.#storage.commit([{ actor: this.#owner, jobs, fencing }]);
    if (refusal) throw refusal;
  }

  /** The rows that have a body, or those that have none, oldest first. */
  async list({ withBodies = false } = {}): Promise<Row<Value>[]> {
    const query = { actor: this.#owner, status: withBodies ? 'waiting' : 'done', limit: PAGE } as const;
    const rows: Row<Value>[] = [];
    for (let after: string | undefined; ;) {
      const page = await this.#storage.jobs.list({ ...query, after });
      for (const { id, outcome } of page)
        rows.push({ id: id.slice(this.#owner.length + 1), value: JSON.parse(outcome!) as Value });
      if (page.length < PAGE) return rows;
      after = page.at(-1)!.cursor;
    }
  }

  body(id: string): Promise<string | undefined> {
    return this.#storage.jobs.body(this.#jobId(id));
  }

  #jobId(id: string): string {
    return `${this.#owner}/${id}`;
  }
}

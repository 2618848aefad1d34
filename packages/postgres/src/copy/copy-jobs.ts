import type { ActorWrite, JobStore, JobWrite, JournalStore, StoredJob } from '@vertep/store';
import { compare } from './compare.js';

/** A body can be several megabytes, and a page must fit in one statement. */
const JOBS_PER_PAGE = 32;
/** Without a status, `list` gives all jobs but those that are done. */
const FILTERS = [undefined, 'done'] as const;

type Filter = (typeof FILTERS)[number];

type Put = JobWrite & { kind: 'put'; job: StoredJob };

interface Page {
  puts: Put[];
  after: string | undefined;
}

async function readPage(
  store: JobStore,
  status: Filter,
  after: string | undefined,
  limit: number,
): Promise<Page> {
  const puts: Promise<Put>[] = [];
  for (const { cursor, ...job } of await store.list({ status, after, limit })) {
    puts.push(store.body(job.id).then((body = '') => ({ kind: 'put', job, body })));
    after = cursor;
  }
  return { puts: await Promise.all(puts), after };
}

function writesOf(puts: Put[]): ActorWrite[] {
  const actors = new Set(puts.map(({ job }) => job.actor));
  return Array.from(actors, (actor) => ({ actor, jobs: puts.filter(({ job }) => job.actor === actor) }));
}

async function* pagesOf(store: JobStore, status: Filter): AsyncGenerator<Put[]> {
  let page = await readPage(store, status, undefined, JOBS_PER_PAGE);
  for (; page.puts.length > 0; page = await readPage(store, status, page.after, JOBS_PER_PAGE))
    yield page.puts;
}

/** Copies declared workers and jobs. Each actor's jobs keep their order. */
export async function copyJobs(from: JobStore, to: JournalStore & { jobs: JobStore }): Promise<void> {
  const workers = await from.workers();
  await to.jobs.declare(workers.map(({ name }) => name));
  for (const { name, note } of workers) await to.jobs.change([], { name, revision: 0, note });
  for (const status of FILTERS) {
    for await (const page of pagesOf(from, status)) {
      for (const refusal of await to.commit(writesOf(page))) if (refusal) throw refusal;
    }
  }
}

/** Compares what `copyJobs` wrote with its source, and gives the number of jobs. */
export async function verifyJobs(from: JobStore, to: JobStore): Promise<number> {
  const notesOf = async (store: JobStore): Promise<unknown> =>
    new Map((await store.workers()).map(({ name, note }) => [name, note]));
  compare('the workers', await notesOf(from), await notesOf(to));
  let count = 0;
  for (const status of FILTERS) {
    let after: string | undefined;
    for await (const page of pagesOf(from, status)) {
      const copy = await readPage(to, status, after, page.length);
      compare(`the jobs from ${page[0]!.job.id} on`, writesOf(page), writesOf(copy.puts));
      after = copy.after;
      count += page.length;
    }
    compare('the number of jobs', [], await to.list({ status, after, limit: 1 }));
  }
  return count;
}

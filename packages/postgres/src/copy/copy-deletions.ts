import type { CopySource, KeptIds, Tombstone } from '@vertep/store';
import type { PostgresBackend } from '../backend/postgres-backend.js';

const ROWS_PER_PAGE = 4096;

/** A store's tombstones, a page at a time. */
export async function* tombstonePages(store: CopySource['deletion']): AsyncGenerator<Tombstone[]> {
  for (let after: string | undefined; ;) {
    const page = await store.tombstones(after, ROWS_PER_PAGE);
    if (page.length === 0) return;
    yield page;
    after = page.at(-1)!.hash;
  }
}

/** Makes an empty journal begin where its source does, if that is compacted. It can be done again after a failure. */
export async function copyStart(
  from: CopySource['deletion'],
  to: PostgresBackend['deletion'],
  actor: string,
): Promise<void> {
  const start = await from.start(actor);
  if (!start) return;
  await to.startAt(actor, start, await from.receivers(actor));
  for (let after: KeptIds | undefined; ;) {
    const page = await from.keptIds(actor, after, ROWS_PER_PAGE);
    if (page.length === 0) return;
    await to.keepIds(actor, page);
    after = page.at(-1);
  }
}

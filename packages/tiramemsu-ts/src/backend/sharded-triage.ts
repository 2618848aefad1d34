import type * as Store from '@vertep/store';
import type { DirectoryLeases } from '../leases/directory-leases.js';
import type { Sql } from '../sqlite/connection.js';
import { readBacklogs, readRetryingJobs } from '../triage/backlogs.js';
import { countLetters, readNewestLetters } from '../triage/letters.js';
import { putTroubles, readTroubles, removeTroubles } from '../triage/troubles.js';
import type { ShardSet } from './shard-set.js';

/** The triage of a directory. Its reads are short, so they do not queue behind queries. */
export function shardedTriage(set: ShardSet, leases: DirectoryLeases): Store.TriageStore {
  const readers = set.all.map(({ file }) => file.reader);
  const write = async <Item extends { actor: string }>(
    items: readonly Item[],
    change: (sql: Sql, share: readonly Item[]) => Promise<void>,
  ): Promise<void> => {
    await set.scatter(
      items,
      ({ actor }) => actor,
      ({ file }, share) => change(file.writer, share).then(() => []),
    );
  };
  return {
    deadLetters: (query) => set.track(() => readNewestLetters(readers, query)),
    deadLetterCounts: (most) => set.track(() => countLetters(readers, most)),
    retryingJobs: (query) => set.track(() => readRetryingJobs(readers, query)),
    backlogs: (most) => set.track(() => readBacklogs(readers, most)),
    putTroubles: (troubles) => write(troubles, putTroubles),
    removeTroubles: (troubles) => write(set.all[0]!.file.settings.readOnly ? [] : troubles, removeTroubles),
    troubles: (query) =>
      query.actor === undefined
        ? set.page(query.after, query.limit, ({ file }, after, limit) =>
            readTroubles(file.reader, { ...query, after, limit }),
          )
        : set.on(query.actor, ({ file }) => readTroubles(file.reader, query)),
    addClusterEvents: (events) => leases.addEvents(events),
    clusterEvents: (limit) => leases.events(limit),
  };
}

import type { FeedStore } from '@vertep/store';
import type { Connection } from '../connection.js';

/** The feed of a database. Its code loads on first use, since few pages subscribe. */
export function indexedDbFeeds(connection: Connection): FeedStore {
  const load = async (): Promise<FeedStore> => (await import('./feed-calls.js')).feedsOn(connection);
  return {
    read: async (query) => (await load()).read(query),
    end: async () => (await load()).end(),
    count: async (range, limit) => (await load()).count(range, limit),
    statesAfter: async (places) => (await load()).statesAfter(places),
    firstUnread: async (actors) => (await load()).firstUnread(actors),
    list: async (name) => (await load()).list(name),
    create: async (name, type, from) => (await load()).create(name, type, from),
    save: async (name, revision, next) => (await load()).save(name, revision, next),
    drop: async (name) => (await load()).drop(name),
  };
}

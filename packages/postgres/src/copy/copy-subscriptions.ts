import { VertepError } from '@vertep/core';
import type { FeedStore, StoredSubscription } from '@vertep/store';

const RECORDS_PER_PAGE = 4096;

/** Refuses a source with a subscription that has yet to read an erasure, of which the copy would have no record. */
export async function requireErasuresRead(from: FeedStore): Promise<void> {
  for (const { name, type, cursor } of await from.list()) {
    for (let page = { cursor, hasMore: true }; page.hasMore;) {
      const next = await from.read({ after: page.cursor, type, limit: RECORDS_PER_PAGE });
      if (next.records.some(({ kind }) => kind === 'erasure')) {
        throw new VertepError(
          'subscription-behind',
          `The subscription ${name} has yet to read an erasure, which a copy cannot carry. Let it catch up, or drop it.`,
        );
      }
      page = next;
    }
  }
}

/**
 * Copies subscriptions, after the entries. A cursor means nothing in another store, so one that has read everything
 * goes on from the end, and any other reads again from the start.
 * @returns The names of those that read again.
 */
export async function copySubscriptions(from: FeedStore, to: FeedStore): Promise<string[]> {
  const isBehind = async ({ cursor, type }: StoredSubscription): Promise<boolean> =>
    (await from.count({ after: cursor, type }, 1)).records > 0;
  const restarted: string[] = [];
  for (const subscription of await from.list()) {
    const { name, type } = subscription;
    if (await isBehind(subscription)) restarted.push(name);
    await to.create(name, type, restarted.includes(name) ? 'start' : 'now');
  }
  return restarted;
}

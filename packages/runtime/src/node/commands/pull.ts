import { VertepError, checkOptions, checkText, option } from '@vertep/core';
import { type StoredSubscription, invalidCursor } from '@vertep/store';
import { ChangeReader } from '../../drivers/feeds/change-reader.js';
import { noteOf } from '../../drivers/feeds/note.js';
import type { PullOptions, PulledBatch } from '../../drivers/feeds/subscription.js';
import {
  type SubscriptionPorts,
  SUBSCRIBE_OPTIONS,
  selectionOf,
  storeSubscription,
} from './subscriptions.js';

const DEFAULT_BATCH_SIZE = 1000;

/** `Node.pull`. An `ack` holds the cursors before and after its batch. */
export async function pull(
  drivers: SubscriptionPorts,
  name: string,
  options: PullOptions,
): Promise<PulledBatch> {
  const { timeoutMs: _, ...shared } = SUBSCRIBE_OPTIONS;
  checkOptions('pull', options, { ...shared, ack: option.text });
  const { storage, shell } = drivers;
  checkText('pull', name, 'the name of the subscription first');
  // A consumer pulls again and again, so that must not write unless there is something to acknowledge.
  const [found] = await storage.feeds.list(name);
  const stored =
    found && found.type === options.type ? found : await storeSubscription(drivers, name, options);
  if ((noteOf(stored).lease?.untilMs ?? 0) > shell.now())
    throw new VertepError(
      'already-subscribed',
      `A node runs the subscription ${name}. Pull under another name.`,
    );
  const after = options.ack === undefined ? stored.cursor : await acknowledge(drivers, stored, options.ack);
  const limit = options.batchSize ?? DEFAULT_BATCH_SIZE;
  const reader = new ChangeReader(drivers, selectionOf(options.select));
  const { changes, cursor, hasMore } = await reader.read({ after, type: stored.type, limit });
  return { changes, ack: `${after}~${cursor}`, hasMore };
}

/** Gives the cursor to read from. An `ack` that is repeated or late moves nothing. */
async function acknowledge(
  { storage, shell }: SubscriptionPorts,
  stored: StoredSubscription,
  ack: string,
): Promise<string> {
  const [before, cursor, ...rest] = ack.split('~');
  if (cursor === undefined || rest.length > 0) throw invalidCursor(ack);
  if (before !== stored.cursor || cursor === before) return stored.cursor;
  if (
    await storage.feeds.save(stored.name, stored.revision, { cursor, revision: shell.randomId(), note: '' })
  )
    return cursor;
  throw new VertepError(
    'conflict',
    `Another consumer has moved the subscription ${stored.name}. Pull again.`,
  );
}

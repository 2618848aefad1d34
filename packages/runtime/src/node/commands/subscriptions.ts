// This loads on first use, with the code that runs a subscription.
import { VertepError, checkOptions, checkText, didYouMeanIri, invalidArgument, option } from '@vertep/core';
import type { StoredSubscription } from '@vertep/store';
import { isAbsoluteIri } from '../../common/address.js';
import { checkLength } from '../../common/checks.js';
import type { Selection } from '../../drivers/feeds/change-reader.js';
import { noteOf } from '../../drivers/feeds/note.js';
import { Subscriber } from '../../drivers/feeds/subscriber.js';
import type {
  SubscribeOptions,
  Subscription,
  SubscriptionHandler,
  SubscriptionInfo,
} from '../../drivers/feeds/subscription.js';
import { failureOf } from '../../drivers/jobs/failure.js';
import { viewInSteps } from '../reads/view.js';
import { drainMsOf } from '../wiring/drain.js';
import type { Drivers } from '../wiring/wire.js';

export type SubscriptionPorts = Pick<
  Drivers,
  | 'feeds'
  | 'journals'
  | 'life'
  | 'logger'
  | 'nodeId'
  | 'registry'
  | 'scheduler'
  | 'settings'
  | 'shell'
  | 'storage'
  | 'work'
>;

const DEFAULT_BATCH_SIZE = 4096;
const DEFAULT_TIMEOUT_MS = 600_000;
const MOST_COUNTED = 100_000;

export const SUBSCRIBE_OPTIONS: Record<keyof SubscribeOptions, option.Option> = {
  type: option.satisfying('the IRI of a chart type', isAbsoluteIri),
  from: option.oneOf(['start', 'now']),
  select: option.listOf(option.text),
  batchSize: option.wholeNumber(1, 100_000),
  timeoutMs: option.atLeast(1),
};

/** `Node.subscribe`. */
export async function subscribe(
  drivers: SubscriptionPorts,
  name: string,
  options: SubscribeOptions,
  handler: SubscriptionHandler,
): Promise<Subscription> {
  const { feeds, life, shell, settings } = drivers;
  if (typeof handler !== 'function')
    throw invalidArgument('subscribe takes a name, options such as {}, and then a handler.');
  checkOptions('subscribe', options ?? null, SUBSCRIBE_OPTIONS);
  const checked = {
    name,
    type: options.type,
    select: selectionOf(options.select),
    batchSize: options.batchSize ?? DEFAULT_BATCH_SIZE,
    timeoutMs: options.timeoutMs ?? DEFAULT_TIMEOUT_MS,
    handler,
  };
  await storeSubscription(drivers, name, options);
  if (life.status !== 'new' && !life.isStarted) throw life.refusal();
  if (feeds.has(name))
    throw new VertepError(
      'already-subscribed',
      `This node already runs the subscription ${name}. Close that first.`,
    );
  const describe = (thrown: unknown): { message: string; name: string } => {
    const failure = failureOf(thrown, settings.limits);
    return { message: failure.message, name: failure.name };
  };
  const { pollIntervalMs } = settings;
  const subscriber = new Subscriber(
    { ...drivers, pollIntervalMs, describe, onEnd: () => feeds.delete(name) },
    checked,
  );
  feeds.set(name, subscriber);
  const close: Subscription['close'] = async (closing) => subscriber.close(drainMsOf(shell, closing));
  return { close, [Symbol.asyncDispose]: () => close() };
}

/** Gives the stored subscription of this name, and adds it if there is none. */
export async function storeSubscription(
  { storage, life, settings, registry, logger }: SubscriptionPorts,
  name: string,
  { type, from = 'start' }: Pick<SubscribeOptions, 'type' | 'from'>,
): Promise<StoredSubscription> {
  checkText('subscribe', name, 'the name of the subscription first');
  checkLength('subscription name', name, settings.limits.keyBytes);
  if (life.isStopped) throw life.refusal();
  if (type !== undefined && !registry.hasType(type)) await registry.refresh();
  if (type !== undefined && !registry.hasType(type)) {
    const hint = didYouMeanIri(type, registry.types()) || '.';
    logger.warn(`The subscription ${name} follows ${type}, which no node has registered${hint}`);
  }
  const stored = await storage.feeds.create(name, type, from);
  if (stored.type === type) return stored;
  throw new VertepError(
    'subscription-differs',
    `The subscription ${name} follows ${stored.type ?? 'every type'}, not ${type ?? 'every type'}. Use another name, or drop it first.`,
  );
}

export function selectionOf(select: readonly string[] | undefined): Selection {
  return {
    names: select && [...select],
    *copy(state, names) {
      return (yield* viewInSteps(state, undefined, names)).data;
    },
  };
}

/** `Node.subscriptions`. */
export async function listSubscriptions({ storage, shell }: SubscriptionPorts): Promise<SubscriptionInfo[]> {
  const infos: SubscriptionInfo[] = [];
  for (const stored of await storage.feeds.list()) {
    const { name, type, cursor } = stored;
    const { lease, failure } = noteOf(stored);
    const node = lease && lease.untilMs > shell.now() ? lease.node : undefined;
    const { records, firstTime } = await storage.feeds.count({ after: cursor, type }, MOST_COUNTED);
    infos.push({
      name,
      ...(type !== undefined && { type }),
      unread: records,
      lagMs: firstTime === undefined ? 0 : Math.max(0, shell.now() - firstTime),
      ...(node !== undefined && { node }),
      attempts: failure?.attempts ?? 0,
      ...(failure && { lastError: { message: failure.message, name: failure.name, time: failure.time } }),
      ...(failure && node !== undefined && { nextAttemptAt: failure.nextAttemptAt }),
    });
  }
  return infos;
}

/** `Node.dropSubscription`. */
export async function dropSubscription({ storage, feeds }: SubscriptionPorts, name: string): Promise<void> {
  checkText('dropSubscription', name, 'the name of a subscription');
  await feeds.get(name)?.close(0);
  if (await storage.feeds.drop(name)) return;
  throw new VertepError('no-such-subscription', `There is no subscription ${name}.`);
}

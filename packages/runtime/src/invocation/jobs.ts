import { LimitError, VertepError, decodeValue, encodeValue, hasMethods, messageOf } from '@vertep/core';
import type { Message } from '@vertep/store';
import type { Observable } from 'rxjs';
import type { Activation } from '../activation/activation.js';
import type { JobReport } from '../actor/detail.js';
import { addressAt } from '../actor/state.js';
import type { EventInput } from '../messaging/envelope.js';
import { Mail } from '../messaging/mail.js';
import { messageOfEvent } from '../messaging/outside.js';
import { Queue } from '../messaging/queue.js';
import { sleep } from '../shell/shell.js';
import type { Child } from './child.js';
import { failureOf } from './supervision.js';

/** Starts the function and stream actors that committed entries have invoked, and aborts those that have ended. */
export function syncJobs(activation: Activation): void {
  const { state, parts } = activation;
  if (!state || (!state.children && !activation.jobs) || activation.guest || parts.status !== 'started')
    return;
  const committed = (activation.inFlight ?? activation.pending)?.expected ?? state.position;
  const jobs = activation.jobs ?? new Map<string, AbortController>();
  const running = new Set<string>();
  for (const child of state.children?.values() ?? []) {
    if (child.source.kind !== 'job' || child.run === undefined) continue;
    running.add(child.run);
    if (jobs.has(child.run) || child.startedAt > committed) continue;
    const aborter = new AbortController();
    jobs.set(child.run, aborter);
    // User code starts on a fresh stack, and with a copy, since turns go on changing the child.
    const copy = { ...child };
    const address = addressAt(state, child.path);
    parts.work.detach(Promise.resolve().then(() => runJob(activation, copy, address, aborter.signal)));
  }
  for (const [run, aborter] of jobs) {
    // While turns wait for their commit, a job that they end may yet be wanted.
    if (running.has(run) || activation.pending?.endsWork(run)) continue;
    jobs.delete(run);
    parts.shell.defer(() => aborter.abort(new VertepError('cancelled', 'The invocation has ended.')));
  }
  activation.jobs = jobs.size > 0 ? jobs : undefined;
}

async function runJob(
  activation: Activation,
  child: Child,
  address: string,
  signal: AbortSignal,
): Promise<void> {
  if (child.source.kind !== 'job' || signal.aborted) return;
  const { parts } = activation;
  const { type, src, content } = child.source;
  const { invokeId } = child;
  const report = (
    outcome: JobReport['outcome'],
    suffix: string,
    event: Omit<Message, 'messageId'>,
  ): Promise<unknown> =>
    // It is rejected only when the activation ends, which also aborts the job.
    new Promise((resolve) => {
      if (signal.aborted) return resolve(undefined);
      const messageId = `${activation.address}/entry/${child.run}/${suffix}`;
      const message = { ...event, messageId, invokeId, origin: address, child: child.parent || undefined };
      const mail = new Mail(message, parts.shell.now());
      mail.report = { path: child.path, run: child.run!, outcome };
      mail.sender = { resolve, reject: resolve };
      activation.accept(mail);
    });

  while (!parts.actorKinds.has(type) && parts.placement?.seek?.(activation.address, type)) {
    await sleep(parts.shell, parts.settings.pollIntervalMs, signal);
    if (signal.aborted) return;
  }

  let payload: string | undefined;
  try {
    const kind = parts.actorKinds.get(type);
    if (!kind) throw new Error(`No actor kind is registered for the invoke type ${type}.`);
    const input = decodeValue(content ?? child.data);
    const context = { idempotencyKey: child.key!, signal, address, src };
    if (kind.kind === 'function') {
      const result: unknown = await kind.run(input, context);
      payload = result === undefined ? undefined : encodeValue(result, parts.settings.limits);
    } else {
      let count = child.items;
      const stream = kind.run(input, { ...context, journaled: count });
      if (!hasMethods(stream, 'subscribe') && !(Symbol.asyncIterator in Object(stream)))
        throw new Error(`The stream actor ${type} must return an async iterable or an Observable.`);
      const events =
        Symbol.asyncIterator in stream
          ? stream
          : iterate(stream, signal, parts.settings.limits.waitingMessages);
      for await (const event of events) {
        await report('item', `item/${count++}`, messageOfEvent(parts, event, ''));
        if (signal.aborted) return;
      }
    }
  } catch (error) {
    await report('failed', 'end', failureOf(invokeId, messageOf(error)));
    return;
  }
  await report('done', 'end', { name: `done.invoke.${invokeId}`, payload, platform: true });
}

/** An Observable cannot be slowed down, so its items queue, up to a limit. */
async function* iterate(
  source: Observable<EventInput>,
  signal: AbortSignal,
  limit: number,
): AsyncGenerator<EventInput> {
  const items = new Queue<EventInput>();
  let ending: { error: unknown } | 'complete' | undefined;
  let notify = (): void => {};
  const end = (how: typeof ending): void => {
    ending ??= how;
    notify();
  };
  const subscription = source.subscribe({
    next: (item) => {
      if (items.size >= limit)
        end({ error: new LimitError('waitingMessages', `The stream is ${limit} items ahead.`) });
      if (!ending) items.push(item);
      notify();
    },
    error: (error: unknown) => end({ error }),
    complete: () => end('complete'),
  });
  signal.addEventListener('abort', () => {
    subscription.unsubscribe();
    end('complete');
  });
  try {
    while (items.size > 0 || !ending) {
      if (items.size > 0) yield items.shift()!;
      else await new Promise<void>((resolve) => (notify = resolve));
    }
    if (ending !== 'complete') throw ending.error;
  } finally {
    subscription.unsubscribe();
  }
}

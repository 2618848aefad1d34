import { type Limits, VertepError, decodeValue, encodeValue, hasMethods, withInstances } from '@vertep/core';
import type { Message } from '@vertep/store';
import { childPath } from '../../actor/state/child.js';
import type { JobBody } from '../../actor/state/job.js';
import { reportOfJob } from '../../actor/state/job-result.js';
import { messageOfEvent } from '../../common/checks.js';
import type { Receipt } from '../../common/envelope.js';
import { LazyAborter } from './lazy-aborter.js';
import type { Shell } from '../../shell/shell.js';
import type { ActorKind, Handler, InvocationContext, JobContext } from './actor-kinds.js';
import { iterate } from './iterate.js';
import type { Lease } from './leases.js';

const DEFAULT_TIMEOUT_MS = 600_000;
const ENDED = new VertepError('cancelled', 'The invocation has ended.');

/** What calling a handler needs of its node. */
export interface CallPorts {
  shell: Shell;
  limits: Limits;
  emit(actor: string, emission: { job: string; attempt: number; data: unknown }): void;
  /** How many items of the stream at a path are journaled. */
  itemsOf(actor: string, path: string): Promise<number>;
  /** Resolves once the job's actor holds the message durably, or with nothing if the lease is lost first. */
  tell(lease: Lease, message: Message): Promise<Receipt | undefined>;
}

type Invocation = Extract<JobBody, { kind: 'invocation' }>;

/** One attempt: calls a job's handler, and gives its result. It rejects as soon as the handler's signal aborts. */
export async function call(
  ports: CallPorts,
  handler: Handler,
  lease: Lease,
  body: JobBody,
  ownTimeoutMs: number | undefined,
): Promise<unknown> {
  const { job } = lease;
  const aborter = new LazyAborter();
  const invokeTimeoutMs = body.kind === 'invocation' ? body.timeoutMs : undefined;
  const timeoutMs =
    invokeTimeoutMs ?? ownTimeoutMs ?? (handler.kind === 'stream' ? Infinity : DEFAULT_TIMEOUT_MS);
  const context: JobContext = {
    attempt: job.attempts,
    get signal() {
      return aborter.signal;
    },
    emit(data) {
      if (!aborter.isAborted && !lease.isLost)
        ports.emit(job.actor, { job: job.id, attempt: job.attempts, data });
    },
  };
  let cancelTimeout: (() => void) | undefined;
  try {
    return await new Promise((resolve, reject) => {
      const stop = (reason: unknown): void => {
        reject(reason);
        aborter.abort(reason);
      };
      const timedOut = (): void =>
        stop(new VertepError('worker-timeout', `The job timed out after ${timeoutMs} ms.`));
      lease.onLoss = stop;
      if (timeoutMs < Infinity) cancelTimeout = ports.shell.setTimer(timeoutMs, timedOut);
      Promise.resolve(run(ports, handler, lease, body, context)).then(resolve, reject);
    });
  } finally {
    cancelTimeout?.();
    lease.onLoss = undefined;
    // What an invocation has left running, such as a subscription, ends with it.
    if (handler.kind !== 'worker') aborter.abort(ENDED);
  }
}

/** The context is added to and not copied, since a copy would read its signal. */
function run(ports: CallPorts, handler: Handler, lease: Lease, body: JobBody, context: JobContext): unknown {
  const data = body.payload === undefined ? undefined : withInstances(decodeValue(body.payload));
  if (handler.kind === 'worker') {
    const event = { name: 'name' in body ? body.name : '', data };
    return handler.run(event, Object.assign(context, { messageId: body.key }));
  }
  const { parent, invokeId, key: idempotencyKey, src } = body as Invocation;
  const address = `${lease.job.actor}/${childPath(parent, invokeId)}`;
  const invocation = Object.assign(context, { idempotencyKey, src, address });
  return handler.kind === 'function'
    ? handler.run(data, invocation)
    : stream(ports, handler, lease, body as Invocation, data, invocation);
}

/** An item's id is its count, so one that comes again after a crash is dropped. */
async function stream(
  ports: CallPorts,
  kind: Extract<ActorKind, { kind: 'stream' }>,
  lease: Lease,
  body: Invocation,
  input: unknown,
  context: InvocationContext,
): Promise<void> {
  const { job } = lease;
  const { signal, attempt } = context;
  const isFirst = attempt === 1 && job.retries === 0 && job.claims === 1;
  let count = isFirst ? body.items : await ports.itemsOf(job.actor, childPath(body.parent, body.invokeId));
  const series = kind.resumes ? 'item/' : `item/${job.claims}.`;
  if (!kind.resumes && (count > 0 || !isFirst)) {
    const notice = { name: 'vt:stream.restart', payload: encodeValue({ attempt }), platform: true } as const;
    await ports.tell(lease, { ...reportOfJob(job, body, `restart/${job.claims}`), ...notice });
    count = 0;
  }
  if (signal.aborted) return;
  const source = kind.run(input, { ...context, journaled: count });
  if (!hasMethods(source, 'subscribe') && !(Symbol.asyncIterator in Object(source)))
    throw new Error(`The stream actor of ${context.address} must return an async iterable or an Observable.`);
  const events =
    Symbol.asyncIterator in source ? source : iterate(source, signal, ports.limits.waitingMessages);
  for await (const event of events) {
    if (signal.aborted) return;
    await ports.tell(lease, {
      ...messageOfEvent(event, '', ports.limits),
      ...reportOfJob(job, body, series + String(count++)),
    });
    // A stream that gets on is not what crashes its node, however many crashes it lives through.
    if (lease.job.crashes > 0) lease.update({ crashes: 0 });
    if (signal.aborted) return;
  }
}

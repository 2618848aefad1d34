import type { Message, StoredJob } from '@vertep/store';
import { childPath } from './child.js';
import type { JobBody } from './job.js';

/** How a job ended: with its encoded result, or with its encoded failure. */
export interface JobEnd {
  failed: boolean;
  payload: string | undefined;
}

/** The message that tells an actor how its job ended. Each retry by an operator gives it a new id. */
export function resultOf(
  job: StoredJob,
  body: Exclude<JobBody, { kind: 'outside' }>,
  { failed, payload }: JobEnd,
): Message {
  const retry = job.retries > 0 ? `.${job.retries}` : '';
  if (body.kind === 'invocation') {
    const name = failed ? 'error.execution' : `done.invoke.${body.invokeId}`;
    return { ...reportOfJob(job, body, `end${retry}`), name, payload, platform: true };
  }
  const { origin, sendId, answers, child } = body;
  const name = failed ? 'error.execution' : 'vt:reply';
  return {
    messageId: `${job.id}/result${retry}`,
    name,
    payload,
    origin,
    sendId,
    answers,
    child,
    platform: true,
  };
}

/** What every message from a function or a stream has. */
export function reportOfJob(
  { id, actor }: StoredJob,
  { parent, invokeId }: Extract<JobBody, { kind: 'invocation' }>,
  suffix: string,
): Omit<Message, 'name'> {
  const origin = `${actor}/${childPath(parent, invokeId)}`;
  return { messageId: `${id}/${suffix}`, invokeId, origin, child: parent || undefined };
}

import { SCXML_PROCESSOR, type SendEffect, encodeValue } from '@vertep/core';
import { type Message, stamped } from '@vertep/store';
import { append } from '../../common/append.js';
import { childPath } from '../state/child.js';
import { type Unsent, unsentTask } from '../state/unsent.js';
import type { AgendaAction, AgendaItem } from '../state/agenda.js';
import type { Draft } from './draft.js';
import { saving } from './saving.js';
import { stampOf } from './stamps.js';
import { type ActorState, type RunningChart, addressAt, chartAt } from '../state/state.js';
import { putSendJob } from '../state/job.js';

type Outgoing = AgendaItem['message'];

/** The encoded form of a payload that may be absent. */
export function payloadOf(data: unknown): string | undefined {
  return data === undefined ? undefined : encodeValue(data);
}

/**
 * A copy of a message, with its id. In V8, `{ ...message, messageId }` gives every copy a hidden class of its own,
 * which takes microseconds and slows all code that reads it.
 */
export function withId(message: Outgoing, messageId: string): Message {
  return Object.assign({}, message, { messageId });
}

/** Turns a `<send>` or a `<vt:request>` into agenda items or an outbox row. */
export function recordSend(
  draft: Draft,
  chart: RunningChart,
  effect: SendEffect,
  input: Message | undefined,
): void {
  const { state } = draft;
  const owner = chart.path;
  const message: Outgoing = { name: effect.event, payload: payloadOf(effect.data), sendId: effect.sendId };
  if (effect.request) message.correlationId = correlationIdOf(draft, chart, effect, message);
  else if (input?.correlationId && effect.target === input.origin && isAnswer(effect.event)) {
    message.answers = input.correlationId;
  }

  const path = effect.type === SCXML_PROCESSOR ? pathInTree(state, owner, effect.target) : undefined;
  const action: AgendaAction =
    path === undefined
      ? { kind: 'send', to: effect.target!, type: effect.type, fromContent: effect.fromContent }
      : { kind: 'deliver', path };
  const child = owner ? state.children?.get(owner) : undefined;
  if (child && path === child.parent) message.invokeId = child.invokeId;

  if (effect.delayMs > 0 || effect.dueNow)
    draft.setTimer(draft.time + effect.delayMs, owner, action, message);
  else if (action.kind === 'send') putInOutbox(draft, owner, action, message);
  else sendInTree(draft, owner, action.path, message);

  if (effect.request?.timeoutMs !== undefined) {
    const timeout: Outgoing = {
      name: 'error.timeout',
      answers: message.correlationId,
      platform: true,
    };
    draft.setTimer(draft.time + effect.request.timeoutMs, owner, { kind: 'deliver', path: owner }, timeout);
  }
}

/** Stamps the id that the step gave a request, which the chart then waits under. */
function correlationIdOf(
  draft: Draft,
  { session }: RunningChart,
  effect: SendEffect,
  message: Outgoing,
): string {
  const plain = effect.request!.correlationId;
  const { cause } = draft;
  if (cause === undefined) return plain;
  // The answer will name the id that went out, even if replay has come to differ.
  const recorded = draft.recorded?.sends[draft.sends.length]?.correlationId;
  const earlier = draft.isHeir
    ? draft.state.inherited!.sent.get(saving.loaded.contentOfSend(effect.target ?? '', message))
    : undefined;
  const id = recorded?.startsWith(`${plain}.`)
    ? recorded
    : (earlier?.[0]!.correlationId ??
      stamped(plain, stampOf(cause, effect.target, effect.type, message.name, message.payload)));
  (draft.stampedRequests ??= new Map()).set(plain, id);
  const request = session.requests?.get(plain);
  if (request && session.requests!.delete(plain)) session.requests!.set(id, request);
  return id;
}

/** Sends from one of an actor's charts to another, or to itself. Such a message needs no outbox. */
export function sendInTree(draft: Draft, owner: string, path: string, message: Outgoing): void {
  draft.plan(
    draft.recordSend(addressAt(draft.state, path), message),
    owner,
    { kind: 'deliver', path },
    message,
  );
}

export function putInOutbox(
  draft: Draft,
  owner: string,
  { to, type, fromContent }: Extract<AgendaAction, { kind: 'send' }>,
  message: Outgoing,
): void {
  const { state } = draft;
  const { cause } = draft;
  const { name, payload, sendId, correlationId, answers } = message;
  const stamp = cause && stampOf(cause, to, type, name, payload, sendId, correlationId, answers);
  const id = draft.recordSend(to, message, stamp);
  const from = owner ? `${owner}#${state.children!.get(owner)!.startedAt}` : undefined;
  const origin = addressAt(state, from ?? '');
  const unsent: Unsent = {
    id,
    stamp,
    to,
    from,
    message: Object.assign(withId(message, stamped(`${state.address}/entry/${id}`, stamp)), { origin }),
    sentAtMs: draft.time,
  };
  if (draft.isHeir) saving.loaded.keepEarlierId(draft, owner, unsent);
  if (fromContent) unsent.fromContent = true;
  if (type !== SCXML_PROCESSOR) {
    unsent.type = type;
    const location = draft.processors.find(({ types }) => types[0] === type)?.location;
    if (to === location?.replace('{address}', encodeURIComponent(addressAt(state, owner))))
      unsent.toSelf = true;
  }
  const worker = draft.workerOf?.(unsent);
  if (worker !== undefined) return draft.writeJob(putSendJob(state, worker, unsent));
  draft.unsent = append(draft.unsent, unsent);
  draft.putTask(unsentTask(unsent, from || unsent.repeats ? unsent.message : message));
}

/** Whether an event of this name, sent back to the origin of a request, answers it. */
export function isAnswer(name: string): boolean {
  return name === 'vt:reply' || name === 'error' || name.startsWith('error.');
}

/** The path of the target, if it is one of the sender's own charts. */
function pathInTree(state: ActorState, owner: string, target: string | undefined): string | undefined {
  if (target === undefined || target === '#_internal') return owner;
  if (target === '#_parent') return state.children!.get(owner)!.parent;
  if (target.startsWith('#_')) return childPath(owner, target.slice(2));
  if (target === state.address) return '';
  if (!target.startsWith(`${state.address}/invoke/`)) return undefined;
  return chartAt(state, target.slice(state.address.length + 1))?.path;
}

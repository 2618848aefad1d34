import {
  type Effect,
  type ExternalEvent,
  type MacrostepInput,
  type Machine,
  SCXML_PROCESSOR,
  advance,
  decodeValue,
  start,
} from '@vertep/core';
import type { Message } from '@vertep/store';
import { childPath } from '../state/child.js';
import { jobEndedBy } from '../state/job.js';
import { invoking } from './invoking.js';
import { cancelReminder, setReminder } from './reminders.js';
import type { Draft } from './draft.js';
import { noteError } from './rollback.js';
import { payloadOf, recordSend, sendInTree } from './sends.js';
import { type RunningChart, addressAt, chartAt } from '../state/state.js';
import { cancelJobOfRequest, keepWaitingForRetry } from './jobs.js';

/** The input that a draft gives a macrostep, with these fields added. */
function inputOf<Extra extends object>(draft: Draft, extra: Extra): MacrostepInput & Extra {
  const { time, seed, requestPrefix, processors, limits, rules, recording, writes, trace, functions } = draft;
  return {
    time,
    seed,
    requestPrefix,
    processors,
    limits,
    rules,
    recording,
    writes,
    trace,
    functions,
    ...extra,
  };
}

/** Runs the start macrostep of the root chart or of a child. */
export function startChart(draft: Draft, path: string, machine: Machine, payload: string | undefined): void {
  const { state } = draft;
  const data = payload === undefined ? undefined : (decodeValue(payload) as Record<string, unknown>);
  const sessionId = addressAt(state, path);
  const input = inputOf(draft, { sessionId, data, invoked: path !== '', turnBytes: draft.turnBytes });
  const { session, effects } = start(machine, input);
  const chart = { path, machine, session };
  if (path) state.children!.get(path)!.chart = chart;
  else state.session = session;
  carryOut(draft, chart, effects, undefined);
}

/** Gives one message to one chart. */
export function stepChart(draft: Draft, chart: RunningChart, message: Message): void {
  draft.event = eventOf(message);
  carryOut(draft, chart, advance(chart.machine, chart.session, draft), message);
}

function eventOf(message: Message): ExternalEvent {
  return {
    name: message.name,
    // Decoded afresh, so that the chart sees exactly what replay will give it.
    data: message.payload === undefined ? undefined : decodeValue(message.payload),
    type: message.platform ? 'platform' : 'external',
    sendId: message.sendId,
    origin: message.origin,
    originType: message.originType ?? (message.origin === undefined ? undefined : SCXML_PROCESSOR),
    verifiedSender: message.verifiedSender,
    invokeId: message.invokeId,
    correlationId: message.correlationId,
    answers: message.answers,
    raw: message.raw,
  };
}

/** Applies a macrostep's effects to the actor's own state. Nothing leaves the actor before the commit. */
function carryOut(
  draft: Draft,
  chart: RunningChart,
  effects: readonly Effect[],
  input: Message | undefined,
): void {
  const { path } = chart;
  draft.endMacrostep(effects);
  if (path) (draft.touched ??= []).push(chart);
  for (const effect of effects) {
    switch (effect.kind) {
      case 'send':
        recordSend(draft, chart, effect, input);
        break;
      case 'cancel':
        draft.cancelTimers(path, 'send', effect.sendId);
        break;
      case 'close-request': {
        const correlationId = draft.stampedRequests?.get(effect.correlationId) ?? effect.correlationId;
        draft.cancelTimers(path, 'request', correlationId);
        cancelJobOfRequest(draft, correlationId);
        break;
      }
      case 'invoke':
        invoking.loaded.invokeChild(draft, chart, effect);
        break;
      case 'cancel-invoke':
        invoking.loaded.cancelChild(draft, childPath(path, effect.invokeId));
        break;
      case 'forward': {
        const { messageId: _, child: __, answers: ___, ...copy } = input!;
        const child = chartAt(draft.state, childPath(path, effect.invokeId));
        if (child) sendInTree(draft, path, child.path, copy);
        break;
      }
      case 'reminder':
        setReminder(draft, path, effect);
        break;
      case 'cancel-reminder':
        cancelReminder(draft, path, effect.name);
        break;
      case 'migrate':
        draft.plan(draft.nextId('migrate'), '', effect, { name: 'vt:migrate', platform: true });
        break;
      case 'log':
      case 'error':
        noteEffect(draft, chart, effect);
        break;
      case 'unhandled':
        if (keepsUnhandled(draft, chart, input!)) draft.refusal = 'unhandled';
        keepWaitingForRetry(draft, chart, input!);
        break;
      case 'done':
        if (path) invoking.loaded.finishChild(draft, path, payloadOf(effect.data));
        else finishActor(draft);
    }
  }
}

/** Keeps what a chart logs, and the errors that it raises. */
export function noteEffect(draft: Draft, chart: RunningChart, effect: Effect): void {
  if (effect.kind === 'error') noteError(draft, chart, effect);
  if (effect.kind === 'log' || (effect.kind === 'error' && !effect.handled))
    (draft.notes ??= []).push(effect);
}

function keepsUnhandled({ rules }: Draft, { path, machine }: RunningChart, input: Message): boolean {
  // That a child or a job ended well is no loss to a chart that does not care.
  if (input.platform && !input.name.startsWith('error')) return false;
  const isJobFailure = rules.keptJobFailures && jobEndedBy(input) !== undefined;
  return (machine.chart.unhandled ?? (path && !isJobFailure ? 'discard' : 'dead-letter')) === 'dead-letter';
}

/** The root chart is done, so its children and timers end. */
export function finishActor(draft: Draft): void {
  for (const path of Array.from(draft.state.children?.keys() ?? [])) invoking.loaded.cancelChild(draft, path);
  draft.cancelAll();
}

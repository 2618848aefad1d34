import { encodeValue, isRequestOpen } from '@vertep/core';
import type { Entry, Message, StateChange } from '@vertep/store';
import { runChild } from '../invocation/children.js';
import { failureOf, supervise } from '../invocation/supervision.js';
import type { AgendaItem } from '../timers/agenda.js';
import { planTick } from '../timers/reminders.js';
import { adopt } from '../versions/adopt.js';
import type { JobReport } from './detail.js';
import { digestOf } from './digest.js';
import type { Draft } from './draft.js';
import { startChart, stepChart } from './macrostep.js';
import { putInOutbox, sendInTree, withId } from './sends.js';
import { type ActorState, type RunningChart, addressAt, chartAt, chartsOf } from './state.js';
import { showState } from './state-change.js';

/** An entry, and what it does to the current-state graph. */
export interface Applied {
  entry: Entry;
  change: StateChange | undefined;
}

/**
 * Advances an actor by one entry, in place. A live turn and replay both come through here. If it throws, the
 * state is half changed and must be dropped.
 */
export function applyEntry(draft: Draft, kind: Entry['kind'], input: Message | undefined): Applied {
  const { state } = draft;
  const versionBefore = state.session && state.version;
  if (draft.detail?.surroundings) state.surroundings = draft.detail.surroundings;

  if (kind === 'migration' || kind === 'fork') adopt(draft, kind, input);
  else if (!state.session) startChart(draft, '', state.version.machine, draft.detail?.data);
  if (kind === 'input') takeInput(draft, input!);

  const change = showState(state, state.version !== versionBefore);
  if (change && draft.detail?.kept) change.kept = draft.detail.kept;
  const digest = digestOf(draft, change);
  const { sends, timers, cancelled, time } = draft;
  const detail = draft.detail && JSON.stringify(draft.detail);
  state.time = time;
  const position = ++state.position;
  const entry = {
    position,
    kind,
    time,
    version: state.version.iri,
    input,
    sends,
    timers,
    cancelled,
    digest,
    detail,
  };
  return { entry, change };
}

function takeInput(draft: Draft, message: Message): void {
  const { state, detail } = draft;
  const item = agendaItemOf(state, message);
  if (item) draft.take(item);
  if (item?.action.kind === 'remind') planTick(draft, item, item.action.schedule, item.dueAtMs);

  if (detail?.failed !== undefined) giveUp(draft, message, detail.failed);
  else if (detail?.job) takeReport(draft, message, detail.job);
  else if (item?.action.kind === 'send') putInOutbox(draft, item.owner, item.action, item.message);
  else if (item?.action.kind === 'restart') runChild(draft, state.children!.get(item.action.path)!);
  else {
    const receiver = receiverOf(state, message);
    if (typeof receiver === 'string') draft.refusal = message.platform ? undefined : receiver;
    else stepChart(draft, receiver, message);
  }
}

function takeReport(draft: Draft, message: Message, report: JobReport): void {
  const child = draft.state.children!.get(report.path)!;
  if (report.outcome === 'item') child.items++;
  const news = report.outcome === 'item' ? message : supervise(draft, child, message);
  if (news) stepChart(draft, chartAt(draft.state, child.parent)!, { ...message, ...news });
}

/** The input is a dead letter. Whatever it came from or was meant for must not wait on it for ever. */
function giveUp(draft: Draft, message: Message, cause: string): void {
  const report = draft.detail?.job;
  const child = draft.state.children?.get(report?.path ?? message.child?.split('#')[0] ?? '');
  draft.refusal = 'poison';
  if (child && report?.outcome === 'item') child.items++;
  else if (child && (report || child.policy)) {
    const news = supervise(draft, child, failureOf(child.invokeId, cause));
    if (news) sendInTree(draft, child.path, child.parent, news);
  }
}

/** The chart that a message is for, or why there is none. */
export function receiverOf(state: ActorState, message: Message): RunningChart | 'terminated' | 'late-reply' {
  const { answers } = message;
  if (answers !== undefined) {
    return chartsOf(state).find(({ session }) => isRequestOpen(session, answers)) ?? 'late-reply';
  }
  const chart = chartAt(state, message.child);
  return chart?.session.status === 'running' ? chart : 'terminated';
}

/** The item that a message was made from, if it was. */
export function agendaItemOf(
  { agenda, address }: ActorState,
  { messageId }: Message,
): AgendaItem | undefined {
  const prefix = agenda && `${address}/entry/`;
  return prefix && messageId.startsWith(prefix) ? agenda.get(messageId.slice(prefix.length)) : undefined;
}

/** The input that an agenda item becomes. Addresses are filled in only now, so that a fork gets its own. */
export function messageOfItem(state: ActorState, { id, owner, action, message }: AgendaItem): Message {
  const input = withId(message, `${state.address}/entry/${id}`);
  if (!message.platform) input.origin ??= addressAt(state, owner);
  const path = action.kind === 'deliver' ? action.path : action.kind === 'remind' ? owner : '';
  if (path) input.child = path;
  return input;
}

/** An error event of the runtime's own. */
export function errorEvent(messageId: string, name: string, message: string): Message {
  return { messageId, name, payload: encodeValue({ message }), platform: true };
}

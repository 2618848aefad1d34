import { isRequestOpen } from '@vertep/core';
import type { Message } from '@vertep/store';
import type { AgendaItem } from '../state/agenda.js';
import { type ActorState, type RunningChart, chartAt, chartsOf } from '../state/state.js';
import { noteStreamRestart } from '../state/job.js';
import type { Draft } from './draft.js';
import { engines } from './engines.js';
import { invoking } from './invoking.js';
import { stepChart } from './macrostep.js';
import { planTick } from './reminders.js';
import { putInOutbox } from './sends.js';

/** Does what an entry's input asks for. `item` is what the input was on the agenda, if it was there. */
export function takeInput(draft: Draft, message: Message, item: AgendaItem | undefined): void {
  const { state, detail } = draft;
  if (item) draft.take(item);
  if (item?.action.kind === 'remind') planTick(draft, item, item.action.schedule, item.dueAtMs);
  noteStreamRestart(state, message);

  if (detail?.failed !== undefined) giveUp(draft, message, detail.failed);
  else if (detail?.rolledBack !== undefined) withhold(draft, message, item);
  else if (detail?.job) {
    const news = invoking.loaded.takeReport(draft, message, detail.job);
    if (news) give(draft, chartAt(state, news.child)!, news);
  } else if (item?.action.kind === 'send') putInOutbox(draft, item.owner, item.action, item.message);
  else if (item?.action.kind === 'restart')
    invoking.loaded.runChild(draft, state.children!.get(item.action.path)!);
  else {
    const receiver = receiverOf(state, message);
    if (typeof receiver === 'string') draft.refusal = message.platform ? undefined : receiver;
    else if (isRedrivenRestart(state, message))
      invoking.loaded.runChild(draft, invoking.loaded.childOf(state, message)!);
    else give(draft, receiver, message);
  }
}

function give(draft: Draft, chart: RunningChart, message: Message): void {
  if (chart.machine.chart.engine) engines.loaded.stepByEngine(draft, chart.path, message);
  else stepChart(draft, chart, message);
}

/**
 * The input's turn was rolled back. A job that has reported does not run again, but the chart's requests and
 * invocations stay open, so that a redrive still does the input's work.
 */
function withhold(draft: Draft, message: Message, item: AgendaItem | undefined): void {
  const report = draft.detail?.job;
  draft.refusal = 'error';
  // The run of a job that failed stays as it is, so that the job can be retried.
  if (report?.outcome === 'failed') return;
  if (report) draft.withheld = invoking.loaded.takeReport(draft, message, report);
  else if (item?.action.kind === 'restart' && item.owner) draft.withheld = { ...message, child: item.owner };
}

/** The input is a dead letter. Whatever it came from or was meant for must not wait on it for ever. */
function giveUp(draft: Draft, message: Message, cause: string): void {
  const report = draft.detail?.job;
  const child = draft.state.children?.get(report?.path ?? message.child?.split('#')[0] ?? '');
  draft.refusal = 'poison';
  if (child && report?.outcome === 'item') child.items++;
  else if (child && (report || child.policy)) invoking.loaded.poisonChild(draft, child, cause);
}

/** The chart that a message is for, or why there is none. */
export function receiverOf(state: ActorState, message: Message): RunningChart | 'terminated' | 'late-reply' {
  const { answers } = message;
  if (state.terminated) return 'terminated';
  if (answers !== undefined) {
    return chartsOf(state).find(({ session }) => isRequestOpen(session, answers)) ?? 'late-reply';
  }
  const chart = chartAt(state, message.child);
  if (chart?.session.status !== 'running') return 'terminated';
  return isRedrivenNews(state, message) && invoking.loaded.isOvertaken(state, message) ? 'late-reply' : chart;
}

function isRedrivenRestart(state: ActorState, message: Message): boolean {
  return message.name === 'vt:restart' && isRedrivenNews(state, message);
}

/** Whether a message is a redriven event of the runtime's own about an invocation. */
function isRedrivenNews({ rules }: ActorState, { messageId, invokeId, platform }: Message): boolean {
  return (
    platform === true &&
    invokeId !== undefined &&
    rules.redrivenNews &&
    messageId.startsWith('urn:vertep:redrive:')
  );
}

import {
  ChartError,
  type InvokeEffect,
  JOB_TYPE,
  LimitError,
  cancelSession,
  encodeValue,
  isXml,
  xmlToString,
} from '@vertep/core';
import { stamped } from '@vertep/store';
import { jobTypeOf } from '../state/chart-version.js';
import type { Draft } from './draft.js';
import { contentOfJob, takeEarlier } from './heirs.js';
import { noteEffect, startChart } from './macrostep.js';
import { payloadOf, sendInTree } from './sends.js';
import { type RunningChart, chartAt } from '../state/state.js';
import { type Child, type ChildSource, childPath } from '../state/child.js';
import { invokesAny, machineOfChild, restartPolicyOf } from '../state/invokes.js';
import { stampOf } from './stamps.js';
import { ownFailureOf, supervise } from './supervision.js';
import { cancelJobOfRequest } from './jobs.js';
import { endJob, startJob } from './invocation-jobs.js';

/** Carries out an `<invoke>`. */
export function invokeChild(draft: Draft, parent: RunningChart, effect: InvokeEffect): void {
  const path = childPath(parent.path, effect.invokeId);
  if (path.split('/').length > 2 * draft.limits.chartNesting) {
    const limit = draft.limits.chartNesting;
    throw new LimitError('chartNesting', `${draft.state.address} invokes charts more than ${limit} deep.`);
  }
  // The news that an earlier child of this id has ended must not be taken for news of this one.
  draft.cancelOfChild(path, (item) => item.owner === path && item.message.platform === true);
  const source = sourceOf(draft, parent, effect);
  const { invokeId, stateId, index } = effect;
  if ('error' in source)
    return sendInTree(draft, path, parent.path, ownFailureOf(draft, invokeId, 'no-chart', source.error));
  const child: Child = {
    path,
    parent: parent.path,
    invokeId,
    stateId,
    index,
    source,
    data: encodeValue(effect.data),
    policy: restartPolicyOf(effect.invoke),
    startedAt: draft.position,
    run: undefined,
    key: undefined,
    items: 0,
    restartTimesMs: [],
    chart: undefined,
  };
  (draft.state.children ??= new Map()).set(path, child);
  runChild(draft, child);
}

function sourceOf(draft: Draft, parent: RunningChart, effect: InvokeEffect): ChildSource | { error: string } {
  const { src, content } = effect;
  const { address } = draft.state;
  const isOwnJob = parent.machine.chart.datamodel === 'functions' && effect.type?.startsWith(JOB_TYPE);
  const type = isOwnJob
    ? jobTypeOf(address.slice(0, address.lastIndexOf('/')), effect.type!.slice(JOB_TYPE.length))
    : effect.type;
  const { timeoutMs } = effect;
  if (type !== undefined)
    return { kind: 'job', type, src, content: payloadOf(content), ...(timeoutMs && { timeoutMs }) };
  if (effect.invoke.chart) return { kind: 'inline' };
  if (src !== undefined) {
    const picked = draft.pickChart(parent.machine.chart, src);
    return 'error' in picked ? picked : { kind: 'version', version: picked.version };
  }
  if (isXml(content)) return { kind: 'scxml', text: xmlToString(content) };
  return typeof content === 'string'
    ? { kind: 'scxml', text: content }
    : { error: 'The <invoke> names no chart.' };
}

/** Starts a child, for the first time or again. */
export function runChild(draft: Draft, child: Child): void {
  const { state } = draft;
  let machine;
  try {
    machine = machineOfChild(child, chartAt(state, child.parent)!.machine.chart, draft.charts, draft.rules);
  } catch (error) {
    if (!(error instanceof ChartError)) throw error;
    state.children!.delete(child.path);
    return sendInTree(
      draft,
      child.path,
      child.parent,
      ownFailureOf(draft, child.invokeId, 'invalid-chart', 'The content is not a valid chart.'),
    );
  }
  child.startedAt = draft.position;
  child.run = draft.nextId('invoke');
  if (machine) return startChart(draft, child.path, machine, child.data);
  if (draft.isHeir) child.key ??= takeEarlier(draft, contentOfJob(child))?.id;
  child.key ??= stamped(`${state.address}/entry/${child.run}`, stampOfJob(draft, child));
  startJob(draft, child);
}

/** It is recorded, since no entry holds a job's input, and a repaired actor must go on under the key that went out. */
function stampOfJob(draft: Draft, { source, data }: Child): string | undefined {
  const { cause } = draft;
  if (cause === undefined || source.kind !== 'job') return undefined;
  return draft.recordText(stampOf(cause, source.type, source.src, source.content, data));
}

/** Cancels a child whose state was left. What it sent before still arrives; nothing after does. */
export function cancelChild(draft: Draft, path: string): void {
  const child = draft.state.children?.get(path);
  if (!child) return;
  if (child.chart) {
    for (const effect of cancelSession(child.chart.machine, child.chart.session, draft)) {
      if (effect.kind === 'close-request') cancelJobOfRequest(draft, effect.correlationId);
      noteEffect(draft, child.chart, effect);
    }
    draft.endMacrostep([]);
  }
  stopChild(draft, child);
  draft.state.children!.delete(path);
}

/** An invoked chart reached a top-level final state. */
export function finishChild(draft: Draft, path: string, payload: string | undefined): void {
  const child = draft.state.children!.get(path)!;
  const done = {
    name: `done.invoke.${child.invokeId}`,
    payload,
    invokeId: child.invokeId,
    platform: true,
  } as const;
  const news = supervise(draft, child, done);
  if (news) sendInTree(draft, path, child.parent, news);
}

/** Ends a child's present run, with its own children, its timers and the messages that wait for it. */
export function stopChild(draft: Draft, child: Child): void {
  const { path } = child;
  if (child.chart && invokesAny(child.chart.machine.chart)) {
    for (const other of Array.from(draft.state.children!.values())) {
      if (other.parent === path) cancelChild(draft, other.path);
    }
  }
  draft.cancelOfChild(
    path,
    (item) => ('path' in item.action && item.action.path === path) || (item.delayed && item.owner === path),
  );
  if (child.source.kind === 'job' && child.run) endJob(draft, child.run);
  child.run = undefined;
  child.chart = undefined;
}

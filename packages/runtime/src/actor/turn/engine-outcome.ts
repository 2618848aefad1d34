import {
  type Change,
  type Chart,
  type EngineState,
  type Machine,
  type OutcomeStep,
  type Session,
  applyChange,
  encodeValue,
  moveSession,
  restoreSession,
  statesOf,
} from '@vertep/core';
import { jobTypeOf, machineOf } from '../state/chart-version.js';
import { type Child, type ChildSource, childPath } from '../state/child.js';
import { invokeAt } from '../state/invokes.js';
import { type RunningChart, addressAt, chartAt } from '../state/state.js';
import { cancelChild, runChild } from './children.js';
import type { Draft, TakenTransition } from './draft.js';
import { leaveWork } from './engine-work.js';
import { finishActor } from './macrostep.js';
import { payloadOf } from './sends.js';

type Step<Kind> = Extract<OutcomeStep, { 0: Kind }>;

/**
 * Does to an actor what its engine decided. The outcome of a start begins with the root chart's states.
 * @param work In a live turn, what the engine has left for after the commit.
 */
export function applyOutcome(
  draft: Draft,
  kept: EngineState,
  outcome: readonly OutcomeStep[],
  work: string | undefined,
): void {
  const { state } = draft;
  if (!state.session) {
    const [, ...ids] = outcome[0] as Step<'states'>;
    state.session = { ...newSession(state.version.machine, state.address, ids, false), engine: kept };
  }
  let chart = chartAt(state, '')!;
  for (const step of outcome) {
    if (typeof step === 'number')
      draft.trace?.({ ...transitionsOf(chart.machine.chart)[step]!, ...(chart.path && { invoked: true }) });
    else if (step[0].length === 1) applyChange(chart.session.data, step as Change);
    else if (step[0] === 'work') leaveWork(draft, step[1], work);
    else if (step[0] !== 'at') applyStep(draft, kept, chart, step);
    else if ((chart = chartAt(state, step[1])!).path) (draft.touched ??= []).push(chart);
  }
}

function applyStep(
  draft: Draft,
  kept: EngineState,
  chart: RunningChart,
  step: Exclude<OutcomeStep, number>,
): void {
  const { path, machine, session } = chart;
  switch (step[0]) {
    case 'states':
      return moveSession(machine, session, step.slice(1));
    case 'history':
      session.history = new Map(step.slice(1) as [string, string[]][]);
      return;
    case 'chart':
      return startChild(draft, chart, step);
    case 'job':
      return startJob(draft, chart, step);
    case 'stop':
      return cancelChild(draft, childPath(path, step[1]));
    case 'timer': {
      const [, name, data, delayMs, sendId] = step;
      const message = { name, payload: payloadOf(data), sendId };
      return draft.setTimer(draft.time + delayMs, path, { kind: 'deliver', path }, message);
    }
    case 'cancel':
      return draft.cancelTimers(path, 'send', step[1]);
    case 'memo': {
      const [, key, ...changes] = step;
      const memo = kept.memos.get(key) ?? {};
      kept.memos.set(key, memo);
      for (const change of changes) applyChange(memo, change);
      return;
    }
    case 'forget':
      return void kept.memos.delete(step[1]);
    case 'done':
      session.status = 'done';
      kept.output = step[1];
      return finishActor(draft);
  }
}

function startChild(draft: Draft, parent: RunningChart, step: Step<'chart'>): void {
  const child = addChild(draft, parent, step, { kind: 'inline' });
  const { path, stateId, index } = child;
  const machine = machineOf(invokeAt(parent.machine.chart, stateId, index)!.chart!);
  child.run = draft.nextId('invoke');
  child.chart = { path, machine, session: newSession(machine, addressAt(draft.state, path), step[4], true) };
}

/** Its input names the version, so that the engine which asked for the job runs it, if that is at hand. */
function startJob(draft: Draft, parent: RunningChart, step: Step<'job'>): void {
  const { address, version } = draft.state;
  const type = jobTypeOf(address.slice(0, address.lastIndexOf('/')), step[4]);
  const content = encodeValue({ version: version.iri, input: step[5] });
  runChild(draft, addChild(draft, parent, step, { kind: 'job', type, src: undefined, content }));
}

function addChild(
  draft: Draft,
  parent: RunningChart,
  [, invokeId, stateId, index]: Step<'chart' | 'job'>,
  source: ChildSource,
): Child {
  const child: Child = {
    path: childPath(parent.path, invokeId),
    parent: parent.path,
    invokeId,
    stateId,
    index,
    source,
    data: '{}',
    policy: undefined,
    startedAt: draft.position,
    run: undefined,
    key: undefined,
    items: 0,
    restartTimesMs: [],
    chart: undefined,
  };
  (draft.state.children ??= new Map()).set(child.path, child);
  return child;
}

function newSession(machine: Machine, sessionId: string, states: string[], invoked: boolean): Session {
  const nothing = { history: [], data: {}, bound: [], invocations: [], requests: [], invokeCount: 0 };
  return restoreSession(machine, { ...nothing, sessionId, status: 'running', invoked, states });
}

const transitions = new WeakMap<Chart, TakenTransition[]>();

/** A chart's transitions, in document order. */
function transitionsOf(chart: Chart): TakenTransition[] {
  let all = transitions.get(chart);
  if (!all) {
    all = Array.from(statesOf(chart)).flatMap((state) =>
      state.transitions.map(({ targets, events }, index) => ({ source: state.id, targets, events, index })),
    );
    transitions.set(chart, all);
  }
  return all;
}

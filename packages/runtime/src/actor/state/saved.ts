import {
  type Machine,
  type Session,
  ValueError,
  VertepError,
  copyData,
  readExactly,
  restoreSession,
  saveSession,
  writeExactly,
} from '@vertep/core';
import { valueNamesOf } from '@vertep/ecmascript';
import { Agenda } from './agenda.js';
import type { ChartSource } from './chart-version.js';
import type { Child } from './child.js';
import { machineOfChild } from './invokes.js';
import type { SavedActor, SavedChart } from './saved-actor.js';
import { isFormat1, readFormat1 } from './saved-format-1.js';
import {
  type ActorRecord,
  type SavedRecord,
  chartOfRecord,
  childOfRecord,
  inheritanceOfRecord,
  itemOfRecord,
  recordOfChart,
  recordOfChild,
  recordOfInheritance,
  recordOfItem,
} from './saved-records.js';
import { type ActorState, DEFAULT_SURROUNDINGS, type RunningChart, chartAt } from './state.js';
import { STEP_LENGTH, finish } from './steps.js';

export type { SavedActor } from './saved-actor.js';

/** @throws ValueError if a variable holds something that cannot be kept exactly, such as a closure. */
export function saveActor(state: ActorState): string {
  return Array.from(linesOfActor(state)).join('\n');
}

/** The lines of `saveActor`, each made when it is taken. */
export function* linesOfActor(state: ActorState): Generator<string, void> {
  yield JSON.stringify(recordOfActor(state));
  yield* linesOfChart(chartAt(state, '')!);
  for (const child of state.children?.values() ?? []) {
    yield JSON.stringify(recordOfChild(child));
    if (child.chart) yield* linesOfChart(child.chart);
  }
  for (const item of state.agenda ?? []) yield JSON.stringify(recordOfItem(item));
}

function recordOfActor(state: ActorState): ActorRecord {
  const { version, time, rules, surroundings, paused, terminated, inherited } = state;
  return {
    record: 'actor',
    format: 2,
    version: version.iri,
    time,
    rules: rules.number,
    surroundings: surroundings === DEFAULT_SURROUNDINGS ? undefined : surroundings,
    stopped: terminated ? 'terminated' : paused ? 'paused' : undefined,
    inherited: inherited && recordOfInheritance(inherited),
  };
}

function* linesOfChart({ path, machine, session }: RunningChart): Generator<string, void> {
  yield JSON.stringify(recordOfChart(saveSession(machine, session)));
  try {
    yield* writeExactly(session.data, valueNamesOf(machine));
  } catch (cause) {
    if (!path || !(cause instanceof ValueError)) throw cause;
    throw new ValueError('unsupported-value', `In ${path}: ${cause.message}`, cause.path, { cause });
  }
}

/** An actor as `parseSaved` would give it, even one that cannot be stored. It shares no variable or list with it. */
export function copyActor(state: ActorState): SavedActor {
  const copyChart = ({ machine, session }: RunningChart): SavedChart => ({
    ...saveSession(machine, session),
    data: copyData(session.data),
  });
  const children = Array.from(state.children?.values() ?? [], ({ chart, ...child }) => ({
    ...child,
    restartTimesMs: [...child.restartTimesMs],
    session: chart && copyChart(chart),
  }));
  const agenda = state.agenda?.toArray().map((item) => ({ ...item })) ?? [];
  return savedOfRecord(recordOfActor(state), { session: copyChart(chartAt(state, '')!), children, agenda });
}

function savedOfRecord(
  stored: ActorRecord,
  parts: Pick<SavedActor, 'session' | 'children' | 'agenda'>,
): SavedActor {
  const { record: _, surroundings, ...fields } = stored;
  return { ...fields, surroundings, ...parts };
}

/** Reads a saved actor of any format. */
export function parseSaved(text: string): SavedActor {
  return isFormat1(text) ? readFormat1(text) : finish(parseLines(text.split('\n')));
}

/** The inverse of `linesOfActor`, but for the variables, which `restoreActor` reads. */
export function* parseLines([first, ...lines]: readonly string[]): Generator<void, SavedActor> {
  const actor = JSON.parse(first!) as ActorRecord;
  if (actor.format !== 2) throw fromLaterVersion();
  const root: { session?: SavedChart } = {};
  const children: SavedActor['children'] = [];
  const agenda: SavedActor['agenda'] = [];
  let variables: string[] = [];
  let length = 0;
  for (const line of lines) {
    if (line.startsWith('[')) {
      variables.push(line);
      continue;
    }
    const next = JSON.parse(line) as SavedRecord;
    if (next.record === 'chart') (children.at(-1) ?? root).session = chartOfRecord(next, (variables = []));
    else if (next.record === 'child') children.push({ ...childOfRecord(next), session: undefined });
    else if (next.record === 'agenda') agenda.push(itemOfRecord(next));
    else throw fromLaterVersion();
    if ((length += line.length) < STEP_LENGTH) continue;
    length = 0;
    yield;
  }
  return savedOfRecord(actor, { session: root.session!, children, agenda });
}

function fromLaterVersion(): VertepError {
  return new VertepError(
    'newer-format',
    'A later version of Vertep saved this actor. Upgrade Vertep to read it.',
  );
}

/** The chart versions that `restoreActor` will ask for. */
export function versionsIn(saved: SavedActor): string[] {
  return [
    saved.version,
    ...saved.children.flatMap(({ source }) => (source.kind === 'version' ? source.version : [])),
  ];
}

/** Gives a state the saved charts, agenda and status in place of its own. */
export function restoreActor(state: ActorState, saved: SavedActor, charts: ChartSource): void {
  finish(restoreInSteps(state, saved, charts));
}

/** `restoreActor`, with a pause after about each line of variables. */
export function* restoreInSteps(
  state: ActorState,
  saved: SavedActor,
  charts: ChartSource,
): Generator<void, void> {
  state.version = charts.version(saved.version);
  state.session = yield* restoreChart(state.version.machine, saved.session);
  state.paused = saved.stopped === 'paused';
  state.terminated = saved.stopped === 'terminated';
  state.inherited = saved.inherited && inheritanceOfRecord(saved.inherited);
  state.children = undefined;
  for (const { session, ...rest } of saved.children) {
    const child: Child = { ...rest, chart: undefined };
    const machine = session && machineOfChild(child, chartAt(state, child.parent)!.machine.chart, charts);
    if (machine) child.chart = { path: child.path, machine, session: yield* restoreChart(machine, session) };
    (state.children ??= new Map()).set(child.path, child);
  }
  state.agenda = undefined;
  for (const item of saved.agenda) (state.agenda ??= new Agenda()).add(item);
}

function* restoreChart(machine: Machine, saved: SavedChart): Generator<void, Session> {
  const data = Array.isArray(saved.data) ? yield* readExactly(saved.data, valueNamesOf(machine)) : saved.data;
  return restoreSession(machine, { ...saved, data });
}

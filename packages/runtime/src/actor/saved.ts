import { type SavedSession, decodeValue, encodeValue, restoreSession, saveSession } from '@vertep/core';
import { type Child, machineOfChild } from '../invocation/child.js';
import { Agenda, type AgendaItem } from '../timers/agenda.js';
import type { ChartSource } from './draft.js';
import { type ActorState, DEFAULT_SURROUNDINGS, type Surroundings, chartAt } from './state.js';

/** An actor as data, for snapshots, migrations and forks. */
export interface SavedActor {
  version: string;
  time: number;
  session: SavedSession;
  children: (Omit<Child, 'chart'> & { session: SavedSession | undefined })[];
  agenda: AgendaItem[];
  surroundings: Surroundings | undefined;
}

/** @throws ValueError if the data holds something that cannot be encoded, such as a closure. */
export function saveActor(state: ActorState): string {
  const saved: SavedActor = {
    version: state.version.iri,
    time: state.time,
    session: saveSession(state.version.machine, state.session!),
    children: Array.from(state.children?.values() ?? [], ({ chart, ...child }) => ({
      ...child,
      session: chart && saveSession(chart.machine, chart.session),
    })),
    agenda: state.agenda?.toArray() ?? [],
    surroundings: state.surroundings === DEFAULT_SURROUNDINGS ? undefined : state.surroundings,
  };
  return encodeValue(saved);
}

export function parseSaved(text: string): SavedActor {
  return decodeValue(text) as SavedActor;
}

/** The chart versions that `restoreActor` will ask for. */
export function versionsIn(saved: SavedActor): string[] {
  return [
    saved.version,
    ...saved.children.flatMap(({ source }) => (source.kind === 'version' ? source.version : [])),
  ];
}

/** Gives a state the saved charts and agenda in place of its own. */
export function restoreActor(state: ActorState, saved: SavedActor, charts: ChartSource): void {
  state.version = charts.version(saved.version);
  state.session = restoreSession(state.version.machine, saved.session);
  state.children = undefined;
  for (const { session, ...rest } of saved.children) {
    const child: Child = { ...rest, chart: undefined };
    const machine = session && machineOfChild(child, chartAt(state, child.parent)!.machine.chart, charts);
    if (machine) child.chart = { path: child.path, machine, session: restoreSession(machine, session) };
    (state.children ??= new Map()).set(child.path, child);
  }
  state.agenda = undefined;
  for (const item of saved.agenda) (state.agenda ??= new Agenda()).add(item);
}

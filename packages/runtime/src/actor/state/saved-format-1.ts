import { decodeValue } from '@vertep/core';
import type { SavedActor, SavedChart } from './saved-actor.js';
import { type AgendaRecord, type ChildRecord, childOfRecord, itemOfRecord } from './saved-records.js';
import type { Surroundings } from './state.js';

/** Format 1 is one encoded value. It leaves out the functions that top-level scripts declare. */
interface Format1 {
  version: string;
  time: number;
  session: SavedChart;
  children: (ChildRecord & { session: SavedChart | undefined })[];
  agenda: AgendaRecord[];
  surroundings: Surroundings | undefined;
}

export function isFormat1(text: string): boolean {
  return text.startsWith('{"version":');
}

export function readFormat1(text: string): SavedActor {
  const { version, time, session, children, agenda, surroundings } = decodeValue(text) as Format1;
  return {
    format: 1,
    version,
    time,
    session,
    children: children.map((child) => ({ ...childOfRecord(child), session: child.session })),
    agenda: agenda.map(itemOfRecord),
    surroundings,
    rules: 1,
  };
}

import type { SavedSession } from '@vertep/core';
import type { AgendaItem } from './agenda.js';
import type { Child } from './child.js';
import type { InheritanceRecord } from './saved-records.js';
import type { Surroundings } from './state.js';

/** A session whose variables may still be lines of `writeExactly`, since only its chart can read them. */
export interface SavedChart extends Omit<SavedSession, 'data'> {
  data: Record<string, unknown> | string[];
}

/** An invoked actor, with its session if it runs a chart. */
export interface SavedChild extends Omit<Child, 'chart'> {
  session: SavedChart | undefined;
}

/** What a snapshot, a migration or a fork holds, once it has been read. This shape is not stored. */
export interface SavedActor {
  /** The store format that it was read from. */
  format: 1 | 2;
  version: string;
  time: number;
  session: SavedChart;
  children: SavedChild[];
  agenda: AgendaItem[];
  /** Absent if they are the default ones. */
  surroundings: Surroundings | undefined;
  rules: number;
  stopped?: 'paused' | 'terminated' | undefined;
  inherited?: InheritanceRecord | undefined;
}

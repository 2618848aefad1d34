import type { Entry } from '@vertep/store';
import type { Surroundings } from './state.js';

/** What a function or stream actor reports. */
export interface JobReport {
  path: string;
  /** The `Child.run` that reports. */
  run: string;
  outcome: 'item' | 'done' | 'failed';
}

/** What replay needs beyond an entry's input. It is stored as JSON. */
export interface EntryDetail {
  /** Set when they differ from those of the entry before. */
  surroundings?: Surroundings;
  /** The encoded data of a `spawn`. */
  data?: string;
  job?: JobReport;
  /** The input failed every attempt. The entry only takes it off the agenda, or ends its job. */
  failed?: string;
  /** What each `srcexpr` gave, in order. */
  loaded?: ({ version: string } | { error: string })[];
  /** The IRI of the migration, and the saved actor before it. */
  migration?: string;
  before?: string;
  /** The states that stay active through a migration, as `StateChange.kept`. */
  kept?: [id: string, formerId: string][];
  /** Where a fork came from. */
  source?: { actor: string; position: number };
  /** The saved actor after a migration or a fork. */
  after?: string;
}

export function detailOf(entry: Entry): EntryDetail | undefined {
  return entry.detail === undefined ? undefined : (JSON.parse(entry.detail) as EntryDetail);
}

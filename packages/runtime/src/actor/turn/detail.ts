import type { Entry } from '@vertep/store';
import type { Difference } from '../../common/difference.js';
import type { TurnError } from '../../common/turn-error.js';
import type { Surroundings } from '../state/state.js';
import type { JobReport } from '../state/job.js';

/** What replay needs beyond an entry's input. It is stored as JSON. */
export interface EntryDetail {
  /** Set when they differ from those of the entry before. */
  surroundings?: Surroundings;
  /** The number of the entry's rules, if it differs from that of the entry before. Before entry 1 it is 1. */
  rules?: number;
  /** The text of the entry's `Recording`. */
  values?: string;
  /** The encoded data of a `spawn`. */
  data?: string;
  job?: JobReport;
  /** The input failed every attempt. The entry only takes it off the agenda, or ends its job. */
  failed?: string;
  /** The errors that the charts' code raised. */
  errors?: TurnError[];
  /** The error for which the input's turn was rolled back. No chart gets the input in this entry. */
  rolledBack?: string;
  /** What each `srcexpr` gave, in order. */
  loaded?: ({ version: string } | { error: string })[];
  /** The IRI of the migration, and the saved actor before it. */
  migration?: string;
  before?: string;
  /** The states that stay active through a migration, as `StateChange.kept`. */
  kept?: [id: string, formerId: string][];
  /** Where a fork came from. */
  source?: { actor: string; position: number };
  /** Why an operator paused, resumed, terminated or rewound the actor. */
  reason?: string;
  /** The position that a rewind went back to. */
  rewoundTo?: number;
  /** The jobs that a rewind ended. */
  endedJobs?: { id: string; handle: string | null }[];
  /** By index, the ids of the sends that went out under the id that they had before a fork or a rewind. */
  keptIds?: Record<number, string>;
  /** The saved actor after a migration, a fork, a rewind or a repair. */
  after?: string;
  /** What a repair found. */
  differences?: Difference[];
}

export function detailOf(entry: Entry): EntryDetail | undefined {
  return entry.detail === undefined ? undefined : (JSON.parse(entry.detail) as EntryDetail);
}

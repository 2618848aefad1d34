import type { StoredSubscription } from '@vertep/store';

/** What the runtime keeps with a subscription's cursor. */
export interface Note {
  /** The node that runs it, and until when no other may. */
  lease?: { node: string; untilMs: number } | undefined;
  /** Set while its present batch fails. */
  failure?: Failure | undefined;
}

/** The last of the failures in a row. */
export interface Failure {
  message: string;
  name: string;
  time: number;
  attempts: number;
  nextAttemptAt: number;
}

export function noteOf({ note }: StoredSubscription): Note {
  return note === '' ? {} : (JSON.parse(note) as Note);
}

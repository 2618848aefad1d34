import type { Task } from '@vertep/store';
import type { Envelope } from './envelope.js';

/** A send in an outbox. */
export interface Unsent extends Envelope {
  /** The message id, less `<sender>/entry/`. */
  id: string;
  /** The Event I/O Processor, unless it is the SCXML one. */
  type?: string | undefined;
  /** The invoked chart that sent it, as `chartAt` takes it. */
  from?: string | undefined;
  /** Set if it goes to the sender's own location on another processor. */
  toSelf?: true | undefined;
  sentAtMs: number;
}

export function unsentTask(unsent: Unsent): Task {
  return { kind: 'send', id: unsent.id, dueAtMs: unsent.sentAtMs, body: JSON.stringify(unsent) };
}

export function unsentOf(task: Task): Unsent {
  return JSON.parse(task.body) as Unsent;
}

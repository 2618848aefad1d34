import type { Entry, Message } from './entry.js';
import type { JobWrite } from './job-store.js';
import type { ActorStatus } from './status.js';

/** A store refuses a write whose epoch is below the highest it has seen for the scope. */
export interface FencingToken {
  scope: string;
  epoch: number;
}

/** A value that the current-state graph shows. A string is as `storedText` gives it. */
export type Scalar = number | bigint | boolean | string | Date;

/** How one entry changes the current-state graph. */
export interface StateChange {
  /** On the first entry. */
  identity?: { chartType: string; key: string } | undefined;
  /** Set when the version changes, the first entry included. All states are then left before `entered`. */
  version?: string | undefined;
  status?: ActorStatus | undefined;
  /** State ids, under the entry's version. No id is in both lists. */
  entered: readonly string[];
  exited: readonly string[];
  /** With `version`: the entered states that were active before, and so keep the time at which they were entered. */
  kept?: readonly (readonly [id: string, formerId: string])[] | undefined;
  /** The variables that changed. Null means that the graph no longer shows one. */
  variables: readonly (readonly [name: string, value: Scalar | null])[];
  /** Set if an object, a cut string or a null may have changed too, which only replay can tell. No digest covers it. */
  isPartial?: true | undefined;
}

/** A row of the wake index: something that an actor has yet to do. */
export interface Task {
  /** A timer, an unsent message, other work such as a running invocation, or stored mail. */
  kind: 'timer' | 'send' | 'work' | 'mail';
  /** Unique for the actor and the kind. For mail, the message id. */
  id: string;
  /** When the actor should wake for it. Null means never, as for deferred mail. */
  dueAtMs: number | null;
  /** JSON. For mail, a `StoredMail`; otherwise only the runtime reads it. */
  body: string;
}

/** The body of a `mail` task. */
export interface StoredMail {
  message: Message;
  arrivedAtMs: number;
}

/** A message that an actor could not handle, or could not deliver. */
export interface StoredDeadLetter {
  message: Message;
  reason: string;
  /** More about the reason, for people. */
  detail?: string | undefined;
  /** Set if the actor was the sender: where the message should have gone. */
  to?: string | undefined;
  time: number;
}

/** An actor's state after one entry. The runtime checks the body against damage. */
export interface Snapshot {
  position: number;
  body: string;
}

/** All that one commit does to one actor. It happens whole or not at all. */
export interface ActorWrite {
  actor: string;
  /** The write happens only if the last entry is here (0 for none). Absent only in a write with no entries. */
  expected?: number | undefined;
  /** The write happens only if the address has been erased for reuse so many times. Absent, that is not checked. */
  generation?: number | undefined;
  /**
   * The write happens only if this is still the actor's `letterCount`. A dead letter may come with no entry, so `expected`
   * alone would let another writer apply the same message. Absent, that is not checked.
   */
  letterCount?: number | undefined;
  fencing?: FencingToken | undefined;
  entries?: readonly Entry[] | undefined;
  /** The state change of each entry, by the same index. */
  changes?: readonly (StateChange | undefined)[] | undefined;
  /** Putting a task that exists changes only its `dueAtMs`; it keeps its body and its place in the order. */
  putTasks?: readonly Task[] | undefined;
  /** Applied after `putTasks`. A task that does not exist is passed over. */
  removeTasks?: readonly Pick<Task, 'kind' | 'id'>[] | undefined;
  /** Applied in this order. */
  jobs?: readonly JobWrite[] | undefined;
  /** A message id that is already a dead letter, retired or not, is passed over. */
  deadLetters?: readonly StoredDeadLetter[] | undefined;
  /** Message ids. A retired letter is no longer listed, but its id stays known. */
  retireDeadLetters?: readonly string[] | undefined;
  /** The store keeps an actor's two newest snapshots. */
  snapshot?: Snapshot | undefined;
}

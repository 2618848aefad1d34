import { encodeSegment } from '../../common/address.js';
import type { RunningChart } from './state.js';

/** What an `<invoke>` runs. */
export type ChildSource =
  /** The chart inside the `<invoke>` at this place in the parent. */
  | { kind: 'inline' }
  | { kind: 'version'; version: string }
  | { kind: 'scxml'; text: string }
  /** A function or stream actor. `content` is encoded, and `timeoutMs` is set if it was computed. */
  | { kind: 'job'; type: string; src: string | undefined; content: string | undefined; timeoutMs?: number };

/** The `vt:restart` attributes of an `<invoke>`. */
export interface RestartPolicy {
  when: 'on-failure' | 'always';
  limit: number;
  windowMs: number;
  backoffMs: number;
}

/** An invoked actor. But for `chart`, it is plain data. */
export interface Child {
  /** Its address relative to the root actor's: `invoke/<id>`, once for each level. */
  path: string;
  parent: string;
  invokeId: string;
  stateId: string;
  index: number;
  source: ChildSource;
  /** The encoded values of `namelist` and `<param>`. */
  data: string;
  policy: RestartPolicy | undefined;
  /** The position of the entry that last started it. */
  startedAt: number;
  /** The relative id of the present run. Absent while it waits for a restart, or has ended. */
  run: string | undefined;
  /** A job's idempotency key. It outlasts a restart after a failure, as does `items`. */
  key: string | undefined;
  /** How many items of a stream are journaled. */
  items: number;
  /** Set once a stream has begun again. What earlier claims of that run's job gave no longer counts. */
  beganAgain?: { run: string; claim: number } | undefined;
  restartTimesMs: number[];
  chart: RunningChart | undefined;
}

export function childPath(parent: string, invokeId: string): string {
  return `${parent ? `${parent}/` : ''}invoke/${encodeSegment(invokeId)}`;
}

import type { Task } from '../engine/engine.js';
import type { PackedResult, PackedTerm } from './packing.js';

/** The subject, predicate, object and graph of a pattern. */
export type PackedPattern = (PackedTerm | undefined)[];

/** Some quads of a scan, four terms each. */
export interface Page {
  terms: PackedTerm[];
  isLast: boolean;
}

/** To a query thread. A scan without a page has failed, and the task is to be given up. */
export type ToThread = { kind: 'task'; task: Task } | { kind: 'page'; scan: number; page: Page | undefined };

/** From a query thread: how a task ended. */
export type Ending =
  | { kind: 'value'; value: unknown }
  | { kind: 'result'; result: PackedResult }
  | { kind: 'refusal'; code: string; message: string };

/** From a query thread. */
export type FromThread =
  | { kind: 'ready' }
  | { kind: 'next'; scan: number; pattern: PackedPattern }
  | { kind: 'stop'; scan: number }
  | Ending;

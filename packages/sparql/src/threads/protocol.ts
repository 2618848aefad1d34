import type { Task } from '../engine/engine.js';
import type { PackedQuads, PackedResult, PackedTerm } from './packing.js';

/** A pattern, with its subject, predicate, object and graph in `terms`. */
export interface PackedPattern {
  terms: (PackedTerm | undefined)[];
  subjects: readonly string[] | undefined;
}

/** Some quads of a scan. */
export interface Page extends PackedQuads {
  isLast: boolean;
  /** On the last page, what the source's `warningFor` gave. */
  warning?: string | undefined;
}

/** To a query thread. A scan without a page has failed, and the task is to be given up. */
export type ToThread = { kind: 'task'; task: Task } | { kind: 'page'; scan: number; page: Page | undefined };

/** From a query thread: how a task ended. */
export type Ending =
  | { kind: 'value'; value: unknown }
  | { kind: 'result'; result: PackedResult }
  | {
      kind: 'refusal';
      code: string;
      message: string;
      line?: number | undefined;
      column?: number | undefined;
    };

/** From a query thread. Only the first `next` of a scan has its pattern. */
export type FromThread =
  | { kind: 'ready' }
  | { kind: 'next'; scan: number; pattern: PackedPattern | undefined }
  | { kind: 'stop'; scan: number }
  | Ending;

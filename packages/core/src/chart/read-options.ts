import type { Datamodel } from '../datamodel/datamodel.js';
import type { Limits } from '../limits.js';
import type { ReadResult } from './diagnostic.js';

/** What every chart reader accepts. */
export interface ReadOptions {
  /** The name that diagnostics give for the text. */
  file?: string;
  limits?: Partial<Limits>;
  /** Parses the chart's code, so that a syntax error is a warning at load. */
  datamodel?: Datamodel;
  /**
   * The text of the file that a `<data>` or `<script>` names. It throws a `VertepError` to refuse; with the
   * code `source-not-found`, a `<data>` keeps its `src`, as the Recommendation makes that a run-time error.
   */
  readSource?(src: string): string;
  /**
   * The chart that an `<invoke src>` names. It throws a `VertepError` to refuse; with the code
   * `source-not-found` (a warning) or `source-deferred` (a cycle, or no file), the `<invoke>` keeps its `src`.
   */
  readChart?(src: string): ReadResult;
}

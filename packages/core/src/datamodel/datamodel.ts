import type { Chart } from '../chart/model.js';

/** The value of `_event`. */
export interface SystemEvent {
  name: string;
  type: 'platform' | 'internal' | 'external';
  sendid: string | undefined;
  origin: string | undefined;
  origintype: string | undefined;
  invokeid: string | undefined;
  data: unknown;
  /** The request that this event asks or answers. */
  correlationid: string | undefined;
  raw: string | undefined;
}

/** What compiled code sees of one session during one macrostep. */
export interface Scope {
  /** The session's variables, on an object without a prototype. */
  data: Record<string, unknown>;
  event: SystemEvent | undefined;
  sessionId: string;
  name: string | undefined;
  /** The value of `_ioprocessors`. */
  ioProcessors(): Record<string, { location: string }>;
  isIn(stateId: string): boolean;
  /** What `Date` reads. */
  time: number;
  /** What seeds `Math.random`. */
  seed: string;
  /** The datamodel's generator for this macrostep. The step clears it when a macrostep begins. */
  random: (() => number) | undefined;
  /** Loop turns and calls left. Once it is below zero, compiled code throws a `LimitError`. */
  budget: number;
}

/**
 * Compiles the code of one chart. No method throws for bad source: what it returns throws when it is run.
 * The step turns whatever compiled code throws into `error.execution`, but for a spent budget.
 */
export interface ChartCode {
  expression(source: string): (scope: Scope) => unknown;
  condition(source: string): (scope: Scope) => boolean;
  /** Assigns to a location that exists. */
  location(source: string): (scope: Scope, value: unknown) => void;
  /** Assigns to a variable, and declares it if need be, as `<data>` and `<foreach>` do. */
  variable(name: string): (scope: Scope, value: unknown) => void;
  script(source: string): (scope: Scope) => void;
  /** The value of inline text: JSON, else XML, else the text with its spaces normalised. */
  content(text: string): () => unknown;
  /** Runs the chart's top-level scripts. */
  initialize(scope: Scope): void;
  /** The data that a snapshot keeps: all but the functions that top-level scripts declare. */
  saveData(data: Record<string, unknown>): Record<string, unknown>;
  /** The inverse of `saveData`. */
  restoreData(saved: Record<string, unknown>): Record<string, unknown>;
}

/** A language for the expressions in a chart. */
export interface Datamodel {
  name: Chart['datamodel'];
  forChart(chart: Chart): ChartCode;
  /** Why a piece of source does not parse, or undefined if it does. */
  syntaxError(kind: 'expression' | 'location' | 'script', source: string): string | undefined;
}

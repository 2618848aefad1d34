import type { Chart } from '../chart/model.js';
import type { Rules } from '../rules.js';
import type { Engine } from './engine.js';
import type { Recording } from './recording.js';

/** Runs a user's function, and gives what the entry records of it, as encoded text without shared references. */
export type ChartFunction = (scope: Scope) => string;

/** Finds a typed chart's function by its reference. */
export interface ChartFunctions {
  get(reference: string): ChartFunction | undefined;
  /** All the code of a chart that has an `engine`. */
  readonly engine?: Engine;
}

/** Takes what a turn writes, piece by piece, for the digest of its entry. */
export interface WriteSink {
  text(value: string): void;
  number(value: number): void;
}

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
  /** The party that a transport has proved to be the sender. Other events lack the field. */
  verifiedsender?: string;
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
  rules: Rules;
  /** Absent where nothing is journaled, as in a pure `step`. Values are then only computed. */
  recording: Recording | undefined;
  /** The functions of a typed chart. Where it is absent, they are those that the chart was made with. */
  functions?: ChartFunctions | undefined;
  /** Absent where no digest is wanted. */
  writes: WriteSink | undefined;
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
  /** Runs the chart's top-level scripts. `given` has the values that its spawn or its parent gave. */
  initialize(scope: Scope, given?: Record<string, unknown>): void;
  /** Whether a param named `...` stands for all the fields of its value. */
  readonly spreadsFields?: boolean;
  /** The data that `saveSession` gives: all but the functions that top-level scripts declare. */
  saveData(data: Record<string, unknown>): Record<string, unknown>;
  /** The variables that the chart declares as constants. */
  readonly constants?: ReadonlySet<string>;
  /** The inverse of `saveData`. */
  restoreData(saved: Record<string, unknown>): Record<string, unknown>;
}

/** What a piece of source is for. */
export type SourceKind = 'expression' | 'location' | 'script';

/** The names in a piece of source that are neither its own locals nor built in. */
export interface FreeNames {
  /** Those that must exist when it runs. */
  needs: string[];
  /** Those that it declares or creates, or whose absence it tests for. */
  provides: string[];
}

/** What a datamodel knows of names, so that one that nothing declares is found at load. */
export interface NameCheck {
  /** The source must parse. */
  freeNames(kind: SourceKind, source: string): FreeNames;
  /** The names that every chart has. */
  builtIns(): Iterable<string>;
  /** What a chart does in place of a name that other hosts have, such as `console`. */
  adviceFor(name: string): string | undefined;
}

/** A language for the expressions in a chart. */
export interface Datamodel {
  name: Chart['datamodel'];
  forChart(chart: Chart): ChartCode;
  /** Why a piece of source does not parse, or undefined if it does. */
  syntaxError(kind: SourceKind, source: string): string | undefined;
  names?: NameCheck;
}

import type { Action, Content, Param, ScriptAction } from './actions.js';

/**
 * A statechart as plain JSON data. Every format reads to this one shape: lists are always present and in
 * document order, and an attribute that was not written is absent.
 */
export interface Chart {
  name?: string;
  /** With `functions`, which `setup` gives, code is the name of a function. */
  datamodel: 'null' | 'ecmascript' | 'functions';
  /** The library whose machine this chart describes. That library then decides what each event does. */
  engine?: string;
  binding: 'early' | 'late';
  /** Empty means the first state. */
  initial: string[];
  /** What happens to an event that enables no transition (`vt:unhandled`). */
  unhandled?: 'discard' | 'dead-letter' | 'error';
  /** What becomes of a turn whose error no transition takes (`vt:errors`); `rollback`, by default. */
  errors?: 'rollback' | 'continue';
  data: DataDeclaration[];
  scripts: ScriptAction[];
  states: StateNode[];
}

/** A `<state>`, `<parallel>`, `<final>` or `<history>`. */
export interface StateNode {
  kind: 'state' | 'parallel' | 'final' | 'history';
  /** Readers name a state that has no id after its place in the chart. */
  id: string;
  /** Only on history states. */
  depth?: 'shallow' | 'deep';
  /** The `initial` attribute or `<initial>` element. Absent means the first child. */
  initial?: { targets: string[]; actions: Action[] };
  /** Event descriptors that wait in the mailbox while this state is active (`vt:defer`). */
  defer: string[];
  data: DataDeclaration[];
  /** One block for each `<onentry>`. An error ends only its own block. */
  onEntry: Action[][];
  onExit: Action[][];
  /** On a history state, its default transition. */
  transitions: Transition[];
  invokes: Invoke[];
  requests: Request[];
  doneData?: { params: Param[]; content?: Content };
  states: StateNode[];
}

/** A `<transition>`. */
export interface Transition {
  /** Event descriptors. Empty means eventless. */
  events: string[];
  cond?: string;
  /** `vt:invoke`: only the event that ends this invocation enables it. It is an index into its state's `invokes`. */
  invoke?: number;
  targets: string[];
  type: 'external' | 'internal';
  actions: Action[];
}

/** A `<data>` element. The text of a `src` file is read into `content`, and `src` is then absent. */
export interface DataDeclaration {
  id: string;
  expr?: string;
  /** A source that could not be read at load. Binding it raises `error.execution`. */
  src?: string;
  /** Inline text, JSON or XML. */
  content?: string;
}

/** An `<invoke>`. An inline chart, or one that `src` named and the reader loaded, is in `chart`. */
export interface Invoke {
  type?: string;
  typeExpr?: string;
  src?: string;
  srcExpr?: string;
  id?: string;
  idLocation?: string;
  namelist: string[];
  autoforward: boolean;
  params: Param[];
  chart?: Chart;
  content?: Content;
  finalize?: Action[];
  /** `vt:restart`; never, by default. */
  restart?: 'never' | 'on-failure' | 'always';
  /** `vt:restart-limit`; 3, by default. */
  restartLimit?: number;
  /** `vt:restart-window`, a duration; 60s, by default. */
  restartWindow?: string;
  /** `vt:restart-backoff`, a duration; 100ms, by default. */
  restartBackoff?: string;
  /** How an invoked function is tried again before its failure reaches the chart. */
  retry?: InvokeRetry;
  /** `vt:timeout`, a duration: how long each attempt of an invoked function may take. */
  timeout?: string;
  timeoutExpr?: string;
}

/** The retry policy of an `<invoke>`. */
export interface InvokeRetry {
  /** `vt:max-attempts`, the first attempt included. */
  maxAttempts: number;
  /** `vt:backoff-ms`: the first wait, which doubles with each attempt. */
  backoffMs?: number;
  /** `vt:max-backoff-ms`: the longest wait. */
  maxBackoffMs?: number;
}

/** A `<vt:request>`: sent when its state is entered, and closed when the state is left. */
export interface Request {
  event?: string;
  eventExpr?: string;
  target?: string;
  targetExpr?: string;
  /** The Event I/O Processor, as on `<send>`. */
  type?: string;
  /** A duration. */
  timeout?: string;
  timeoutExpr?: string;
  /** The states to go to on `vt:reply`, on `error.timeout`, and on any other error. */
  reply?: string;
  onTimeout?: string;
  onError?: string;
  namelist: string[];
  params: Param[];
  content?: Content;
}

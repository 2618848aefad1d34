// The parts of XState 5 that this package relies on, many of which XState's own types leave out.

export type Fields = Record<string, unknown>;

export interface XEvent extends Fields {
  type: string;
}

export type XValue = string | { [key: string]: XValue };

/** What an action gets first. */
export interface XArgs {
  context: Fields;
  event: XEvent;
  self: unknown;
  system: unknown;
}

/** A custom action, or a built-in one, which has `resolve`. */
export interface XFunction {
  (args: XArgs, params: unknown): unknown;
  type?: string;
  resolve?: (
    scope: unknown,
    snapshot: unknown,
    args: XArgs,
    params: unknown,
    action: object,
    extra: unknown,
  ) => [snapshot: unknown, params?: unknown, actions?: XAction[]];
  /** Of `enqueueActions`. */
  collect?: (args: { check(guard: unknown): boolean }, params: unknown) => void;
  /** Of `spawnChild`. */
  src?: string | XLogic;
}

export type XAction = XFunction | string | { type: string };

/** An action whose turn has come. */
export interface XExecutable {
  type: string;
  info: XArgs;
  params: unknown;
  exec: XFunction | undefined;
}

export type XGuard =
  | string
  | { type: string }
  | ((() => boolean) & {
      check?: (snapshot: object, args: object, guard: { guards: XGuard[] }) => boolean;
      guards?: XGuard[];
      stateValue?: XValue;
    });

export interface XTransition {
  eventType: string;
  guard: XGuard | undefined;
  target: XNode[] | undefined;
  reenter: boolean;
  actions: XAction[];
  delay?: number | string;
}

export interface XNode {
  id: string;
  key: string;
  path: string[];
  order: number;
  type: 'atomic' | 'compound' | 'parallel' | 'final' | 'history';
  history: 'shallow' | 'deep' | false;
  parent: XNode | undefined;
  states: Record<string, XNode>;
  config: {
    target?: string | string[];
    after?: object;
    invoke?: { src: string | XLogic } | { src: string | XLogic }[];
  };
  /** These two end with one action for each key of `after`. */
  entry: XAction[];
  exit: XAction[];
  initial: XTransition;
  transitions: Map<string, XTransition[]>;
  always: XTransition[] | undefined;
  after: XTransition[];
  invoke: { id: string; src: string; input?: unknown }[];
}

export interface XSnapshot extends Fields {
  status: 'active' | 'done' | 'error' | 'stopped';
}

export interface XMachineSnapshot extends XSnapshot {
  machine: XMachine;
  value: XValue;
  context: Fields;
  children: Record<string, XActor | undefined>;
  historyValue: Record<string, XNode[]>;
  /** The active states. Their order is that in which parallel regions take an event. */
  _nodes: XNode[];
}

export interface XLogic {
  config?: unknown;
  start?: unknown;
  getInitialSnapshot(scope: XScope, input: unknown): XSnapshot;
  transition(snapshot: XSnapshot, event: XEvent, scope: XScope): XSnapshot;
  getPersistedSnapshot?(snapshot: XSnapshot): unknown;
  restoreSnapshot?(persisted: unknown, scope: XScope): XSnapshot;
}

export interface XMachine extends XLogic {
  id: string;
  root: XNode;
  idMap: Map<string, XNode>;
  config: { context?: Fields | ((args: Fields) => Fields) };
  implementations: {
    actions: Record<string, XAction>;
    actors: Record<string, XLogic>;
    guards: object;
    delays: object;
  };
  provide(implementations: object): XMachine;
  resolveState(state: Fields): XMachineSnapshot;
  /** Set on the copies that this package makes: `Prepared.name`. */
  preparedName?: string;
}

export interface XScope {
  self: XActor;
  actionExecutor: (action: XExecutable) => void;
  stopChild: (child: XActor) => void;
  logger: (...values: unknown[]) => void;
  emit: (event: XEvent) => void;
}

/** The `_processingStatus` of an actor that has started and has not stopped. */
export const RUNNING = 1;

export interface XActor {
  id: string;
  sessionId: string;
  src: string | XLogic;
  logic: XLogic;
  system: unknown;
  options: { input?: unknown; systemId?: string };
  _parent: XActor | undefined;
  _snapshot: XSnapshot;
  _syncSnapshot: boolean | undefined;
  _processingStatus: number;
  _actorScope: XScope;
  start(): unknown;
  subscribe(observer: unknown): unknown;
  _send(event: XEvent): void;
  _stop(): void;
  _stopProcedure(): void;
}

export type XActorClass = new (logic: XLogic, options: Fields) => XActor;

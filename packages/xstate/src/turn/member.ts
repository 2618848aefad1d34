import { type Fields, RUNNING, type XActor, type XMachineSnapshot } from '../machine/internals.js';
import type { JobKind } from '../machine/logic-kind.js';
import type { Source } from '../machine/prepare.js';
import type { TimerIds } from './timer-ids.js';

/** What is kept of an XState actor besides the states and data of its chart, under its session id. */
export interface Memo {
  /** On the root: how many numbers it has given out. */
  count?: number;
  parent?: string;
  id?: string;
  /** Its key in its parent's `children`, if it is there. */
  key?: string;
  src?: string;
  kind?: Source['kind'];
  systemId?: string;
  hasOnSnapshot?: true;
  isRunning?: true;
  /** The invoke id of its chart or its job, while that runs. */
  name?: string;
  /** Of a machine whose context is a function. */
  input?: unknown;
  /** Of any actor but a running machine. */
  snapshot?: unknown;
  /** Its active states, if XState has them in another order than the document's. */
  order?: number[];
  clashes?: Record<string, number>;
  /** The events for a callback that it is not yet known to have got, and how many came before them. */
  inbox?: Fields[];
  received?: number;
  /** Set if this is only the last inbox of a callback that has stopped. */
  isLeftOver?: true;
}

/** One XState actor of a durable actor's tree. */
export class Member {
  readonly actor: XActor;
  readonly parent: Member | undefined;
  readonly src: string;
  /** A job that has been started needs no more than its kind. */
  readonly source: Source | { kind: JobKind; name?: undefined };
  children: Set<Member> | undefined;
  /** These three are as the store has them. */
  key: string | undefined;
  name: string | undefined;
  path: string | undefined;
  /** The snapshot of a machine that the store has, with which the next one is compared. */
  recorded: XMachineSnapshot | undefined;
  /** How many fields the context has in the store. */
  fieldCount = 0;
  isMemoStale = true;
  isTouched = false;
  input: unknown;
  timers: TimerIds | undefined;
  inbox: Fields[] | undefined;
  received = 0;

  constructor(actor: XActor, parent: Member | undefined, src: string, source: Member['source']) {
    this.actor = actor;
    this.parent = parent;
    this.src = src;
    this.source = source;
    if (parent) (parent.children ??= new Set()).add(this);
  }

  /** XState lets some children outlive their parent. Here none does. */
  get isRunning(): boolean {
    const { _processingStatus, _snapshot } = this.actor;
    return _processingStatus === RUNNING && _snapshot.status === 'active' && (this.parent?.isRunning ?? true);
  }

  /** Its key in its parent's present `children`. `spawnChild` without an id puts it under `undefined`. */
  get presentKey(): string | undefined {
    const { children } = this.parent!.actor._snapshot as Partial<XMachineSnapshot>;
    const { actor } = this;
    return children?.[actor.id] === actor
      ? actor.id
      : children?.undefined === actor
        ? 'undefined'
        : undefined;
  }
}

import type { Observable } from 'rxjs';
import type { EventInput } from '../common/envelope.js';
import { type ActorRef, type EventsOfChart, actorRef } from './actor-ref.js';
import type { SpawnOptions } from './commands/spawn.js';
import type { Node } from './node.js';
import type { ActorView } from './reads/view.js';
import type { CountQuery, FindQuery } from './search/query.js';
import type { HostedFound, HostedQuery } from './search/typed-query.js';

/** What the compiler knows of a chart, if it came from `setup` or `defineChart`. */
type Known<Defined, Part extends string, Otherwise> = Defined extends { readonly '~types'?: infer Types }
  ? Types extends Record<Part, infer Value>
    ? Value
    : Otherwise
  : Otherwise;

type StateOf<Defined> = Known<Defined, 'states', string> extends infer Id extends string ? Id : never;
type DataOf<Defined> = Known<Defined, 'data', Record<string, unknown>>;

type WithPayloads<Payloads> = {
  [Name in keyof Payloads & string]: undefined extends Payloads[Name]
    ? Name | { name: Name; data?: Payloads[Name] }
    : { name: Name; data: Payloads[Name] };
}[keyof Payloads & string];

type EventOf<Defined> = Defined extends { readonly '~types'?: infer Types }
  ? Types extends { payloads: infer Payloads }
    ? WithPayloads<Payloads>
    : Types extends object
      ? EventsOfChart<Defined>
      : EventInput
  : EventInput;

type ReplyTo<Replies, Event> = (Event extends { name: infer Name } ? Name : Event) extends infer Name extends
  keyof Replies
  ? Replies[Name]
  : unknown;

/** An actor's state, with its chart's ids and data. While the status is `new`, `data` is still empty. */
export interface HostedView<Id extends string, Data, Output = unknown> extends Omit<ActorView, 'data'> {
  configuration: Id[];
  states: Id[];
  data: Data;
  output?: Output;
}

/** What an XState machine takes at its start, and gives at its end. */
interface Ends {
  input: unknown;
  output: unknown;
}

/** One actor of a hosted type. */
export interface HostedRef<
  Id extends string,
  Data,
  Event extends EventInput,
  Replies,
  Of extends Ends = Ends,
> extends Pick<ActorRef<Event>, 'address' | 'send'> {
  ask<const Asked extends Event>(
    event: Asked,
    options?: Parameters<Node['ask']>[2],
  ): Promise<ReplyTo<Replies, Asked>>;
  /** Starts the actor, with `data` in place of its own first values. It does nothing if the actor has entries. */
  spawn(
    options?: Omit<SpawnOptions, 'data' | 'input'> & {
      data?: Partial<Data> | undefined;
      input?: Of['input'];
    },
  ): Promise<void>;
  state(): Promise<HostedView<Id, Data, Of['output']>>;
  watch(options?: Parameters<ActorRef['watch']>[0]): Observable<HostedView<Id, Data, Of['output']>>;
}

/** The actors of one type. */
export interface HostedType<
  Id extends string,
  Data,
  Event extends EventInput,
  Replies,
  Of extends Ends = Ends,
> {
  readonly type: string;
  /** The version that new actors start on. */
  readonly version: string;
  get(key: string): HostedRef<Id, Data, Event, Replies, Of>;
  /** As `Node.find`, among the actors of this type. */
  find<const Name extends keyof Data & string = never>(
    query?: HostedQuery<Id, Data, Name>,
  ): Promise<HostedFound<Id, Data, Name>[]>;
  /** As `Node.count`, among the actors of this type. */
  count(query?: HostedQuery<Id, Data> & Pick<CountQuery, 'atMost'>): Promise<number>;
}

/** What `Node.host` gives for a chart. */
export type Hosted<Defined> = HostedType<
  StateOf<Defined>,
  DataOf<Defined>,
  EventOf<Defined>,
  Known<Defined, 'replies', {}>,
  { input: Known<Defined, 'input', unknown>; output: Known<Defined, 'output', unknown> }
>;

/** The handle for a type that is registered. */
export function hostedType<Defined>(node: Node, type: string, version: string): Hosted<Defined> {
  const untyped = {
    type,
    version,
    get(key: string) {
      const ref = actorRef(node, type, key);
      return { ...ref, spawn: (options?: SpawnOptions) => node.spawn(ref.address, options) };
    },
    count: (query?: CountQuery) => node.count({ ...query, type }),
    find: (query?: FindQuery) => node.find({ ...query, type }),
  };
  return untyped as unknown as Hosted<Defined>;
}

import type { StandardSchemaV1 } from '@standard-schema/spec';

/** Standard Schemas, by the name of an event. */
export type Schemas = Record<string, StandardSchemaV1>;

/** What each schema gives, once it has checked a value. */
export type Outputs<Declared> = {
  [Name in keyof Declared]: Declared[Name] extends StandardSchemaV1
    ? StandardSchemaV1.InferOutput<Declared[Name]>
    : never;
} & {};

/** What each schema accepts. */
export type Inputs<Declared> = {
  [Name in keyof Declared]: Declared[Name] extends StandardSchemaV1
    ? StandardSchemaV1.InferInput<Declared[Name]>
    : never;
} & {};

/** An event as a function sees it. */
export interface ChartEvent<Name extends string = string, Data = unknown> {
  readonly name: Name;
  readonly data: Data;
  /** The address of the actor that sent it, if one did. */
  readonly origin: string | undefined;
  /** The party that a transport has proved to be the sender, such as a DID. */
  readonly verifiedSender: string | undefined;
  /** The `id` of the invocation that it came from, if any. */
  readonly invokeId: string | undefined;
}

/** The events that the runtime makes, and that no chart declares. */
export type SystemEventName = `${'after' | 'done' | 'error'}.${string}` | `vt:${string}`;

/** The declared events with these names. `Events` gives each name's payload. */
export type EventNamed<Events, Name> = Name extends keyof Events & string
  ? ChartEvent<Name, Events[Name]>
  : never;

/** What a function sees where no transition says which event it is. */
export type AnyEvent<Events> = EventNamed<Events, keyof Events> | ChartEvent<SystemEventName>;

/** A declared event as an action writes it. One that needs no payload can be given by name. */
export type RaisedEvent<Events> = {
  [Name in keyof Events & string]: undefined extends Events[Name]
    ? Name | { name: Name; data?: Events[Name] }
    : { name: Name; data: Events[Name] };
}[keyof Events & string];

/** `a.*` and `a.b.*`, for `a.b.c`. */
type Wildcards<Name> = Name extends `${infer First}.${infer Rest}`
  ? `${First}.*` | `${First}.${Wildcards<Rest>}`
  : never;

/** What may stand for declared events in `on` and `defer`. */
export type Descriptor<Events> = (keyof Events & string) | Wildcards<keyof Events> | '*';

/** The events that a descriptor matches. */
export type Matched<Events, Written> = Written extends '*'
  ? AnyEvent<Events>
  : Written extends `${infer Prefix}.*`
    ? EventNamed<Events, keyof Events & (Prefix | `${Prefix}.${string}`)>
    : EventNamed<Events, Written>;

/** Why a job failed. */
export interface JobFailure {
  message: string;
  name: string;
  code?: string | number;
  data?: unknown;
}

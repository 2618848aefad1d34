import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Observable } from 'rxjs';
import { Address } from '../common/address.js';
import type { ActorView } from './reads/view.js';
import type { Node } from './node.js';
import type { EventSchemas } from '../drivers/charts/validators.js';
import type { AskOptions, EventInput, Receipt } from '../common/envelope.js';

/** The events that a set of validators accepts. One whose payload may be undefined can be given by name. */
export type EventsOf<Schemas extends EventSchemas> = {
  [Name in keyof Schemas & string]: undefined extends StandardSchemaV1.InferInput<Schemas[Name]>
    ? Name | { name: Name; data?: StandardSchemaV1.InferInput<Schemas[Name]> }
    : { name: Name; data: StandardSchemaV1.InferInput<Schemas[Name]> };
}[keyof Schemas & string];

/** The events that a chart from `defineChart` names, with any payload. */
export type EventsOfChart<Defined> = Defined extends {
  readonly '~types'?: { events: infer Name extends string };
}
  ? Name | { name: Name; data?: unknown }
  : never;

/** One actor, to which only these events can be sent. */
export interface ActorRef<Event extends EventInput = EventInput> {
  readonly address: string;
  send(event: Event, options?: { id?: string | undefined }): Promise<Receipt>;
  ask(event: Event, options?: AskOptions): Promise<unknown>;
  state(): Promise<ActorView>;
  watch(options?: { from?: number | undefined }): Observable<ActorView>;
}

export function actorRef<Event extends EventInput>(node: Node, type: string, key: string): ActorRef<Event> {
  const address = Address.virtualActor(type, key);
  return {
    address,
    send: (event, options) => node.send(address, event, options),
    ask: (event, options) => node.ask(address, event, options),
    state: () => node.state(address),
    watch: (options) => node.watch(address, options),
  };
}

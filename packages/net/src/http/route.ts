import type { Node } from '@vertep/runtime';
import type { QueryPool } from '@vertep/sparql';
import type * as v from 'valibot';
import type { Incoming } from './incoming.js';
import type { Access, Settings } from './options.js';
import type { EventStreams } from './event-streams.js';

/** What routes work with. */
export interface Services {
  node: Node;
  settings: Settings;
  queries: QueryPool;
  streams: EventStreams;
  /** Rejects if the store fails a read, or is silent for two seconds. */
  checkStore: () => Promise<void>;
}

/** One operation. Its checks and its OpenAPI description both come from this, so they agree. */
export interface Route<Input = Record<string, unknown>> {
  operation: string;
  method: 'GET' | 'POST';
  path: string;
  action: Access['action'];
  summary: string;
  /** The query string of a GET, or the JSON body of a POST. */
  input: v.GenericSchema<unknown, Input> & { entries: v.ObjectEntries };
  output: v.GenericSchema;
  /** Set if the answer holds none of an actor's data, and so no value that JSON lacks. */
  isPlain?: true;
  /** The optional request headers that it reads, each with its description. */
  headers?: Record<string, string>;
  /** Set if the answer is a stream of server-sent events: their name. Each has `output` as its data. */
  streams?: string;
  /** What a caller must be allowed, if that is more than this operation on the addresses in its input. */
  accesses?(input: Input): Access[];
  /** Gives a response, or a value to answer with as JSON. */
  answer(input: Input, services: Services, request: Incoming): unknown;
}

/** Infers the input of `answer` from the schema. */
export function route<Input extends Record<string, unknown>>(definition: Route<Input>): Route {
  return definition;
}

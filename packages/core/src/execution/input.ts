import type { ChartFunctions, WriteSink } from '../datamodel/datamodel.js';
import type { Recording } from '../datamodel/recording.js';
import type { Limits } from '../limits.js';
import type { Rules } from '../rules.js';

/** The type of the SCXML Event I/O Processor. Its alias is `scxml`. */
export const SCXML_PROCESSOR = 'http://www.w3.org/TR/scxml/#SCXMLEventProcessor';

/** An event from a session's external queue. */
export interface ExternalEvent {
  name: string;
  data?: unknown;
  /** `external`, by default. */
  type?: 'external' | 'platform';
  sendId?: string | undefined;
  origin?: string | undefined;
  originType?: string | undefined;
  /** The party that a transport has proved to be the sender. */
  verifiedSender?: string | undefined;
  /** Set on an event from an invoked child. */
  invokeId?: string | undefined;
  /** Set on a request. */
  correlationId?: string | undefined;
  /** Set on the reply, timeout or error that ends a request: that request's correlation id. */
  answers?: string | undefined;
  raw?: string | undefined;
}

/** An Event I/O Processor other than the SCXML one. */
export interface Processor {
  /** The names that `<send type>` may use. The first is the full name. */
  types: string[];
  /** Where the session is reached through it. `{address}` stands for its percent-encoded session id. */
  location: string;
}

/** What a macrostep knows of the world. The same input always gives the same result. */
export interface MacrostepInput {
  /** Milliseconds since the epoch. */
  time: number;
  /** Seeds random numbers, and starts each send id that the step makes up. */
  seed: string | number;
  /** The correlation id of a request is this, a dot and a counter. By default `<seed>/request`. */
  requestPrefix?: string | undefined;
  processors?: readonly Processor[] | undefined;
  limits?: Pick<Limits, 'microsteps' | 'scriptSteps' | 'payloadBytes' | 'payloadNesting'> | undefined;
  /** Once the payloads that it has made come to more than this, the macrostep throws. By default there is no limit. */
  turnBytes?: number | undefined;
  /** Set by a host that replays an old entry. */
  rules?: Rules | undefined;
  /** Set by a host that keeps a journal. It is read only when a value needs recording. */
  recording?: Recording | undefined;
  /** Set by a host that chooses the functions of typed charts. It is read only when one is to be called. */
  functions?: ChartFunctions | undefined;
  /** Set by a host that keeps a digest of what the chart writes. */
  writes?: WriteSink | undefined;
  /** Told of each transition as it is taken. */
  trace?: ((transition: TakenTransition) => void) | undefined;
}

/** A transition that a macrostep took. */
interface TakenTransition {
  source: string;
  targets: string[];
  events: string[];
  /** Its place in the `transitions` of its source. The outcome of a request has none. */
  index?: number;
  /** Set if it was taken by a chart that another has invoked. */
  invoked?: true;
}

/** The input of `start`. */
export interface StartInput extends MacrostepInput {
  sessionId: string;
  /** Values for top-level `<data>`, in place of their own. Other names are ignored. */
  data?: Record<string, unknown> | undefined;
  /** Whether another session invoked this one, so that `#_parent` exists. */
  invoked?: boolean | undefined;
}

/** The input of `step`. */
export interface StepInput extends MacrostepInput {
  event: string | ExternalEvent;
}

import { ACTOR_STATUSES } from '@vertep/store';
import * as v from 'valibot';

/** Adds the text that the OpenAPI description shows for a field. */
export function about<Input, Output>(
  text: string,
  schema: v.GenericSchema<Input, Output>,
): v.GenericSchema<Input, Output> {
  return v.pipe(schema, v.description(text));
}

/** A whole number within bounds. */
export function whole(least: number, most = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
}

/** The size of a page. */
export const limit = v.optional(whole(1, 1000), 100);

/** The address of an actor. */
export const address = about('An address: `<type>/<percent-encoded key>`.', v.string());

/** A time, as callers give it. Text must say its zone, since the server's own is no concern of theirs. */
export const moment = about(
  'Milliseconds since the epoch, or an ISO 8601 time with a zone.',
  v.union(
    [whole(0), v.pipe(v.string(), v.isoTimestamp())],
    'Give milliseconds, or a time like 2030-01-31T12:00:00Z',
  ),
);

/** The milliseconds of a `moment`. */
export function millisecondsOf(time: number | string | undefined): number | undefined {
  // ISO 8601 lets a zone be whole hours, such as +05, which Date does not read.
  return typeof time === 'string'
    ? Date.parse(time.replace(/ (?=[+-])/, '').replace(/[+-]\d\d$/, '$&:00'))
    : time;
}

const text = v.string();
const optionalText = v.optional(text);
const texts = v.array(text);
const number = v.number();
const data = v.optional(v.unknown());
const namedEvent = v.strictObject({ name: text, data });

/** An event, as callers give it. An alternative that fails is costly, and most events have data. */
export const event = v.union([namedEvent, text]);

const turnErrors = v.optional(
  v.array(v.object({ message: text, state: v.optional(text), handled: v.boolean() })),
);

/** `Receipt`. */
export const receipt = v.object({
  messageId: text,
  outcome: v.picklist(['journaled', 'duplicate', 'queued', 'dead-letter']),
  position: v.optional(number),
  configuration: v.optional(texts),
  errors: turnErrors,
});

const place = {
  configuration: about('The active atomic states.', texts),
  states: about('The active states with their ancestors.', texts),
  position: number,
  version: text,
  status: v.picklist(['new', 'erased', ...ACTOR_STATUSES]),
};

/** `ActorView`. */
export const state = v.object({ ...place, data: v.record(text, v.unknown()) });

/** `FoundActor`. */
export const foundActor = v.object({
  ...place,
  address: text,
  type: text,
  key: text,
  enteredAtMs: number,
  lastEntryAtMs: number,
  cursor: about('For `after`.', text),
  data: v.optional(about('The variables that `select` names.', v.record(text, v.unknown()))),
});

/** `JournalEntry`. */
export const entry = v.object({
  position: number,
  kind: v.picklist([
    'input',
    'start',
    'migration',
    'fork',
    'repair',
    'pause',
    'resume',
    'terminate',
    'rewind',
  ]),
  time: number,
  version: text,
  input: v.optional(v.object({ messageId: text, name: text, data, origin: optionalText })),
  sends: v.array(v.object({ messageId: text, to: text, name: text, data })),
  timers: v.array(v.object({ id: text, name: text, dueAtMs: number })),
  cancelled: texts,
  digest: text,
  errors: turnErrors,
  rolledBack: v.optional(v.literal(true)),
  reason: optionalText,
  rewoundTo: v.optional(number),
});

/** `Explanation`. */
export const explanation = v.object({
  before: v.optional(state),
  after: state,
  transitions: v.array(
    v.object({
      source: text,
      targets: texts,
      events: texts,
      index: v.optional(about('Its place among the transitions of its source.', number)),
      invoked: v.optional(about('Set if an invoked chart took it.', v.literal(true))),
    }),
  ),
  errors: turnErrors,
  requests: v.optional(
    v.array(
      v.object({
        correlationId: text,
        state: text,
        event: optionalText,
        to: optionalText,
        sentAtMs: v.optional(number),
        timesOutAtMs: v.optional(number),
      }),
    ),
  ),
  hiddenVariables: v.optional(texts),
  cannotBeSaved: v.optional(about('Why no fork or rewind can start from here.', text)),
});

/** `Chart`, in outline. */
export const chart = v.object({ name: optionalText, initial: texts, states: v.array(v.unknown()) });

/** `Invocation`. */
export const invocation = v.object({
  address: text,
  parent: text,
  invokeId: text,
  stateId: text,
  type: v.optional(about('The actor kind of a function or stream.', text)),
  status: v.picklist(['running', 'restarting']),
  startedAt: about('The position of the entry that last started it.', number),
  items: about('How many items of a stream are journaled.', number),
  chart: v.optional(chart),
  state: v.optional(state),
});

/** `PendingTimer`. */
export const timer = v.object({
  address: text,
  messageId: text,
  event: text,
  sendId: optionalText,
  dueAtMs: number,
});

/** `UnsentMessage`. */
export const unsent = v.object({ messageId: text, to: text, event: namedEvent, sentAtMs: number });

/** `WaitingMessage`. */
export const waitingMessage = v.object({
  messageId: text,
  sender: optionalText,
  event: namedEvent,
  child: v.optional(about('The path of the invoked chart that it is for.', text)),
  arrivedAtMs: number,
  deferred: about('Whether an active state holds it back.', v.boolean()),
});

/** `DeadLetter`. */
export const deadLetter = v.object({
  messageId: text,
  sender: optionalText,
  event: namedEvent,
  reason: text,
  detail: optionalText,
  to: optionalText,
  time: number,
});

/** The body of every answer that is not a success. */
export const failure = v.object({
  error: v.object({
    code: text,
    message: text,
    line: v.optional(about('Of a SPARQL syntax error.', number)),
    column: v.optional(number),
  }),
});

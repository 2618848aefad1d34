import type { StandardSchemaV1 } from '@standard-schema/spec';
import {
  type Chart,
  type Limits,
  decodeValue,
  encodeValue,
  hasMethods,
  messageOf,
  didYouMean,
  statesOf,
  withInstances,
} from '@vertep/core';
import type { Message } from '@vertep/store';
import { ChartNotLoaded } from '../../actor/state/on-first-use.js';
import { InvalidEventError, RegisterError } from '../../common/errors.js';
import { withoutMark } from './unchecked.js';

/** Validators of payloads, by event name. */
export type EventSchemas = Record<string, StandardSchemaV1>;

/** Checks the events that come from outside to the actors of one type. */
export class Validators {
  readonly #schemas: Map<string, StandardSchemaV1>;
  /** The events that the chart's transitions name. */
  readonly #named: Set<string>;
  readonly #limits: Limits;
  readonly #isClosed: boolean;
  readonly #isTyped: boolean;
  /** What an asynchronous validator has said of a marked message. */
  readonly #verdicts = new WeakMap<Message, Message | Error>();

  /** @param isClosed Whether an event that has no schema is refused. */
  constructor(type: string, schemas: EventSchemas, chart: Chart, limits: Limits, isClosed: boolean) {
    this.#isClosed = isClosed;
    this.#isTyped = chart.datamodel === 'functions';
    this.#schemas = new Map(Object.entries(schemas));
    for (const [name, schema] of this.#schemas) {
      if (!hasMethods(schema?.['~standard'], 'validate'))
        throw new RegisterError(
          'invalid-schema',
          `events.${name} of ${type} must be a Standard Schema, as zod and valibot make.`,
        );
    }
    const descriptors = Array.from(statesOf(chart), ({ transitions }) =>
      transitions.flatMap(({ events }) => events),
    );
    this.#named = new Set(descriptors.flat().map((descriptor) => descriptor.replace(/\.\*?$/, '')));
    this.#limits = limits;
  }

  /** The message, with the payload that its validator gives. */
  check(actor: string, message: Message): Message | Promise<Message> {
    const refused = (why: string): Error =>
      new InvalidEventError(`The event ${message.name} for ${actor} is refused. ${why}`);
    const schema = this.#schemas.get(message.name);
    if (!schema && this.#isClosed && !isAnswer(message)) {
      const hint = didYouMean(message.name, this.#schemas.keys()) || '.';
      throw refused(`It is not among the \`events\` of the chart's setup${hint}`);
    }
    const bypassed = schema ? undefined : this.#bypassedBy(message.name);
    if (bypassed !== undefined)
      throw refused(
        `It would take the transitions for ${bypassed} without passing its validator. Give it one in \`events\`.`,
      );
    if (!schema) return message;
    const accept = (result: StandardSchemaV1.Result<unknown>): Message => {
      if (result.issues) throw refused(describe(result.issues));
      return {
        ...message,
        payload: result.value === undefined ? undefined : encodeValue(result.value, this.#limits),
      };
    };
    const data = message.payload === undefined ? undefined : decodeValue(message.payload);
    const result = schema['~standard'].validate(this.#isTyped ? withInstances(data) : data);
    return result instanceof Promise ? result.then(accept) : accept(result);
  }

  /**
   * As `check`, in the turn of a message that `LATER` marked. It gives a refusal instead of throwing it.
   * @throws ChartNotLoaded to have the turn made again once an asynchronous validator has answered.
   */
  checkLate(actor: string, marked: Message): Message | Error {
    const asError = (thrown: unknown): Error => new InvalidEventError(messageOf(thrown));
    let verdict;
    try {
      verdict = this.#verdicts.get(marked) ?? this.check(actor, withoutMark(marked));
    } catch (thrown) {
      return asError(thrown);
    }
    if (!(verdict instanceof Promise)) return verdict;
    throw new ChartNotLoaded(verdict.catch(asError).then((found) => void this.#verdicts.set(marked, found)));
  }

  /** A transition for `pay` also takes `pay.failed`. This gives `pay`, if that has a validator and the chart has no name nearer. */
  #bypassedBy(name: string): string | undefined {
    for (let prefix = name; ; prefix = prefix.slice(0, prefix.lastIndexOf('.'))) {
      if (this.#schemas.has(prefix)) return prefix;
      if (this.#named.has(prefix) || !prefix.includes('.')) return undefined;
    }
  }
}

/** Whether a message ends one of the chart's own requests, which no setup declares. */
function isAnswer({ name, answers }: Message): boolean {
  return answers !== undefined && (name === 'vt:reply' || name === 'error' || name.startsWith('error.'));
}

function describe(issues: readonly StandardSchemaV1.Issue[]): string {
  const keyOf = (step: PropertyKey | StandardSchemaV1.PathSegment): string =>
    String(typeof step === 'object' ? step.key : step);
  return issues
    .map(({ path = [], message }) => `${['data', ...path.map(keyOf)].join('.')}: ${message}`)
    .join('; ');
}

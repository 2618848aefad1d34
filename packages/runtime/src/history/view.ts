import { ValueError, activeStates, copyValue, decodeValue } from '@vertep/core';
import type { Entry, Message } from '@vertep/store';
import { detailOf } from '../actor/detail.js';
import { type ActorState, chartAt } from '../actor/state.js';

/** A copy of an actor's state after one entry. */
export interface ActorView {
  /** The active atomic states, in document order; the final state, once done. */
  configuration: string[];
  /** The active states with their ancestors. */
  states: string[];
  /** Its variables. One that holds something that cannot be copied, such as a function, is left out. */
  data: Record<string, unknown>;
  position: number;
  version: string;
  status: 'new' | 'running' | 'done';
}

/** A message, with its payload decoded. */
export interface MessageView extends Omit<Message, 'payload'> {
  data: unknown;
}

/** A journal entry, with its payloads decoded. */
export interface JournalEntry extends Omit<Entry, 'input' | 'sends' | 'detail'> {
  input: MessageView | undefined;
  sends: {
    messageId: string;
    to: string;
    name: string;
    data: unknown;
    sendId: string | undefined;
    /** Set on a request. The input that ends it has this in `answers`. */
    correlationId?: string;
  }[];
  /** On a migration entry, the IRI of the migration. */
  migration?: string;
  /** On a fork entry, where the actor came from. */
  source?: { actor: string; position: number };
}

/** The view of the root chart or of an invoked one. A child that is not running is `new`. */
export function viewOf(state: ActorState, path?: string): ActorView {
  const { position } = state;
  const version = state.version.iri;
  const chart = chartAt(state, path);
  if (!chart) return { configuration: [], states: [], data: {}, position, version, status: 'new' };
  const { machine, session } = chart;
  const configuration = [...session.configuration];
  return {
    configuration,
    states: [...activeStates(machine, session)],
    data: copyData(session.data),
    position,
    version,
    status: session.status,
  };
}

function copyData(data: Record<string, unknown>): Record<string, unknown> {
  const copies: [string, unknown][] = [];
  for (const [name, value] of Object.entries(data)) {
    try {
      copies.push([name, copyValue(value)]);
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
    }
  }
  return Object.fromEntries(copies);
}

export function dataOf(payload: string | undefined): unknown {
  return payload === undefined ? undefined : decodeValue(payload);
}

export function entryView(actor: string, entry: Entry): JournalEntry {
  const { position, kind, time, version, input, digest } = entry;
  const { migration, source } = detailOf(entry) ?? {};
  return {
    position,
    kind,
    time,
    version,
    input: input && messageView(input),
    sends: entry.sends.map(({ to, name, payload, sendId, correlationId }, index) => {
      return {
        messageId: `${actor}/entry/${position}/send/${index}`,
        to,
        name,
        data: dataOf(payload),
        sendId,
        ...(correlationId && { correlationId }),
      };
    }),
    timers: entry.timers.map((timer) => ({ ...timer })),
    cancelled: [...entry.cancelled],
    digest,
    ...(migration && { migration }),
    ...(source && { source }),
  };
}

function messageView({ payload, ...rest }: Message): MessageView {
  return { ...rest, data: dataOf(payload) };
}

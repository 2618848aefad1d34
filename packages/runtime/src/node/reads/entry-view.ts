import { decodeValue } from '@vertep/core';
import { type Entry, type Message, stamped } from '@vertep/store';
import { detailOf } from '../../actor/turn/detail.js';
import type { Difference } from '../../common/difference.js';
import type { TurnError } from '../../common/turn-error.js';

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
  /** The errors that the chart's code raised in the turn, if any. */
  errors?: TurnError[];
  /** Set if the turn was rolled back, so that its input had no effect and is a dead letter. */
  rolledBack?: true;
  /** On a migration entry, the IRI of the migration. */
  migration?: string;
  /** On a repair entry, what the repair found. */
  differences?: Difference[];
  /** On a `pause`, `resume`, `terminate` or `rewind` entry, the reason that was given. */
  reason?: string;
  /** On a rewind entry, the position that it went back to. */
  rewoundTo?: number;
  /** On a fork entry, where the actor came from. */
  source?: { actor: string; position: number };
}

export function dataOf(payload: string | undefined): unknown {
  return payload === undefined ? undefined : decodeValue(payload);
}

export function entryView(actor: string, entry: Entry): JournalEntry {
  const { position, kind, time, version, input, digest } = entry;
  const { migration, source, errors, rolledBack, differences, reason, rewoundTo, keptIds } =
    detailOf(entry) ?? {};
  return {
    position,
    kind,
    time,
    version,
    input: input && messageView(input),
    sends: entry.sends.map(({ to, name, payload, sendId, correlationId, stamp }, index) => {
      return {
        messageId: keptIds?.[index] ?? stamped(`${actor}/entry/${position}/send/${index}`, stamp),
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
    ...(errors && { errors }),
    ...(rolledBack !== undefined && { rolledBack: true }),
    ...(migration && { migration }),
    ...(differences && { differences }),
    ...(source && { source }),
    ...(reason !== undefined && { reason }),
    ...(rewoundTo && { rewoundTo }),
  };
}

function messageView({ payload, ...rest }: Message): MessageView {
  return { ...rest, data: dataOf(payload) };
}

import { codeUnitAt, fnv1a } from '@vertep/primitives';
import { CorruptionError } from './errors.js';
import type { Entry, Message } from './entry.js';

/** The parts of an entry that a backend keeps beside the body. The body's checksum covers them too. */
export type EntryColumns = Pick<Entry, 'position' | 'time' | 'version'>;

const FORMAT_TAG = '1';
const CHECKSUM_LENGTH = 7;
const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyz';
const HEADER_LENGTH = FORMAT_TAG.length + CHECKSUM_LENGTH;
/** Control characters, NUL among them, and lone surrogates. */
const UNSTORABLE = /[\p{Cc}\p{Cs}]/u;

type SendFields = [
  to: string,
  name: string,
  payload: string | 0,
  sendId: string | 0,
  correlationId?: string | 0,
  stamp?: string,
];

/** What few entries have, kept apart so that the others pay nothing for it. */
interface Rare {
  k?: Entry['kind'];
  m?: Omit<Message, 'messageId' | 'name' | 'payload' | 'origin'>;
  s?: SendFields[];
  t?: [id: string, name: string, dueAtMs: number][];
  c?: readonly string[];
  /** A detail that must be escaped, or one of format 1. */
  d?: string;
}

/** A 0 stands for an absent field, and is left out at the end. */
type Field<T> = T | 0;
type Fields = [
  digest: string,
  messageId?: Field<string>,
  name?: Field<string>,
  payload?: Field<string>,
  /** A number says how much of the message id is the origin: an actor's sends have ids under its address. */
  origin?: string | number,
  rare?: Field<Rare>,
];

/**
 * Writes an entry's body: a format tag, a checksum and a JSON array. The detail follows on a second line, since
 * every turn of a typed chart has one and escaping it would add a third. The text has no NUL and no lone
 * surrogate, so any database can hold it. The position, time and version are not in it.
 */
export function encodeEntry(entry: Entry): string {
  const { input, detail } = entry;
  const isVerbatim = detail !== undefined && !UNSTORABLE.test(detail);
  const fields: Fields = [
    entry.digest,
    input?.messageId ?? 0,
    input?.name ?? 0,
    input?.payload ?? 0,
    input ? originField(input) : 0,
    rareParts(entry, isVerbatim ? undefined : detail) ?? 0,
  ];
  while (fields[fields.length - 1] === 0) fields.pop();
  const text = isVerbatim ? `${JSON.stringify(fields)}\n${detail}` : JSON.stringify(fields);
  return FORMAT_TAG + checksum(text, entry) + text;
}

/**
 * Reads what `encodeEntry` wrote.
 * @throws CorruptionError if the body or a column has changed since.
 */
export function decodeEntry(actor: string, columns: EntryColumns, body: string): Entry {
  const text = body.slice(HEADER_LENGTH);
  if (body.slice(0, HEADER_LENGTH) !== FORMAT_TAG + checksum(text, columns)) {
    const fault = body.startsWith(FORMAT_TAG) ? 'fails its checksum' : 'has an unknown format tag';
    throw new CorruptionError(
      `Entry ${columns.position} of ${actor} ${fault}. Restore the store from a backup.`,
    );
  }
  const lineEnd = text.indexOf('\n');
  const json = lineEnd < 0 ? text : text.slice(0, lineEnd);
  const [digest, messageId, name, payload, origin, rareField] = JSON.parse(json) as Fields;
  const rare = rareField || {};
  let input: Message | undefined;
  if (typeof messageId === 'string') {
    input = { messageId, name: name || '', ...rare.m };
    if (typeof payload === 'string') input.payload = payload;
    if (typeof origin === 'string') input.origin = origin;
    else if (origin) input.origin = messageId.slice(0, origin);
  }
  return {
    position: columns.position,
    kind: rare.k ?? 'input',
    time: columns.time,
    version: columns.version,
    input,
    sends: (rare.s ?? []).map(([to, name, payload, sendId, correlationId, stamp]) => ({
      to,
      name,
      ...(payload !== 0 && { payload }),
      ...(sendId !== 0 && { sendId }),
      ...(typeof correlationId === 'string' && { correlationId }),
      ...(stamp !== undefined && { stamp }),
    })),
    timers: (rare.t ?? []).map(([id, name, dueAtMs]) => ({ id, name, dueAtMs })),
    cancelled: rare.c ?? [],
    digest,
    detail: lineEnd < 0 ? rare.d : text.slice(lineEnd + 1),
  };
}

function originField({ messageId, origin }: Message): string | number {
  return origin && messageId.startsWith(origin) ? origin.length : (origin ?? 0);
}

function rareParts(entry: Entry, detail: string | undefined): Rare | undefined {
  let rare: Rare | undefined;
  if (entry.kind !== 'input') (rare ??= {}).k = entry.kind;
  const message = entry.input && rareMessageParts(entry.input);
  if (message) (rare ??= {}).m = message;
  if (entry.sends.length > 0) {
    (rare ??= {}).s = entry.sends.map(({ to, name, payload, sendId, correlationId, stamp }) => {
      const send: SendFields = [to, name, payload ?? 0, sendId ?? 0];
      if (correlationId !== undefined || stamp !== undefined) send[4] = correlationId ?? 0;
      if (stamp !== undefined) send[5] = stamp;
      return send;
    });
  }
  if (entry.timers.length > 0) (rare ??= {}).t = entry.timers.map((t) => [t.id, t.name, t.dueAtMs]);
  if (entry.cancelled.length > 0) (rare ??= {}).c = entry.cancelled;
  if (detail !== undefined) (rare ??= {}).d = detail;
  return rare;
}

function rareMessageParts(message: Message): Rare['m'] {
  let parts: Record<string, unknown> | undefined;
  for (const key in message) {
    if (key === 'messageId' || key === 'name' || key === 'payload' || key === 'origin') continue;
    const value = message[key as keyof Message];
    if (value !== undefined) (parts ??= {})[key] = value;
  }
  return parts;
}

// Entries come in runs of one version, and hashing its 88 characters would cost more than a small body.
let hashedVersion = '';
let versionHash = fnv1a('');

function checksum(json: string, { position, time, version }: EntryColumns): string {
  if (version !== hashedVersion) {
    hashedVersion = version;
    versionHash = fnv1a(version);
  }
  let hash = hashInPairs(json, hashInPairs(`${position} ${time}`, versionHash));
  // `toString(36)` takes a slow path for numbers above 2^31.
  let text = '';
  for (let i = 0; i < CHECKSUM_LENGTH; i++) {
    const rest = Math.floor(hash / 36);
    text = DIGITS[hash - rest * 36]! + text;
    hash = rest;
  }
  return text;
}

/**
 * Mixes in two code units a round, which halves the chain of multiplications that FNV-1a would wait on. Each round is
 * a bijection, so no change to one character goes unseen.
 */
function hashInPairs(text: string, seed: number): number {
  const { length } = text;
  let hash = seed ^ length;
  for (let i = 0; i < length; i += 2) {
    // An odd last character counts twice.
    const pair = codeUnitAt(text, i) | (codeUnitAt(text, i + 1 < length ? i + 1 : i) << 16);
    hash = Math.imul(((hash << 5) | (hash >>> 27)) ^ pair, 0x9e3779b1);
  }
  return hash >>> 0;
}

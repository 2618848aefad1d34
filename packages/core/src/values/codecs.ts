import { hasMethods, invalidArgument } from '../arguments.js';
import { isPlain, setOwn } from './format.js';

/** How the instances of one class are stored. */
export interface Codec<Instance extends object = object, Stored = unknown> {
  class: abstract new (...args: never[]) => Instance;
  /** Gives a value that can be stored, such as a string. */
  encode(instance: Instance): Stored;
  decode(stored: Stored): Instance;
}

/** An instance as it is stored, and as a reader without its codec sees it. */
export interface StoredInstance {
  $codec: string;
  value: unknown;
}

const codecs = new Map<string, Codec>();

/**
 * Lets payloads, and the data of typed charts, hold instances of a class. An instance is stored as
 * `{ $codec: name, value }`, which is what a process without the codec reads. So keep the name for ever.
 *
 * @example
 * registerCodec('decimal', { class: Decimal, encode: (d) => d.toString(), decode: (text) => new Decimal(text) });
 */
export function registerCodec<Instance extends object, Stored>(
  name: string,
  codec: Codec<Instance, Stored>,
): void {
  const isWhole = hasMethods(codec, 'class', 'encode', 'decode');
  if (typeof name !== 'string' || name === '' || !isWhole)
    throw invalidArgument('registerCodec takes a name, and then { class, encode, decode }.');
  codecs.set(name, codec as Codec);
}

/** The stored form of an instance, if its class or one that it extends has a codec. Its own class comes first. */
export function storedInstanceOf(instance: object): StoredInstance | undefined {
  for (let at: unknown = Object.getPrototypeOf(instance); at; at = Object.getPrototypeOf(at)) {
    for (const [name, codec] of codecs)
      if (codec.class.prototype === at) return { $codec: name, value: codec.encode(instance) };
  }
  return undefined;
}

/** Whether an object is the stored form of an instance whose codec is registered. */
export function isStoredInstance(value: object): value is StoredInstance {
  return (
    codecs.size > 0 &&
    codecs.has((value as StoredInstance).$codec) &&
    Object.hasOwn(value, 'value') &&
    Object.keys(value).length === 2
  );
}

/** Makes instances of the stored forms in a decoded value, in place. */
export function withInstances(value: unknown): unknown {
  return codecs.size === 0 ? value : revive(value, new Map());
}

function revive(value: unknown, seen: Map<object, unknown>): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (seen.has(value)) return seen.get(value);
  seen.set(value, value);
  if (isStoredInstance(value)) {
    seen.set(value, codecs.get(value.$codec)!.decode(revive(value.value, seen)));
    return seen.get(value);
  }
  if (value instanceof Map) {
    const pairs = [...value];
    value.clear();
    for (const [key, item] of pairs) value.set(revive(key, seen), revive(item, seen));
  } else if (value instanceof Set) {
    const members = [...value];
    value.clear();
    for (const member of members) value.add(revive(member, seen));
  } else if (Array.isArray(value) || isPlain(value)) {
    for (const [key, item] of Object.entries(value)) {
      if (typeof item === 'object') setOwn(value as Record<string, unknown>, key, revive(item, seen));
    }
  }
  return value;
}

import { messageOf } from '../../errors.js';
import { ValueError, isForeignObjectPrototype, toBase64 } from '../format.js';
import { type XmlDocument, isXml } from '../xml.js';
import { exactXml, flagsOf, isPlainBytes, keysAfterItems, keysOf, lockOf, stepTo } from './inspect.js';
import { isPrototype } from './plainness.js';
import { ACCESSOR, LINE_LENGTH, type References, usualFlags } from './tokens.js';

const NEW_OBJECT = {};
const NEW_ARRAY: unknown[] = [];
const UNDEFINED = ['undefined'];
/** What a token counts for, besides its text. */
const TOKEN_LENGTH = 8;
/** What the token of a new object counts for besides. It is short, but much more work, and a pause follows each line. */
const NEW_OBJECT_LENGTH = 56;

type Names = Pick<References, 'nameOf'> | undefined;

/** What follows an object's token. A `whole` one has nothing more. */
type Content = 'properties' | 'array' | 'map' | 'set' | 'bytes' | 'whole';

/**
 * The lines that keep an object of variables exactly: with order, sharing, locks and attributes, at any depth. The
 * variables must not change until the last line is taken.
 *
 * @throws ValueError for what cannot be kept exactly, with its path.
 */
export function writeExactly(variables: object, references: Names): Generator<string, void> {
  return new Writer(references).lines(variables);
}

class Writer {
  readonly #references: Names;
  readonly #numbers = new Map<unknown, number>();
  /** By number: each object, what follows its token, and the number of the object in which it was met. */
  readonly #met: (object | symbol)[] = [];
  readonly #contents: Content[] = [];
  readonly #holders: number[] = [];
  readonly #buffers = new Set<ArrayBufferLike>();
  #current = -1;
  #tokens: unknown[] = [];
  #length = 0;
  #full: unknown[][] = [];

  constructor(references: Names) {
    this.#references = references;
  }

  *lines(root: object): Generator<string, void> {
    this.#value(root);
    while (++this.#current < this.#met.length) {
      const content = this.#contents[this.#current]!;
      if (content === 'whole') continue;
      const object = this.#met[this.#current] as object;
      if (content === 'bytes') {
        yield* this.#bytes(object as Uint8Array);
        continue;
      }
      const lock = lockOf(object);
      const usual = usualFlags(lock);
      const keys = content === 'array' ? yield* this.#items(object as unknown[], usual) : keysOf(object);
      if (content === 'map' || content === 'set')
        yield* this.#entries(object as Set<unknown>, content === 'map');
      if (lock) this.#push([lock], 0);
      this.#push(keys.length, 0);
      for (let index = 0; index < keys.length; index++) {
        this.#property(object, keys[index]!, usual);
        if (this.#full.length > 0) yield* this.#drain();
      }
      if (this.#full.length > 0) yield* this.#drain();
    }
    if (this.#tokens.length > 0) this.#full.push(this.#tokens);
    yield* this.#drain();
  }

  *#drain(): Generator<string, void> {
    for (const tokens of this.#full) yield JSON.stringify(tokens);
    this.#full = [];
  }

  #push(token: unknown, length: number): void {
    this.#tokens.push(token);
    if ((this.#length += length + TOKEN_LENGTH) < LINE_LENGTH) return;
    this.#full.push(this.#tokens);
    this.#tokens = [];
    this.#length = 0;
  }

  /** Writes the items up to the first hole or odd one, and gives the keys that are left to write as properties. */
  *#items(array: unknown[], usual: number): Generator<string, (string | symbol)[]> {
    let count = 0;
    for (; count < array.length; count++) {
      const property = Object.getOwnPropertyDescriptor(array, count);
      if (!property || flagsOf(property) !== usual) break;
      // An empty line gives the caller its pause.
      if (count % 16_384 === 16_383) yield '[]';
    }
    this.#push(count, 0);
    for (let index = 0; index < count; index++) {
      this.#value(array[index]);
      if (this.#full.length > 0) yield* this.#drain();
    }
    return keysAfterItems(array, count);
  }

  *#entries(collection: Set<unknown> | Map<unknown, unknown>, withKeys: boolean): Generator<string, void> {
    this.#push(collection.size, 0);
    const entries = withKeys
      ? Map.prototype.entries.call(collection)
      : Set.prototype.entries.call(collection);
    for (const [key, item] of entries) {
      if (withKeys) this.#value(key);
      this.#value(item);
      if (this.#full.length > 0) yield* this.#drain();
    }
  }

  *#bytes(bytes: Uint8Array): Generator<string, void> {
    for (let start = 0; start < bytes.length; start += LINE_LENGTH) {
      const text = toBase64(bytes.subarray(start, start + LINE_LENGTH));
      this.#push(text, text.length);
      yield* this.#drain();
    }
  }

  #property(object: object, key: string | symbol, usual: number): void {
    const property = Object.getOwnPropertyDescriptor(object, key)!;
    const flags = flagsOf(property);
    if (flags !== usual) this.#push(['property', flags], 0);
    this.#value(key);
    if (flags & ACCESSOR) for (const half of ['get', 'set']) this.#value(Reflect.get(property, half));
    else this.#value(property.value);
  }

  #value(value: unknown): void {
    switch (typeof value) {
      case 'string':
        return value.length <= LINE_LENGTH ? this.#push(value, value.length) : this.#longText(value);
      case 'number':
        if (Object.is(value, -0)) return this.#push(['number', '-0'], 0);
        return this.#push(Number.isFinite(value) ? value : ['number', String(value)], 0);
      case 'boolean':
        return this.#push(value, 0);
      case 'undefined':
        return this.#push(UNDEFINED, 0);
      case 'bigint':
        return this.#push(['bigint', String(value)], 0);
      default:
        return value === null ? this.#push(null, 0) : this.#meet(value as object | symbol);
    }
  }

  #longText(text: string): void {
    this.#push(['text', Math.ceil(text.length / LINE_LENGTH)], 0);
    for (let start = 0; start < text.length; start += LINE_LENGTH)
      this.#push(text.slice(start, start + LINE_LENGTH), LINE_LENGTH);
  }

  #meet(value: object | symbol): void {
    const number = this.#numbers.get(value);
    if (number !== undefined) return this.#push([number], 0);
    this.#numbers.set(value, this.#met.length);
    this.#met.push(value);
    this.#holders.push(this.#current);
    this.#contents.push(this.#introduce(value));
  }

  #open(token: unknown, content: Content): Content {
    this.#push(token, NEW_OBJECT_LENGTH);
    return content;
  }

  /** Writes the token of something that is met for the first time. */
  #introduce(value: object | symbol): Content {
    const name = this.#references?.nameOf(value);
    if (name !== undefined) return this.#open(['named', name], 'whole');
    if (typeof value === 'symbol') {
      const key = Symbol.keyFor(value);
      return this.#open(key === undefined ? ['symbol', value.description] : ['registered', key], 'whole');
    }
    if (typeof value === 'function') throw this.#refuse('a function');
    if (isPrototype(value)) throw this.#refuse('a prototype');
    const prototype = Object.getPrototypeOf(value) as object | null;
    if (Array.isArray(value)) {
      if (prototype === Array.prototype || (Array.isArray(prototype) && isPrototype(prototype)))
        return this.#open(NEW_ARRAY, 'array');
      throw this.#refuse('an array with a prototype of its own');
    }
    switch (prototype) {
      case Object.prototype:
        if (Object.hasOwn(value, 'callee') && !Object.keys(value).includes('callee'))
          throw this.#refuse('the arguments of a call');
        return this.#open(NEW_OBJECT, 'properties');
      case null:
        return this.#open(['bare'], 'properties');
      case Date.prototype:
        return this.#open(['date', Date.prototype.getTime.call(value)], 'properties');
      case RegExp.prototype:
        return this.#open(['regexp', (value as RegExp).source, (value as RegExp).flags], 'properties');
      case Map.prototype:
        return this.#open(['map'], 'map');
      case Set.prototype:
        return this.#open(['set'], 'set');
    }
    if (value instanceof Uint8Array && this.#ownsBytes(value))
      return this.#open(['bytes', value.length], 'bytes');
    if (isXml(value)) return this.#xml(value);
    if (isForeignObjectPrototype(prototype) && isPrototype(prototype))
      return this.#open(NEW_OBJECT, 'properties');
    throw this.#refuse(
      isPrototype(prototype)
        ? `an instance of ${prototype.constructor.name || 'a class'}`
        : 'an object with a prototype of its own',
    );
  }

  #ownsBytes(bytes: Uint8Array): boolean {
    // Only the host can make a Node `Buffer`, as a migration's transform may. It hands over the bytes, not their pool.
    if (Object.getPrototypeOf(bytes) !== Uint8Array.prototype) return 'readUInt8' in bytes;
    if (this.#buffers.has(bytes.buffer) || !isPlainBytes(bytes))
      throw this.#refuse('a Uint8Array that shares its buffer or has properties');
    this.#buffers.add(bytes.buffer);
    return true;
  }

  #xml(document: XmlDocument): Content {
    let text: string | undefined;
    try {
      text = exactXml(document);
    } catch (error) {
      throw this.#refuse(`an XML document that cannot be written (${messageOf(error)})`);
    }
    if (text === undefined) throw this.#refuse('an XML document that would read back as other nodes');
    this.#push(['xml', text], text.length);
    return 'whole';
  }

  /** The error for what was met last. */
  #refuse(what: string): ValueError {
    let path = '';
    for (let at = this.#met.length - 1; at > 0; at = this.#holders[at]!)
      path = stepTo(this.#met[this.#holders[at]!] as object, this.#met[at]) + path;
    return new ValueError(
      'unsupported-value',
      `Cannot store ${what} at ${path.replace(/^\./, '')}.`,
      `$${path}`,
    );
  }
}

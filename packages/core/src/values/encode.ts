import { LimitError, messageOf } from '../errors.js';
import type { Limits } from '../limits.js';
import { storedInstanceOf } from './codecs.js';
import {
  MAX_HOLES,
  MAX_NESTING,
  pathText,
  ValueError,
  isDollarKey,
  isForeignObjectPrototype,
  toBase64,
} from './format.js';
import { type XmlDocument, isXml, parseXml, xmlToString } from './xml.js';

/** The limits that bear on one value. */
export type ValueLimits = Pick<Limits, 'payloadBytes' | 'payloadNesting'>;

const NEEDS_ESCAPE = /[^ !#-[\]-\ud7ff]/;

/**
 * The stored text of a value: JSON, with tags for `undefined`, NaN, infinities, -0, BigInt, Date, Map, Set,
 * Uint8Array, XML documents, shared references and cycles.
 *
 * @throws ValueError for anything else, with its path.
 * @throws LimitError past `limits`. Without them only nesting is limited, to 1,000 levels.
 */
export function encodeValue(value: unknown, limits?: ValueLimits): string {
  const encoder = new Encoder(limits);
  encoder.write(value);
  return encoder.finish();
}

class Encoder {
  private text = '';
  private holes = 0;
  private readonly path: (string | number)[] = [];
  private readonly maxBytes: number;
  private readonly maxNesting: number;
  /** Most payloads are one flat object, so the table of objects is made only when a second one is met. */
  private root: object | undefined;
  private numbers: Map<object, number> | undefined;

  constructor(limits: ValueLimits | undefined) {
    this.maxBytes = limits?.payloadBytes ?? Infinity;
    this.maxNesting = Math.min(limits?.payloadNesting ?? MAX_NESTING, MAX_NESTING);
  }

  finish(): string {
    // A UTF-16 unit takes one to three bytes, so short text needs no counting.
    if (this.text.length * 3 > this.maxBytes) {
      this.reserve(new TextEncoder().encode(this.text).length - this.text.length);
    }
    return this.text;
  }

  write(value: unknown): void {
    this.reserve(0);
    switch (typeof value) {
      case 'string':
        return this.string(value);
      case 'number':
        if (Object.is(value, -0)) this.text += '{"$":"number","v":"-0"}';
        else this.text += Number.isFinite(value) ? value : `{"$":"number","v":"${value}"}`;
        return;
      case 'boolean':
        this.text += value;
        return;
      case 'undefined':
        this.text += '{"$":"undefined"}';
        return;
      case 'bigint':
        this.text += `{"$":"bigint","v":"${value}"}`;
        return;
      case 'object':
        if (value === null) this.text += 'null';
        else if (!this.reference(value)) this.object(value);
        return;
      default:
        throw this.refuse(`a ${typeof value}`);
    }
  }

  private string(value: string): void {
    this.reserve(value.length);
    this.text += value.length > 64 || NEEDS_ESCAPE.test(value) ? JSON.stringify(value) : `"${value}"`;
  }

  /** Writes a reference if the object was seen before, and otherwise numbers it. */
  private reference(value: object): boolean {
    if (this.root === undefined) {
      this.root = value;
      return false;
    }
    this.numbers ??= new Map<object, number>().set(this.root, 0);
    const number = this.numbers.get(value);
    if (number === undefined) this.numbers.set(value, this.numbers.size);
    else this.text += `{"$":"ref","v":${number}}`;
    return number !== undefined;
  }

  private object(value: object): void {
    if (this.path.length >= this.maxNesting) {
      const mend = this.maxNesting < MAX_NESTING ? ', or raise limits.payloadNesting' : '';
      const message = `The value nests more than ${this.maxNesting} levels deep. Flatten it${mend}.`;
      throw new LimitError('payloadNesting', message);
    }
    const prototype = Object.getPrototypeOf(value) as object | null;
    if (prototype === Object.prototype) this.fields(value);
    else if (Array.isArray(value) && Array.isArray(prototype)) this.array(value);
    else if (prototype === null) this.tagged('bare', () => this.fields(value));
    else if (prototype === Date.prototype) this.date(value as Date);
    else if (prototype === Map.prototype)
      this.tagged('map', () => this.pairs(value as Map<unknown, unknown>));
    else if (prototype === Set.prototype) this.tagged('set', () => this.array([...(value as Set<unknown>)]));
    else if (value instanceof Uint8Array) this.bytes(value);
    else if (isXml(value)) this.tagged('xml', () => this.xml(value));
    else this.instance(value, prototype);
  }

  private instance(value: object, prototype: object): void {
    const stored = storedInstanceOf(value);
    if (stored) this.fields(stored);
    else if (isForeignObjectPrototype(prototype)) this.fields(value);
    else throw this.refuse(`an instance of ${prototype.constructor?.name || 'a class'}`);
  }

  private tagged(kind: string, writeContent: () => void): void {
    this.text += `{"$":"${kind}","v":`;
    writeContent();
    this.text += '}';
  }

  private fields(value: object): void {
    let separator = '';
    this.text += '{';
    for (const key of Object.keys(value)) {
      this.path.push(key);
      const property = Object.getOwnPropertyDescriptor(value, key)!;
      if (property.get ?? property.set) throw this.refuse('a getter or setter');
      this.text += separator;
      this.string(isDollarKey(key) ? `$${key}` : key);
      this.text += ':';
      this.write(property.value);
      this.path.pop();
      separator = ',';
    }
    this.text += '}';
  }

  private array(items: unknown[]): void {
    let present = 0;
    this.text += '[';
    for (let index = 0; index < items.length; index++) {
      if (index > 0) this.text += ',';
      const item = items[index];
      if (item === undefined && !(index in items)) {
        if (++this.holes > MAX_HOLES) throw this.refuse(`an array with more than ${MAX_HOLES} holes`);
        this.text += '{"$":"hole"}';
        continue;
      }
      present++;
      this.path.push(index);
      this.write(item);
      this.path.pop();
    }
    this.text += ']';
    if (Object.values(items).length > present) {
      this.path.push(Object.keys(items)[present]!);
      throw this.refuse('a named property of an array');
    }
  }

  /** Keys and values alternate in one list. */
  private pairs(map: Map<unknown, unknown>): void {
    let index = 0;
    this.text += '[';
    for (const [key, item] of map) {
      if (index > 0) this.text += ',';
      this.path.push(typeof key === 'string' ? key : index);
      this.write(key);
      this.text += ',';
      this.write(item);
      this.path.pop();
      index++;
    }
    this.text += ']';
  }

  private date(value: Date): void {
    const time = value.getTime();
    this.text += `{"$":"date","v":${Number.isNaN(time) ? null : time}}`;
  }

  private bytes(value: Uint8Array): void {
    this.reserve(value.length);
    this.text += `{"$":"bytes","v":"${toBase64(value)}"}`;
  }

  private xml(document: XmlDocument): void {
    let text: string;
    try {
      text = xmlToString(document);
      // The DOM lets a script build a document that cannot be read back. That must fail now, not in a replay.
      if (text.length <= this.maxBytes) parseXml(text);
    } catch (error) {
      throw this.refuse(`an XML document that cannot be written (${messageOf(error)})`);
    }
    this.string(text);
  }

  private reserve(bytes: number): void {
    if (this.text.length + bytes <= this.maxBytes) return;
    const message = `The value takes more than ${this.maxBytes} bytes. Send less, or raise limits.payloadBytes.`;
    throw new LimitError('payloadBytes', message);
  }

  private refuse(what: string): ValueError {
    const path = pathText(this.path);
    const allowed = 'JSON, undefined, BigInt, Date, Map, Set, Uint8Array or an XML document';
    return new ValueError('unsupported-value', `Cannot store ${what} at ${path}. Use ${allowed}.`, path);
  }
}

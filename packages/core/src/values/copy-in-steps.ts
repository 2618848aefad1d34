import { storedInstanceOf } from './codecs.js';
import { copyValue } from './copy.js';
import { MAX_HOLES, MAX_NESTING, ValueError, isForeignObjectPrototype, setOwn } from './format.js';
import { isXml } from './xml.js';

const MEMBERS_PER_STEP = 1024;
const SHORT_ARRAY = 1024;

/** An object whose members are being copied. */
interface Frame {
  source: object;
  copy: object;
  /** An object's keys, a set's items, or a map's keys and values in turn. An array needs none. */
  members: unknown[] | undefined;
  length: number;
  next: number;
  /** In a map, the copy of the key whose value comes next. */
  key?: unknown;
  holes: number;
}

/**
 * What `copyValue` gives, made without text in between, and with pauses. The value must not change until it has
 * returned. It runs no getter of an item or a field, and no iterator of the value's own.
 *
 * @throws ValueError for what the codec does not carry, and for nesting of more than 1,000 levels.
 */
export function* copyInSteps(value: unknown): Generator<void, unknown> {
  if (typeof value === 'number' || typeof value === 'string') return value;
  const copier = new Copier();
  const copy = copier.begin(value);
  while (copier.step()) yield;
  return copy;
}

class Copier {
  readonly #copies = new Map<object, object>();
  /** Depth first, as the codec goes, so that a shared object counts at the same depth. */
  readonly #frames: Frame[] = [];
  #holes = 0;

  /** Gives a value's copy, which later steps fill. */
  begin(value: unknown): unknown {
    if (typeof value === 'function' || typeof value === 'symbol') throw refusal(`a ${typeof value}`);
    if (typeof value !== 'object' || value === null) return value;
    let copy = this.#copies.get(value);
    if (copy) return copy;
    if (this.#frames.length >= MAX_NESTING) throw refusal(`more than ${MAX_NESTING} levels of nesting`);
    this.#copies.set(value, (copy = this.#open(value)));
    return copy;
  }

  /** Copies some members, and says whether there are more. */
  step(): boolean {
    const frames = this.#frames;
    for (let count = 0; count < MEMBERS_PER_STEP && frames.length > 0; count++) {
      const frame = frames[frames.length - 1]!;
      if (frame.next < frame.length) this.#copyMember(frame, frame.next++);
      else if (!frames.pop()!.members) refuseNamedProperty(frame);
    }
    return frames.length > 0;
  }

  #open(value: object): object {
    const prototype = Object.getPrototypeOf(value) as object | null;
    if (prototype === Object.prototype) return this.#push(value, {}, Object.keys(value));
    if (Array.isArray(value) && Array.isArray(prototype)) return this.#push(value, [], undefined);
    if (prototype === null) return this.#push(value, Object.create(null) as object, Object.keys(value));
    if (prototype === Date.prototype) return new Date(ofReal(() => Date.prototype.getTime.call(value)));
    if (prototype === Map.prototype) return this.#push(value, new Map(), itemsOf(value).flat());
    if (prototype === Set.prototype) return this.#push(value, new Set(), itemsOf(value));
    if (value instanceof Uint8Array && ArrayBuffer.isView(value)) return new Uint8Array(value);
    if (isXml(value)) return copyValue(value) as object;
    const fields = storedInstanceOf(value) ?? (isForeignObjectPrototype(prototype) && value);
    if (fields) return this.#push(fields, {}, Object.keys(fields));
    throw refusal('an instance of a class');
  }

  #push(source: object, copy: object, members: unknown[] | undefined): object {
    const { length } = members ?? (source as unknown[]);
    this.#frames.push({ source, copy, members, length, next: 0, key: undefined, holes: 0 });
    return copy;
  }

  #copyMember(frame: Frame, index: number): void {
    const { source, copy, members } = frame;
    if (copy instanceof Set) copy.add(this.begin(members![index]));
    else if (copy instanceof Map) {
      if (index % 2 === 0) frame.key = this.begin(members![index]);
      else copy.set(frame.key, this.begin(members![index]));
    } else {
      const key = members ? (members[index] as string) : index;
      const property = Object.getOwnPropertyDescriptor(source, key);
      if (!property) return this.#addHole(frame);
      if (property.get ?? property.set) throw refusal('a getter or setter');
      if (members) setOwn(copy as Record<string, unknown>, key as string, this.begin(property.value));
      else (copy as unknown[]).push(this.begin(property.value));
    }
  }

  #addHole(frame: Frame): void {
    if (++this.#holes > MAX_HOLES) throw refusal(`an array with more than ${MAX_HOLES} holes`);
    frame.holes++;
    (frame.copy as unknown[]).length++;
  }
}

function itemsOf(collection: object): unknown[] {
  if (Object.hasOwn(collection, Symbol.iterator)) throw refusal('a collection with an iterator of its own');
  return ofReal(() => [...(collection as Iterable<unknown>)]);
}

/** Calls a method of a date, map or set. It fails for an object that only inherits from one. */
function ofReal<Result>(call: () => Result): Result {
  try {
    return call();
  } catch {
    throw refusal('an object with a prototype of its own');
  }
}

function refuseNamedProperty({ source, length, holes }: Frame): void {
  // Listing the keys makes a string for each item, so a long array has its values counted.
  const count = (length <= SHORT_ARRAY ? Object.keys(source) : Object.values(source)).length;
  if (count > length - holes) throw refusal('a named property of an array');
}

function refusal(what: string): ValueError {
  return new ValueError('unsupported-value', `Cannot copy ${what}.`);
}

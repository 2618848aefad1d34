import { messageOf } from '../errors.js';
import { MAX_NESTING, ValueError, fromBase64, isDollarKey, setOwn } from './format.js';
import { parseXml } from './xml.js';

const TAG_OR_ESCAPED_KEY = /\$"\s*:/;
const SPECIAL_NUMBERS = new Set<unknown>(['NaN', 'Infinity', '-Infinity', '-0']);

type Fields = Record<string, unknown>;

/**
 * The value that `encodeValue` wrote.
 *
 * @throws ValueError with the code `damaged-value`, for text that is no encoded value.
 */
export function decodeValue(text: string): unknown {
  // Each guard of a typed chart gives one of these.
  if (text === 'true' || text === 'false') return text === 'true';
  try {
    const json: unknown = JSON.parse(text);
    return text.includes('$') && TAG_OR_ESCAPED_KEY.test(text) ? new Decoder().read(json, 0) : json;
  } catch (cause) {
    throw new ValueError('damaged-value', `The text is no encoded value: ${messageOf(cause)}`, '$', {
      cause,
    });
  }
}

class Decoder {
  /** Every object so far, in the encoder's order. Each is listed before its content is read, for cycles. */
  private readonly objects: object[] = [];

  read(json: unknown, depth: number): unknown {
    if (typeof json !== 'object' || json === null) return json;
    if (depth > MAX_NESTING) throw new RangeError(`it nests more than ${MAX_NESTING} levels deep`);
    if (Array.isArray(json)) return this.array(json, depth);
    const fields = json as Fields;
    return Object.hasOwn(fields, '$')
      ? this.tagged(fields.$, fields.v, depth)
      : this.fields(fields, {}, depth);
  }

  private list<T extends object>(object: T): T {
    this.objects.push(object);
    return object;
  }

  private array(items: unknown[], depth: number): unknown[] {
    this.list(items);
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      if (typeof item !== 'object' || item === null) continue;
      if ((item as Fields).$ === 'hole') Reflect.deleteProperty(items, index);
      else items[index] = this.read(item, depth + 1);
    }
    return items;
  }

  private fields(json: Fields, target: Fields, depth: number): Fields {
    this.list(target);
    for (const key of Object.keys(json)) {
      setOwn(target, isDollarKey(key) ? key.slice(1) : key, this.read(json[key], depth + 1));
    }
    return target;
  }

  private tagged(kind: unknown, content: unknown, depth: number): unknown {
    if (kind === 'undefined') return undefined;
    if (kind === 'number' && SPECIAL_NUMBERS.has(content)) return Number(content);
    if (kind === 'date' && content === null) return this.list(new Date(NaN));
    if (typeof content === 'number') {
      if (kind === 'date') return this.list(new Date(content));
      if (kind === 'ref' && this.objects[content]) return this.objects[content];
    } else if (typeof content === 'string') {
      if (kind === 'bigint' && /^-?\d+$/.test(content)) return BigInt(content);
      if (kind === 'bytes') return this.list(fromBase64(content));
      if (kind === 'xml') return this.list(parseXml(content));
    } else if (Array.isArray(content)) {
      if (kind === 'map' && content.length % 2 === 0) return this.map(content, depth);
      if (kind === 'set') return this.set(content, depth);
    } else if (kind === 'bare' && typeof content === 'object' && content !== null) {
      return this.fields(content as Fields, Object.setPrototypeOf({}, null) as Fields, depth);
    }
    const name = typeof kind === 'string' ? JSON.stringify(kind.slice(0, 40)) : 'without a name';
    throw new SyntaxError(`the tag ${name} is unknown or has the wrong content`);
  }

  private map(pairs: unknown[], depth: number): Map<unknown, unknown> {
    const map = this.list(new Map<unknown, unknown>());
    for (let index = 0; index < pairs.length; index += 2) {
      map.set(this.read(pairs[index], depth + 1), this.read(pairs[index + 1], depth + 1));
    }
    return map;
  }

  private set(items: unknown[], depth: number): Set<unknown> {
    const set = this.list(new Set<unknown>());
    for (const item of items) set.add(this.read(item, depth + 1));
    return set;
  }
}

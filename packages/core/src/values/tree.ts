import { decodeValue } from './decode.js';
import { type ValueLimits, encodeValue } from './encode.js';
import { ValueError, isPlain, pathText, setOwn } from './format.js';

/** The text of a value goes inside that of a record, which must stay within the decoder's depth. */
const LIMITS: ValueLimits = { payloadBytes: Infinity, payloadNesting: 900 };
/** Objects that share their parts can stand for a tree of any size. */
const MOST_COPIES = 1_000_000;

/**
 * As `encodeValue`, but an object that is in several places is written out in each, so that a later change to one
 * place leaves the others alone.
 *
 * @throws ValueError for a cycle too.
 */
export function encodeTree(value: unknown): string {
  if (value !== 0 && Number.isFinite(value)) return String(value);
  const text = encodeValue(value, LIMITS);
  return text.includes('{"$":"ref"') ? encodeValue(unshare(decodeValue(text)), LIMITS) : text;
}

function unshare(root: unknown): unknown {
  const seen = new Set<object>();
  const ancestors = new Set<object>();
  const path: (string | number)[] = [];
  let copies = 0;

  const refuse = (what: string): ValueError =>
    new ValueError('unsupported-value', `Cannot store ${what} at ${pathText(path)}.`, pathText(path));

  function copyAt(key: string | number, value: unknown): unknown {
    path.push(key);
    const copied = copy(value);
    path.pop();
    return copied;
  }

  function copy(value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (ancestors.has(value)) throw refuse('an object that contains itself');
    if (seen.has(value) && ++copies > MOST_COPIES) throw refuse(`more than ${MOST_COPIES} repeated objects`);
    seen.add(value);
    ancestors.add(value);
    const copied = copyObject(value);
    ancestors.delete(value);
    return copied;
  }

  function copyObject(value: object): unknown {
    if (Array.isArray(value)) return value.map((item, index) => copyAt(index, item));
    if (value instanceof Set) return new Set([...value].map((item, index) => copyAt(index, item)));
    if (value instanceof Map)
      return new Map([...value].map(([key, item], index) => [copyAt(index, key), copyAt(index, item)]));
    if (!isPlain(value)) return decodeValue(encodeValue(value));
    const fields = Object.create(Object.getPrototypeOf(value) as object | null) as Record<string, unknown>;
    for (const [key, item] of Object.entries(value)) setOwn(fields, key, copyAt(key, item));
    return fields;
  }

  return copy(root);
}

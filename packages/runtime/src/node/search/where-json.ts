import { invalidArgument } from '@vertep/core';
import type { Where } from './query.js';

/** Deep enough for `{ name: { in: [value] } }`. */
const DEPTH = 3;

/** A `where` from parsed JSON, in which a date is `{ "$date": "…" }` and a BigInt `{ "$bigint": "…" }`. */
export function whereFromJson(json: unknown): Where {
  return revive(json, DEPTH) as Where;
}

function revive(json: unknown, depth: number): unknown {
  if (typeof json !== 'object' || json === null || depth < 0) return json;
  if (Array.isArray(json)) return json.map((item) => revive(item, depth - 1));
  const entries = Object.entries(json);
  const [tag, text] = (depth < DEPTH && entries.length === 1 && entries[0]) || [];
  if (tag === '$date') {
    if (typeof text === 'string' && /^\d{4}-\d\d-\d\d(T.*(Z|[+-]\d\d:\d\d))?$/.test(text))
      return new Date(text);
    throw invalidArgument('`$date` takes a day, or a time with its zone, such as 2030-01-31T12:00:00Z.');
  }
  if (tag === '$bigint') {
    if (typeof text === 'string' && /^-?\d{1,10000}$/.test(text)) return BigInt(text);
    throw invalidArgument('`$bigint` takes digits in quotes, such as "12".');
  }
  return Object.fromEntries(entries.map(([name, value]) => [name, revive(value, depth - 1)]));
}

import { MAX_NESTING, toBase64 } from './format.js';
import { isXml, xmlToString } from './xml.js';

/** A value that `JSON.stringify` writes without loss. */
export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** Written out as a tree, shared references can grow exponentially. This bounds the values and characters repeated. */
const MAX_REPEATED = 1_000_000;

/**
 * A readable, plain-JSON view of a value, for HTTP and terminals. It loses types, so never store it.
 *
 * A Date becomes ISO text, a BigInt or a non-finite number its digits or name, bytes base64, a document XML text,
 * a Set an array, and a Map an array of pairs. `undefined` is left out of objects, and is `null` elsewhere.
 * A cycle shows as `"[circular]"`, and a function as `"[function]"`.
 */
export function toJson(value: unknown): Json {
  return new Viewer().view(value, false);
}

class Viewer {
  private readonly open = new Set<object>();
  private readonly seen = new Set<object>();
  private repeated = 0;

  view(value: unknown, isRepeat: boolean): Json {
    if (isRepeat) this.repeated++;
    switch (typeof value) {
      case 'string':
        if (isRepeat) this.repeated += value.length;
        return value;
      case 'boolean':
        return value;
      case 'number':
        return Number.isFinite(value) ? value + 0 : String(value);
      case 'bigint':
        return this.view(String(value), isRepeat);
      case 'undefined':
        return null;
      case 'object':
        return value && this.object(value);
      default:
        return `[${typeof value}]`;
    }
  }

  private object(value: object): Json {
    if (this.open.has(value)) return '[circular]';
    if (this.open.size >= MAX_NESTING) return '[too deep]';
    const isRepeat = this.seen.has(value);
    if (isRepeat && this.repeated > MAX_REPEATED) return '[repeated]';
    this.seen.add(value);
    this.open.add(value);
    const json = this.content(value, (item) => this.view(item, isRepeat));
    this.open.delete(value);
    return json;
  }

  private content(value: object, view: (item: unknown) => Json): Json {
    if (value instanceof Date) return Number.isNaN(value.getTime()) ? null : value.toISOString();
    if (value instanceof Uint8Array) return view(toBase64(value));
    if (value instanceof Error) return { name: value.name, message: value.message };
    if (value instanceof Map) return Array.from(value, ([key, item]) => [view(key), view(item)]);
    if (value instanceof Set || Array.isArray(value)) return Array.from(value, view);
    if (isXml(value)) return view(xmlToString(value));
    const fields: [string, Json][] = [];
    for (const [key, item] of Object.entries(value)) {
      if (item !== undefined) fields.push([view(key) as string, view(item)]);
    }
    return Object.fromEntries(fields);
  }
}

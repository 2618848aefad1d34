import { decodeValue } from './decode.js';
import { type ValueLimits, encodeValue } from './encode.js';

/**
 * A deep copy that is exactly what storing the value and reading it back would give. It throws as `encodeValue` does.
 * @param count Told about how long the encoded value is, unless it is no string or object.
 */
export function copyValue(value: unknown, limits?: ValueLimits, count?: (length: number) => void): unknown {
  const type = typeof value;
  if (type === 'undefined' || type === 'number' || type === 'boolean' || value === null) return value;
  // An escaped UTF-16 unit takes six bytes at most.
  if (typeof value === 'string' && value.length * 6 + 2 <= (limits?.payloadBytes ?? Infinity)) {
    count?.(value.length);
    return value;
  }
  const encoded = encodeValue(value, limits);
  count?.(encoded.length);
  return decodeValue(encoded);
}

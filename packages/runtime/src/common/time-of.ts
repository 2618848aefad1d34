/** The time of a Date. Anything else has none, even if it inherits from `Date.prototype`. It runs none of the value's code. */
export function timeOf(value: unknown): number | undefined {
  if (!(value instanceof Date)) return undefined;
  try {
    return Date.prototype.getTime.call(value);
  } catch {
    return undefined;
  }
}

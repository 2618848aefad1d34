/**
 * `text.charCodeAt(index)`, for a hash's loop. V8 has many kinds of string (flat, joined, sliced, interned), and a
 * hash meets them all, so it would look the method up afresh for each character. The same goes for `length`: read it
 * once, before the loop.
 */
export function codeUnitAt(text: string, index: number): number {
  return String.prototype.charCodeAt.call(text, index);
}

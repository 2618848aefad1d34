// oxlint-disable no-control-regex

// SQLite text cannot be trusted with NUL or a lone surrogate. Each is written as U+0001 and four digits from
// U+0010..U+001F. Those characters are escaped too, so a search for escaped text never matches half an escape.
const MAY_NEED_ESCAPE = /[\0\x01\x10-\x1f\ud800-\udfff]/;
const NEEDS_ESCAPE = /[\0\x01\x10-\x1f\p{Surrogate}]/gu;
const ESCAPE = /\x01([\x10-\x1f]{4})/g;
const SHIFTS = [12, 8, 4, 0];

/** Any string, as text that survives SQLite. Ordinary text is unchanged. */
export function toSqlText(text: string): string {
  if (!MAY_NEED_ESCAPE.test(text)) return text;
  return text.replace(NEEDS_ESCAPE, escapeOf);
}

/** What stands for one UTF-16 unit. */
export function escapeOf(unit: string): string {
  return String.fromCharCode(1, ...SHIFTS.map((shift) => 0x10 | ((unit.charCodeAt(0) >> shift) & 0xf)));
}

/** Undoes `toSqlText`. */
export function fromSqlText(text: string): string {
  if (!text.includes('\x01')) return text;
  return text.replace(ESCAPE, (_, digits: string) =>
    String.fromCharCode(SHIFTS.reduce((unit, shift, i) => unit | ((digits.charCodeAt(i) & 0xf) << shift), 0)),
  );
}

/** A caller's limit as one that SQLite accepts: it takes no fraction or infinity, and a negative means none. */
export function toSqlLimit(limit: number): number {
  return Math.max(0, Math.min(Math.floor(limit), 2 ** 31 - 1));
}

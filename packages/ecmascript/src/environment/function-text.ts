/** These comments enclose the code that a function has only for the rules after the first. */
export const ADDED_START = '/*$vt<*/';
/** See `ADDED_START`. */
export const ADDED_END = '/*$vt>*/';

/** The text that a function had under rules 1, where a chart could read and store it. */
export function firstRulesText(callee: unknown): string {
  return Function.prototype.toString.call(callee).replace(/\/\*\$vt<\*\/.*?\/\*\$vt>\*\//gs, '');
}

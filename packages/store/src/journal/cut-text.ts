/** A store holds a variable's string whole up to this length. Digests depend on this number. */
export const LONGEST_STORED_TEXT = 4096;

/** A string as a store holds it. A longer one is cut, so that a turn that adds to it does not store it all again. */
export function storedText(text: string): string {
  return isCutText(text) ? `${text.slice(0, LONGEST_STORED_TEXT)}…` : text;
}

/** Whether a stored value is only the start of its variable's string. */
export function isCutText(value: unknown): boolean {
  return typeof value === 'string' && value.length > LONGEST_STORED_TEXT;
}

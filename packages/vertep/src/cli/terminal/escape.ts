/** What a terminal would act on, or would reorder a line for. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

function codeOf(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Text that stays on one line and cannot steer a terminal. JSON text keeps its meaning. */
export function escapeLine(text: string): string {
  return text.replace(UNSAFE, codeOf);
}

/** As `escapeLine`, but it keeps line feeds and tabs. */
export function escapeLines(text: string): string {
  return text.replace(UNSAFE, (character) => ('\n\t'.includes(character) ? character : codeOf(character)));
}

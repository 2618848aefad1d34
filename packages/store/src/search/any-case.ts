/** For each character of a text, its spellings in lower and upper case. */
export function spellingsOf(text: string): string[][] {
  return Array.from(text, (character) => {
    const upper = character.toUpperCase();
    const all = [character, character.toLowerCase(), upper, upper.toLowerCase(), upper === 'Σ' ? 'ς' : upper];
    return [...new Set(all)].filter((spelling) => spelling.length === character.length);
  });
}

/** A regular expression for a text in any letter case, which JavaScript and PostgreSQL read alike in every locale. */
export function anyCasePattern(text: string): string {
  return spellingsOf(text)
    .map(
      (spellings) => `(?:${spellings.map((each) => each.replace(/[\\^$.*+?()[\]{}|]/, '\\$&')).join('|')})`,
    )
    .join('');
}

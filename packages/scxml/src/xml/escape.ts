const REFERENCES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function reference(character: string): string {
  return REFERENCES[character] ?? `&#${character.charCodeAt(0)};`;
}

/** Text as it stands between tags. A literal carriage return would read back as a line feed. */
export function escapeText(text: string): string {
  return text.replace(/[&<>\r]/g, reference);
}

/** Text as it stands between double quotes. A literal tab or line end would read back as a space. */
export function escapeAttribute(text: string): string {
  return text.replace(/[&<"\t\n\r]/g, reference);
}

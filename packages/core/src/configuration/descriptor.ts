/**
 * Whether an event descriptor (`order`, `order.`, `order.*` or `*`) matches a name, token by token.
 * If `exact`, one with no `*` matches its own name only.
 */
export function matchesDescriptor(descriptor: string, name: string, exact?: boolean): boolean {
  if (exact && descriptor !== '*' && !descriptor.endsWith('.*')) return descriptor === name;
  const stem = stemOf(descriptor);
  return stem === '' || (name.startsWith(stem) && (name.length === stem.length || name[stem.length] === '.'));
}

/** The tokens that a descriptor asks for. Empty for the wildcard. */
export function stemOf(descriptor: string): string {
  if (descriptor === '*') return '';
  if (descriptor.endsWith('.*')) return descriptor.slice(0, -2);
  return descriptor.endsWith('.') ? descriptor.slice(0, -1) : descriptor;
}

/** The longest of the stems that a name starts with, or ''. Those stems match the two alike. */
export function longestStem(stems: ReadonlySet<string>, name: string): string {
  for (let end = name.length; end > 0; end = name.lastIndexOf('.', end - 1)) {
    const stem = name.slice(0, end);
    if (stems.has(stem)) return stem;
  }
  return '';
}

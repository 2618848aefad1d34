import { VertepError, didYouMean } from '@vertep/core';

/** Refuses options that are not an object, and a misspelt one: ignoring `id`, say, would apply a message twice. */
export function checkOptions(call: string, options: unknown, names: readonly string[]): void {
  if (options === undefined) return;
  if (typeof options !== 'object' || options === null) {
    throw new VertepError(
      'invalid-argument',
      `${call} takes its options as an object: { ${names.join(', ')} }.`,
    );
  }
  for (const name in options) {
    if (names.includes(name)) continue;
    const hint = didYouMean(name, names) || `. It takes ${names.join(', ')}.`;
    throw new VertepError('invalid-argument', `${call} has no option \`${name}\`${hint}`);
  }
}

/** Whether a value has all of these methods. */
export function hasMethods(value: unknown, ...names: string[]): boolean {
  return names.every((name) => typeof (value as Record<string, unknown> | undefined)?.[name] === 'function');
}

import { quote } from '@vertep/core';
import { isEmpty, type Scalar, type Tree } from '../tree/tree.js';
import { type KeyOf, KEYS, type Shape, SYNONYMS } from './keys.js';
import type { Reading } from '../tree/reading.js';

/** The values of one mapping, by key. */
export type Fields<S extends Shape> = Partial<Record<KeyOf<S>, Tree>>;

/** A number that YAML and ECMAScript spell alike. */
const PORTABLE_NUMBER = /^(-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?|0x[\da-fA-F]+|0o[0-7]+)$/;

/** Reads a mapping with known keys. An empty value stands for an empty mapping. */
export function fieldsOf<S extends Shape>(reading: Reading, tree: Tree, shape: S): Fields<S> {
  const keys: readonly string[] = KEYS[shape];
  const fields: Record<string, Tree> = {};
  if (tree.kind !== 'mapping' && !isEmpty(tree)) {
    reading.error(tree.at, 'invalid-value', `expected a mapping with keys from: ${keys.join(', ')}`);
  }
  for (const [key, value] of tree.kind === 'mapping' ? tree.entries : []) {
    if (!keys.includes(key.text)) reportUnknownKey(reading, key, keys);
    // In an object, `undefined` is the usual way to leave a key out.
    else if (typeof value.at === 'number' || !isBlank(value)) fields[key.text] = value;
  }
  return fields as Fields<S>;
}

/** Reports a key, with the one that was probably meant. */
function reportUnknownKey(reading: Reading, key: Scalar, keys: readonly string[]): undefined {
  const synonym = SYNONYMS.get(key.text.toLowerCase());
  const mend =
    synonym !== undefined && keys.includes(synonym)
      ? `; did you mean \`${synonym}\`?`
      : reading.suggest(key.text, keys) || `; the keys here are: ${keys.join(', ')}`;
  return reading.error(key.at, 'unknown-key', `unknown key ${quote(key.text)}${mend}`);
}

/** Reports a mapping that lacks a key. */
export function required<Key extends string>(
  reading: Reading,
  parent: Tree,
  fields: Partial<Record<Key, Tree>>,
  key: Key,
): Tree | undefined {
  return fields[key] ?? reading.error(parent.at, 'missing-key', `\`${key}\` is missing; add it`);
}

/** Whether nothing at all was written, not even `null`. */
export function isBlank(tree: Tree): boolean {
  return tree.kind === 'scalar' && tree.value === undefined;
}

/** The items of a list, or a single value as a list of one. */
export function itemsOf(tree: Tree | undefined): Tree[] {
  if (!tree || isEmpty(tree)) return [];
  return tree.kind === 'list' ? tree.items : [tree];
}

/** The entries of a mapping whose keys are the user's own names. */
export function entriesOf(reading: Reading, tree: Tree | undefined, expected: string): [Scalar, Tree][] {
  if (!tree || isEmpty(tree)) return [];
  if (tree.kind === 'mapping') return tree.entries;
  return reading.error(tree.at, 'invalid-value', `expected ${expected}`) ?? [];
}

/** A name, an address or a duration, as it was spelt. */
export function textOf(reading: Reading, tree: Tree | undefined): string | undefined {
  if (!tree) return undefined;
  if (tree.kind !== 'scalar') {
    return reading.error(tree.at, 'invalid-value', `expected text, not a ${tree.kind}; put it in quotes`);
  }
  if (tree.value !== undefined) return tree.text;
  return reading.error(
    tree.at,
    'missing-value',
    'a value is missing; text that starts with `#` needs quotes',
  );
}

/** A list of names, or names with spaces between them. */
export function wordsOf(reading: Reading, tree: Tree | undefined): string[] {
  if (tree?.kind === 'list') return tree.items.flatMap((item) => textOf(reading, item) ?? []);
  return textOf(reading, tree)?.match(/\S+/g) ?? [];
}

/** One of a fixed set of words. */
export function choiceOf<Choice extends string>(
  reading: Reading,
  tree: Tree | undefined,
  choices: readonly Choice[],
  code = 'invalid-value',
): Choice | undefined {
  const text = textOf(reading, tree);
  const choice = choices.find((candidate) => candidate === text);
  if (!tree || text === undefined || choice) return choice;
  const mend = reading.suggest(text, choices) || `; use one of: ${choices.join(', ')}`;
  return reading.error(tree.at, code, `${quote(text)} is not supported here${mend}`);
}

/** `true` or `false`; false if absent. */
export function flagOf(reading: Reading, tree: Tree | undefined): boolean {
  if (!tree) return false;
  if (tree.kind === 'scalar' && typeof tree.value === 'boolean') return tree.value;
  return reading.error(tree.at, 'invalid-value', 'expected `true` or `false`') ?? false;
}

/** A number. */
export function numberOf(reading: Reading, tree: Tree | undefined): number | undefined {
  if (!tree) return undefined;
  if (tree.kind === 'scalar' && typeof tree.value === 'number') return tree.value;
  return reading.error(tree.at, 'invalid-value', 'expected a number');
}

/** Whether a value is the long form of something whose short form is an expression. */
export function isLongForm(tree: Tree): boolean {
  return tree.kind === 'mapping' && tree.entries.length > 0;
}

/** Source code. Numbers, booleans, `null`, `[]` and `{}` stand for themselves. */
export function expressionOf(reading: Reading, tree: Tree | undefined): string | undefined {
  if (!tree || isBlank(tree)) return textOf(reading, tree);
  if (tree.kind === 'scalar') return PORTABLE_NUMBER.test(tree.text) ? tree.text : String(tree.value);
  if (tree.kind === 'list' && tree.items.length === 0) return '[]';
  if (tree.kind === 'mapping' && tree.entries.length === 0) return '{}';
  const message = `expected an expression, not a ${tree.kind}; put the code in quotes, or give data as \`content\``;
  return reading.error(tree.at, 'invalid-value', message);
}

/** Inline text as it stands, or any other value as JSON. */
export function inlineOf(reading: Reading, tree: Tree | undefined): string | undefined {
  if (!tree || isBlank(tree)) return undefined;
  return tree.kind === 'scalar' && typeof tree.value === 'string' ? tree.value : jsonOf(reading, tree);
}

function jsonOf(reading: Reading, tree: Tree): string {
  if (tree.kind === 'list') return `[${tree.items.map((item) => jsonOf(reading, item)).join(',')}]`;
  if (tree.kind === 'mapping') {
    const members = tree.entries.map(
      ([key, value]) => `${JSON.stringify(key.text)}:${jsonOf(reading, value)}`,
    );
    return `{${members.join(',')}}`;
  }
  if (typeof tree.value === 'number' && !Number.isFinite(tree.value)) {
    reading.error(tree.at, 'invalid-value', `JSON cannot hold ${tree.value}; use an expression instead`);
  }
  return JSON.stringify(tree.value ?? null);
}

/** One named value, in its long form. */
export interface Named {
  key: Tree;
  name: string;
  fields: Partial<Record<'expr' | 'src' | 'content' | 'location', Tree>>;
}

const NAMED = {
  variable: ['listedVariable', 'id'],
  param: ['listedParam', 'name'],
  assignment: ['listedAssignment', 'location'],
} as const;

/** Reads `name: expression`, `name: { expr: … }`, or a list of mappings that each hold their name. */
export function namedValues(reading: Reading, tree: Tree | undefined, shape: keyof typeof NAMED): Named[] {
  if (tree?.kind !== 'list') {
    return entriesOf(reading, tree, 'a mapping from names to expressions').map(([key, value]) => ({
      key,
      name: key.text,
      fields: isLongForm(value) ? fieldsOf(reading, value, shape) : isBlank(value) ? {} : { expr: value },
    }));
  }
  const [listedShape, nameKey] = NAMED[shape];
  return tree.items.flatMap((item) => {
    const fields = fieldsOf(reading, item, listedShape);
    const key = required(reading, item, fields, nameKey);
    const name = textOf(reading, key);
    return key && name !== undefined ? { key, name, fields } : [];
  });
}

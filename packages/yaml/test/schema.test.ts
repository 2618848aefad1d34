import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readYaml, writeYaml } from '../src/index.js';
import { KEYS } from '../src/read/keys.js';
import { EVERY_KEY, problemsOf, SOURCES } from './fixtures.js';

const schema = JSON.parse(readFileSync(new URL('../chart.schema.json', import.meta.url), 'utf8'));
const fitsSchema = new Ajv2020({ allowUnionTypes: true }).compile(schema);

function* mappingsIn(value: unknown): Generator<Record<string, unknown>> {
  if (typeof value !== 'object' || value === null) return;
  if (!Array.isArray(value)) yield value as Record<string, unknown>;
  for (const child of Object.values(value)) yield* mappingsIn(child);
}

test('the schema and the reader know the same keys', () => {
  const inSchema = Object.entries<{ properties?: object }>(schema.$defs).flatMap(([shape, { properties }]) =>
    Object.keys(properties ?? {}).map((key) => `${shape}.${key}`),
  );
  const inReader = Object.entries(KEYS).flatMap(([shape, keys]) => keys.map((key) => `${shape}.${key}`));
  // The schema has an `if` action as a definition of its own.
  expect(new Set([...inSchema, 'action.if'])).toEqual(new Set(inReader));
});

test('the schema accepts every key, as written by hand and by the writer', () => {
  expect(fitsSchema(parse(EVERY_KEY))).toBe(true);
  expect(fitsSchema(parse(writeYaml(readYaml(EVERY_KEY, SOURCES).chart)))).toBe(true);
});

test('the schema and the reader agree on a stray key in each mapping', () => {
  const chart = parse(EVERY_KEY);
  let refused = 0;
  for (const mapping of Array.from(mappingsIn(chart))) {
    mapping.stray = {};
    const isRead = problemsOf(JSON.stringify(chart), SOURCES).length === 0;
    expect(fitsSchema(chart), JSON.stringify(mapping)).toBe(isRead);
    if (!isRead) refused++;
    delete mapping.stray;
  }
  expect(refused).toBeGreaterThan(50);
});

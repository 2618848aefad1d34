import { readFileSync } from 'node:fs';
import { ChartError, type ReadResult } from '@vertep/core';
import { readTurtle, writeTurtle } from '@vertep/rdf';
import { readYaml, writeYaml } from '@vertep/yaml';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const SOURCES = { readSource: () => '[1]' };
const YAML = readFileSync(new URL('../../yaml/test/charts/every-key.yaml', import.meta.url), 'utf8');
const TURTLE = writeTurtle(readYaml(YAML, SOURCES).chart);
const INSERTS = [
  ...Array.from('{}[]:,-?*&!|>\'"#%@\\;.<\n\t \0\ud800'),
  ...'&a *a !!set !!str null ~ [] {} __proto__ .inf --- << >> () _:b "x"@en 1e999'.split(' '),
];

const edit = fc.record({
  kind: fc.constantFrom('delete', 'insert', 'replace', 'copy', 'swap'),
  at: fc.noBias(fc.nat()),
  from: fc.noBias(fc.nat()),
  insert: fc.constantFrom(...INSERTS),
});

/** Texts that are a few tokens away from a valid one. */
function mutantsOf(text: string): fc.Arbitrary<string> {
  const original = text.match(/\s+|[\w.]+|[^]/g) ?? [];
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => {
    const tokens = [...original];
    for (const { kind, insert, ...places } of edits) {
      const [at, from] = [places.at % tokens.length, places.from % tokens.length];
      if (kind === 'swap') [tokens[at], tokens[from]] = [tokens[from], tokens[at]];
      else if (kind === 'copy') tokens[at] = tokens[from];
      else tokens[at] = { delete: '', replace: insert, insert: insert + tokens[at] }[kind];
    }
    return tokens.join('');
  });
}

test.each<[string, string, (text: string) => ReadResult | Promise<ReadResult>]>([
  ['YAML', YAML, (text) => readYaml(text, SOURCES)],
  ['Turtle', TURTLE, readTurtle],
])('damaged %s gives a ChartError, or a chart that can be written again', async (_, text, read) => {
  const outcomes = new Set<string>();
  const property = fc.asyncProperty(mutantsOf(text), async (mutant) => {
    let result: ReadResult;
    try {
      result = await read(mutant);
    } catch (error) {
      if (!(error instanceof ChartError)) throw error;
      for (const { code } of error.diagnostics) outcomes.add(code);
      return;
    }
    outcomes.add('accepted');
    expect(readYaml(writeYaml(result.chart)).chart).toStrictEqual(result.chart);
  });
  await fc.assert(property, { seed: 7, numRuns: 500, endOnFailure: true });
  expect([...outcomes]).toEqual(expect.arrayContaining(['accepted', 'syntax']));
  expect(outcomes.size).toBeGreaterThan(2);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { VertepError } from '@vertep/core';
import { compile, ecmascript } from '@vertep/ecmascript';
import { readScxml, writeScxml } from '@vertep/scxml';
import { EVERYTHING } from '../../scxml/test/documents.js';

const SPECIAL = [
  '<',
  '>',
  '&',
  '"',
  '',
  '\0',
  '\uD800',
  '&#13;',
  '<![CDATA[',
  '<!--',
  '"__proto__"',
  '"constructor"',
  '""',
];

/** Swaps pieces of the document for other pieces of it, at one grain. */
function mutations(pattern) {
  const pieces = EVERYTHING.split(pattern);
  const edit = fc.tuple(
    fc.nat(pieces.length - 1),
    fc.nat(pieces.length - 1),
    fc.option(fc.constantFrom(...SPECIAL), { freq: 2 }),
  );
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) => {
    const changed = [...pieces];
    // Matches and the text between them alternate, and like replaces like.
    for (const [at, from, special] of edits)
      changed[at] = special ?? pieces[from - (from % 2) + (at % 2)] ?? '';
    return changed.join('');
  });
}

test('a mutated document is refused with a VertepError, or compiles and survives a round trip', () => {
  let accepted = 0;
  const documents = fc.oneof(...[/("[^"]*")/, /(<[^<>]*\/>)/, /( [\w:-]+="[^"]*")/, /(\w+)/].map(mutations));
  const property = fc.property(documents, (text) => {
    let chart;
    try {
      chart = readScxml(text, { datamodel: ecmascript }).chart;
    } catch (error) {
      if (error instanceof VertepError) return;
      throw error;
    }
    accepted++;
    compile(chart);
    expect(readScxml(writeScxml(chart)).chart).toStrictEqual(chart);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
  expect(accepted).toBeGreaterThan(50);
});

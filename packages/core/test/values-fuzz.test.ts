import fc from 'fast-check';
import { expect, it } from 'vitest';
import { VertepError, copyInSteps, decodeValue, encodeValue, parseXml, toJson } from '@vertep/core';

const RUNS = { seed: 20, numRuns: Number(process.env.VERTEP_FUZZ_RUNS ?? 1000) };
const TAG_WORDS = [
  '$',
  '$$',
  'v',
  '__proto__',
  'constructor',
  'ref',
  'hole',
  'date',
  'map',
  'set',
  'bare',
  'xml',
];

const text = fc.oneof(
  fc.constantFrom(...TAG_WORDS),
  fc.string({ unit: fc.nat(0xffff).map((unit) => String.fromCharCode(unit)), maxLength: 4 }),
  fc.string({ maxLength: 4 }),
);
const tree = fc.anything({
  key: text,
  values: [
    text,
    fc.double(),
    fc.nat(3),
    fc.bigInt(),
    fc.date(),
    fc.uint8Array({ maxLength: 5 }),
    fc.constantFrom(undefined, null, true, -0, NaN),
  ],
  maxDepth: 3,
  maxKeys: 4,
  withMap: true,
  withSet: true,
  withNullPrototype: true,
  withSparseArray: true,
});
/** A value with shared references and a cycle. */
const graph = fc.tuple(tree, tree).map(([first, second]) => {
  const root: unknown[] = [first, { second, first }];
  root.push(new Map([[second, root]]));
  return root;
});

it('any value reads back equal, and writes again as the same text', () => {
  fc.assert(
    fc.property(graph, (value) => {
      const encoded = encodeValue(value);
      // Through UTF-8, as a store would keep it.
      const copy = decodeValue(Buffer.from(encoded).toString());
      expect(copy).toEqual(value);
      expect(encodeValue(copy)).toBe(encoded);
    }),
    RUNS,
  );
});

it('a copy made in steps is what the codec would give', () => {
  fc.assert(
    fc.property(graph, (value) => {
      const steps = copyInSteps([value, parseXml('<a b="c">d</a>')]);
      let step = steps.next();
      while (!step.done) step = steps.next();
      expect(encodeValue(step.value)).toBe(encodeValue([value, parseXml('<a b="c">d</a>')]));
      expect((step.value as unknown[])[0]).not.toBe(value);
    }),
    RUNS,
  );
});

it('a large value is copied with pauses', () => {
  expect([...copyInSteps(Array.from({ length: 10_000 }, (_, id) => ({ id })))].length).toBeGreaterThan(10);
});

it('a mutated encoding is refused by name, or reads as a value that can be stored and shown', () => {
  const insertion = fc.oneof(
    text,
    fc.constantFrom('', '"', '[', ']', '{', '}', ',', '-', '9', 'e999', '<', 'null'),
  );
  const mutation = fc.tuple(fc.nat(), fc.nat(2), insertion, fc.boolean());
  const outcomes = { refused: 0, read: 0 };
  fc.assert(
    fc.property(graph, fc.array(mutation, { minLength: 1, maxLength: 2 }), (value, mutations) => {
      let damaged = encodeValue([value, parseXml('<a b="c">d</a>')]);
      for (const [place, length, inserted, isWholeString] of mutations) {
        // Replacing a whole string keeps the text JSON, so the damage reaches the tags.
        const strings = isWholeString ? [...damaged.matchAll(/(?<=")[\w$]+(?=")/g)] : [];
        const chosen = strings[place % strings.length];
        const start = chosen?.index ?? place % damaged.length;
        damaged = damaged.slice(0, start) + inserted + damaged.slice(start + (chosen?.[0].length ?? length));
      }
      let decoded: unknown;
      try {
        decoded = decodeValue(damaged);
      } catch (error) {
        expect(error).toBeInstanceOf(VertepError);
        outcomes.refused++;
        return;
      }
      outcomes.read++;
      const encoded = encodeValue(decoded);
      expect(encodeValue(decodeValue(encoded))).toBe(encoded);
      expect(JSON.stringify(toJson(decoded))).toBeTypeOf('string');
    }),
    RUNS,
  );
  expect(Math.min(outcomes.refused, outcomes.read)).toBeGreaterThan(RUNS.numRuns / 10);
  expect(Object.keys(Object.prototype)).toEqual([]);
});

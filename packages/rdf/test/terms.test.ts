import { DataFactory, Parser } from 'n3';
import { expect, test } from 'vitest';
import { literal, namedNode, quad, scalarLiteral, termToNQuads, toNQuads } from '../src/index.js';

test.each([
  ['a', 'a', 'string'],
  [true, 'true', 'boolean'],
  [-3, '-3', 'integer'],
  [10n ** 20n, '100000000000000000000', 'integer'],
  [1.5, '1.5', 'double'],
  [1e21, '1e+21', 'double'],
  [-Infinity, '-INF', 'double'],
  [new Date(0), '1970-01-01T00:00:00.000Z', 'dateTime'],
  [new Date('+010000-01-01T00:00:00Z'), '10000-01-01T00:00:00.000Z', 'dateTime'],
  [new Date('-000001-01-01T00:00:00Z'), '-0001-01-01T00:00:00.000Z', 'dateTime'],
])('%s is a typed literal', (value, text, type) => {
  expect(termToNQuads(scalarLiteral(value)!)).toBe(
    type === 'string' ? `"${text}"` : `"${text}"^^<http://www.w3.org/2001/XMLSchema#${type}>`,
  );
});

test('other values have no literal', () => {
  for (const value of [null, undefined, {}, [], new Date(NaN)]) expect(scalarLiteral(value)).toBeUndefined();
});

test('N-Quads reads back equal in another library, whatever the text', () => {
  const iri = namedNode('urn:example:a');
  const quads = [
    quad(iri, iri, literal('" . <urn:x> <urn:y> "\n\r\\\0😀'), iri),
    quad(DataFactory.blankNode('b'), iri, literal('hallo', 'de')),
  ];
  const parsed = new Parser({ format: 'N-Quads', blankNodePrefix: '' }).parse(toNQuads(quads));
  expect(parsed.map((statement, index) => quads[index].equals(statement))).toEqual([true, true]);
});

test('an IRI cannot close its own brackets', () => {
  expect(termToNQuads(namedNode('urn:a> <urn:b'))).toBe('<urn:a\\u003E\\u0020\\u003Curn:b>');
});

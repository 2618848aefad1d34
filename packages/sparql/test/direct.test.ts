import { literal, namedNode, quad, scalarLiteral, toNQuads, xsd } from '@vertep/rdf';
import { answerQuery, termText } from '@vertep/sparql';
import { storedText } from '@vertep/store';
import fc from 'fast-check';
import { Store } from 'oxigraph';
import { expect, test } from 'vitest';
import { answerDirectly } from '../src/direct/answer-directly.js';
import { analyseQuery } from '../src/query/prepare.js';
import { iri, sourceOf } from './sources.js';

const oneOf = (...choices) => fc.constantFrom(...choices);
const text = (strings, ...parts) =>
  fc.tuple(...parts).map((values) => strings.map((piece, index) => piece + (values[index] ?? '')).join(''));

const NODES = ['a', 'b', 'c'].map(iri);
const OBJECTS = {
  link: NODES,
  number: [-1, 0, 2, 10, 9.5, 0.1].map(scalarLiteral),
  text: ['', 'x', 'X', '😀', '\uffff'].map(scalarLiteral),
  mixed: [
    ...[true, 2, 'x', new Date(0), new Date(1500)].map(scalarLiteral),
    NODES[0],
    literal('02', xsd('integer')),
  ],
};
const statement = oneOf(...Object.keys(OBJECTS)).chain((name) =>
  fc.tuple(oneOf(...NODES), oneOf(iri(name)), oneOf(...OBJECTS[name]), oneOf(undefined, undefined, iri('g'))),
);
const dataset = fc.array(
  statement.map(([subject, predicate, object, graph]) => quad(subject, predicate, object, graph ?? subject)),
  { minLength: 8, maxLength: 30, size: 'max' },
);

const variable = oneOf('?s', '?v', '?v', '?w');
const predicate = oneOf(...Object.keys(OBJECTS).map((name) => `:${name}`), ':link/:number', '^:link', '?p');
const patterns = text`?s ${predicate} ?v . ${oneOf('?s', '?s', '?v', ':a')} ${predicate} ?w . ${oneOf('', '', '?s :text "x" .', '?s :link ?s .')}`;
const constant = oneOf(
  '2',
  '9.5',
  '0.1',
  '-1',
  '"x"',
  '"😀"',
  ':a',
  'true',
  `"1970-01-01T00:00:01Z"^^<${xsd('dateTime').value}>`,
);
const { check } = fc.letrec((tie) => ({
  check: fc.oneof(
    { maxDepth: 2 },
    text`${variable} ${oneOf('=', '!=', '<', '<=', '>', '>=')} ${fc.oneof(constant, constant, variable)}`,
    text`${oneOf('EXISTS', 'NOT EXISTS')} { ${oneOf('?s', '?other')} ${predicate} ${oneOf('?w', '?x', '"x"', ':b')} }`,
    text`!(${tie('check')})`,
    text`(${tie('check')}) ${oneOf('&&', '||')} (${tie('check')})`,
  ),
}));
const body = fc.oneof(
  text`{ ${patterns} }`,
  text`{ ${patterns} FILTER(${check}) }`,
  text`{ ${patterns} FILTER(${check}) }`,
);
const aggregate = oneOf('COUNT(*)', 'COUNT(?w)', 'COUNT(DISTINCT ?w)', 'SUM(?w)', 'SUM(DISTINCT ?w)');
const query = fc.oneof(
  text`SELECT * ${body}`,
  text`SELECT ${oneOf('', 'DISTINCT')} ?v ?s ${body} ORDER BY ${oneOf('?v', 'DESC(?v)')} ?s ${oneOf('', 'LIMIT 3', 'OFFSET 1 LIMIT 2')}`,
  text`SELECT ?v (${aggregate} AS ?n) ${body} GROUP BY ?v ${oneOf('', 'HAVING (COUNT(*) > 1)')}`,
  text`SELECT (${aggregate} AS ?n) ${body}`,
);

const rowText = (entries) =>
  entries
    .map(([name, term]) => `${name}=${termText(term)}`)
    .sort()
    .join(' ');

test('a query that is answered without Oxigraph has the answer that Oxigraph gives', async () => {
  let answered = 0;
  const property = fc.asyncProperty(dataset, query, async (quads, select) => {
    const sparql = `PREFIX : <urn:x:> ${select}`;
    const { algebra } = await analyseQuery({ sparql, parameters: new Map(), maxQuads: Infinity });
    const result = await answerDirectly(algebra, sourceOf(quads), Infinity);
    if (!result) return;
    const whole = new Store();
    whole.load(toNQuads(quads), { format: 'application/n-quads' });
    const expected = whole
      .query(sparql, { use_default_graph_as_union: true })
      .map((row) => rowText([...row]));
    const actual = result.rows.map((row) => rowText(Object.entries(row)));
    if (!select.includes('ORDER'))
      for (const rows of [actual, expected]) rows.sort((a, b) => (a < b ? -1 : 1));
    expect(actual, `${select}\n${toNQuads(quads)}`).toEqual(expected);
    if (expected.length > 0) answered++;
  });
  await fc.assert(property, {
    seed: Number(process.env.VERTEP_SEED ?? 1),
    numRuns: Number(process.env.VERTEP_RUNS ?? 1000),
  });
  expect(answered).toBeGreaterThan(200);
});

const variables = (values) =>
  sourceOf(
    values.map((value, key) =>
      quad(iri(key), namedNode('https://w3id.org/vertep/data#v'), scalarLiteral(value)),
    ),
  );
const ask = (source, body) =>
  answerQuery(source, `PREFIX data: <https://w3id.org/vertep/data#> SELECT ?a ${body}`);

test('an answer says so when a string was cut short', async () => {
  const long = `${'x'.repeat(5000)}!`;
  const source = variables(['short', storedText(long)]);
  for (const body of [
    '{ ?a data:v ?v FILTER CONTAINS(?v, "!") }',
    '{ ?a data:v ?v FILTER(?v = "!") }',
    `{ ?a data:v "${long}" }`,
  ])
    expect(await ask(source, body)).toMatchObject({
      rows: [],
      warnings: [expect.stringMatching(/^data:v .* 4096 characters/)],
    });
  expect(await ask(source, '{ ?a data:v "short" }')).not.toHaveProperty('warnings');
});

test('an integer of over 64 bits is compared exactly, or else the answer says that it was not', async () => {
  const source = variables([10n ** 20n, 10n ** 20n + 1n]);
  const exact = await ask(source, `{ ?a data:v ?v FILTER(?v > ${10n ** 20n}) }`);
  expect([exact.rows, exact.warnings]).toEqual([[{ a: iri(1) }], undefined]);
  expect((await ask(source, '{ ?a data:v ?v FILTER(?v + 1 > 5) }')).warnings).toEqual([
    expect.stringContaining('64 bits'),
  ]);
});

test.each([
  ['SELECT ?a {\n ?a ?b ?c FILTR(1) }', 2, 11, 'FILTR does not belong'],
  ['SELEKT ?a {}', 1, 1, 'SELEKT does not belong'],
  ['SELECT ?a { ?a ?b ?c } ORDRE BY ?a', 1, 24, 'ORDRE does not belong'],
  ['SELECT ?a {\r\n ?a ?b . }', 2, 8, '. does not belong'],
  ['SELECT ?a {\n ?a ?b ?c\n', 2, 10, 'ends too soon. Expected }'],
  ['SELECT ?a { # x:no\n ?a ?p "x:no", <x:no> ;\n   x:b ?c }', 3, 4, 'prefix x: is not declared'],
])('a syntax error tells its line and column: %j', async (sparql, line, column, problem) => {
  await expect(answerQuery(sourceOf([]), sparql)).rejects.toMatchObject({
    code: 'query-syntax',
    line,
    column,
    message: expect.stringContaining(problem),
  });
});

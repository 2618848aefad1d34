import { defaultGraph, literal, quad, toNQuads, xsd } from '@vertep/rdf';
import { answerQuery, loadQuery, termText } from '@vertep/sparql';
import fc from 'fast-check';
import { Store } from 'oxigraph';
import { expect, test } from 'vitest';
import { iri, sourceOf } from './sources.js';

const NODES = ['a', 'b', 'c', 'd', 'g', 'h'];
const PREDICATES = ['p', 'q', 'r'];
const GRAPHS = ['g', 'h', 'i'];
const oneOf = (...choices) => fc.constantFrom(...choices);
const text = (strings, ...parts) =>
  fc.tuple(...parts).map((values) => strings.map((piece, index) => piece + (values[index] ?? '')).join(''));

const LITERALS = [
  literal('1', xsd('integer')),
  literal('01', xsd('integer')),
  literal('x'),
  literal('x', 'en'),
];
const dataset = fc.array(
  fc
    .tuple(
      oneOf(...NODES.map(iri)),
      oneOf(...PREDICATES.map(iri)),
      oneOf(...NODES.map(iri), ...LITERALS),
      oneOf(...GRAPHS.map(iri), defaultGraph()),
    )
    .map((terms) => quad(...terms)),
  { minLength: 8, maxLength: 40, size: 'max' },
);

const variable = oneOf('?x', '?y', '?z', '?g');
const constant = oneOf(...NODES.map((name) => `:${name}`));
const link = oneOf(...PREDICATES.map((name) => `:${name}`));
const graphName = oneOf(...GRAPHS.map((name) => `:${name}`));
const node = fc.oneof(variable, variable, constant);
const object = fc.oneof(node, node, node, oneOf('1', '"x"', '"x"@en', '[]'));

const { group } = fc.letrec((tie) => ({
  path: fc.oneof(
    { maxDepth: 2 },
    link,
    text`!${link}`,
    text`(^(${tie('path')}))`,
    text`(${tie('path')}${oneOf('/', '|')}${tie('path')})`,
    text`((${tie('path')})${oneOf('*', '+', '?')})`,
  ),
  triple: fc.oneof(
    { arbitrary: text`${node} ${fc.oneof(link, link, link, variable)} ${object} .`, weight: 4 },
    { arbitrary: text`${node} ${tie('path')} ${object} .`, weight: 1 },
  ),
  group: fc.oneof(
    { maxDepth: 3, depthIdentifier: 'group' },
    text`{ ${tie('triple')} }`,
    text`{ ${tie('triple')} ${tie('triple')} }`,
    text`{ ${tie('group')} ${tie('group')} }`,
    text`{ ${tie('group')} ${oneOf('OPTIONAL', 'MINUS', 'UNION', 'FILTER EXISTS', 'FILTER NOT EXISTS')} ${tie('group')} }`,
    text`{ ${tie('triple')} ${oneOf('OPTIONAL', 'MINUS', 'FILTER NOT EXISTS')} ${tie('group')} ${tie('triple')} }`,
    text`{ ${tie('triple')} OPTIONAL { ${tie('triple')} FILTER NOT EXISTS ${tie('group')} } }`,
    text`{ GRAPH ${fc.oneof(variable, graphName)} ${fc.oneof(tie('group'), tie('group'), oneOf('{}'))} }`,
    text`{ GRAPH ?g { OPTIONAL ${tie('group')} } }`,
    text`{ VALUES ${variable} { ${constant} ${oneOf(':a', '1', 'UNDEF')} } ${tie('group')} }`,
    text`{ ${tie('triple')} BIND(EXISTS ${tie('group')} AS ?e) }`,
    text`{ ${tie('group')} FILTER(!BOUND(${variable}) || ${variable} != ${constant}) }`,
    text`{ SELECT DISTINCT ${variable} ${tie('group')} }`,
    text`{ SELECT ?x (COUNT(${oneOf('*', '?y', 'DISTINCT ?z')}) AS ?n) ${tie('group')} GROUP BY ?x }`,
  ),
}));

const from = fc.oneof(
  oneOf(''),
  oneOf(''),
  oneOf(''),
  text`FROM ${graphName} FROM ${oneOf('NAMED', '')} ${graphName}`,
);
const query = fc.oneof(
  { arbitrary: text`SELECT * ${from} ${group}`, weight: 6 },
  {
    arbitrary: text`SELECT ?x (SUM(IF(EXISTS { ?x ${link} ${object} }, 1, 0)) AS ?sum) ${group} GROUP BY ?x`,
    weight: 1,
  },
  { arbitrary: text`DESCRIBE ${node} ${from} ${group}`, weight: 1 },
);

const rowText = (entries) =>
  entries
    .map(([name, term]) => `${name}=${termText(term)}`)
    .sort()
    .join(' ');

test('generated queries have the same answers as on an engine that holds everything', async () => {
  const seen = { answered: 0, narrowed: 0 };
  const property = fc.asyncProperty(dataset, query, async (quads, body) => {
    const sparql = `PREFIX : <urn:x:> ${body}`;
    const whole = new Store();
    whole.load(toNQuads(quads), { format: 'application/n-quads' });
    const all = whole.query(sparql, { use_default_graph_as_union: !body.includes('FROM') });
    const expected = all.map((item) => (item instanceof Map ? rowText([...item]) : termText(item))).sort();
    const result = await answerQuery(sourceOf(quads), sparql);
    const actual: string[] =
      result.quads?.map(termText) ?? result.rows.map((row) => rowText(Object.entries(row)));
    expect(actual.sort(), `${body}\n${toNQuads(quads)}`).toEqual(expected);
    if (expected.length === 0) return;
    seen.answered++;
    const { nQuads } = await loadQuery(sourceOf(quads), sparql);
    if (nQuads.split('\n').length < whole.size / 2) seen.narrowed++;
  });
  await fc.assert(property, {
    seed: Number(process.env.VERTEP_SEED ?? 1),
    numRuns: Number(process.env.VERTEP_RUNS ?? 1500),
  });
  // The comparison means little unless many queries have answers and many load only part of the data.
  expect(seen.answered).toBeGreaterThan(400);
  expect(seen.narrowed).toBeGreaterThan(100);
});

test('what one pattern binds narrows the next', async () => {
  const quads = Array.from({ length: 200 }, (_, index) => [
    quad(iri(index), iri('key'), literal(`k${index}`), iri(index)),
    quad(iri(index), iri('next'), iri(index + 1), iri(index)),
  ]).flat();
  const source = sourceOf(quads);
  const sparql =
    'PREFIX : <urn:x:> SELECT ?key { ?b :key ?key . ?a :next ?b; :key "k7" OPTIONAL { ?b :next ?c } }';
  expect((await answerQuery(source, sparql)).rows.map((row) => row.key.value)).toEqual(['k8']);
  expect(source.given).toBe(4);
});

test('a description follows blank nodes', async () => {
  const blank = (value) => ({ termType: 'BlankNode', value });
  const quads = [
    quad(iri('a'), iri('p'), blank('b')),
    quad(blank('b'), iri('p'), blank('b')),
    quad(iri('z'), iri('p'), iri('a')),
  ];
  expect((await answerQuery(sourceOf(quads), 'DESCRIBE <urn:x:a>')).quads).toHaveLength(2);
});

test('a scan for many subjects is given up when the source turns out to be far larger', async () => {
  const value = (index) => quad(iri(index), iri('value'), literal('v'));
  let given = 0;
  const source = {
    async *match({ subject, predicate }) {
      if (predicate.equals(iri('in')))
        yield Array.from({ length: 1500 }, (_, index) => quad(iri(index * 1000), predicate, iri('set')));
      else if (subject) yield [quad(subject, predicate, literal('v'))];
      else while (given < 1_500_000) yield Array.from({ length: 500 }, () => value(given++));
    },
  };
  const { rows } = await answerQuery(source, 'PREFIX : <urn:x:> SELECT * { ?s :in :set; :value ?v }');
  expect(rows).toHaveLength(1500);
  expect(given).toBeLessThan(100_000);
});

test("a subquery's variable is not the graph variable of the same name around it", async () => {
  const sparql =
    'SELECT ?n { GRAPH ?g { SELECT (COUNT(*) AS ?n) { ?g <urn:x:p> <urn:x:b> . <urn:x:c> ?q ?x } } }';
  const source = sourceOf([
    quad(iri('a'), iri('p'), iri('b'), iri('g')),
    quad(iri('c'), iri('q'), iri('a'), iri('g')),
  ]);
  expect((await answerQuery(source, sparql)).rows.map(({ n }) => n.value)).toEqual(['1']);
});

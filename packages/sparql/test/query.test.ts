import { VertepError } from '@vertep/core';
import { literal, namedNode, quad, xsd } from '@vertep/rdf';
import { answerQuery, evaluateQuery, loadQuery } from '@vertep/sparql';
import { describe, expect, test } from 'vitest';
import { iri, labelled, sourceOf } from './sources.js';

const source = sourceOf(labelled(['one', 'two', 'three']));
const run = (sparql, options, from = source) => answerQuery(from, `PREFIX : <urn:x:> ${sparql}`, options);
const values = async (...args) => {
  const { variables, rows } = await run(...args);
  return rows.map((row) => variables.map((name) => row[name]?.value));
};

describe('answers', () => {
  test('a SELECT gives RDF/JS terms, and leaves unbound variables out', async () => {
    const { variables, rows } = await run('SELECT ?s ?none ?__proto__ { ?s :label "two", ?__proto__ }');
    expect(variables).toEqual(['s', 'none', '__proto__']);
    expect(Object.keys(rows[0]).sort()).toEqual(['__proto__', 's']);
    expect(rows[0].s.equals(iri(1))).toBe(true);
  });

  test('ASK and CONSTRUCT are told apart, whatever their modifiers', async () => {
    expect(await run('ASK FROM :g { ?s :label "one" }')).toMatchObject({ form: 'ask', boolean: true });
    const { quads } = await run('CONSTRUCT { ?s :has ?o } FROM :g { ?s :label ?o } ORDER BY ?o LIMIT 1');
    expect(quads).toEqual([quad(iri(0), iri('has'), literal('one'))]);
  });

  test('triple terms are matched and returned', async () => {
    const statement = quad(iri('a'), iri('p'), literal('x', 'en'));
    const reifies = namedNode('http://www.w3.org/1999/02/22-rdf-syntax-ns#reifies');
    const from = sourceOf([quad(iri('r'), reifies, statement), quad(iri('r'), iri('by'), iri('me'))]);
    expect(await values('SELECT ?o ?who { << :a :p ?o >> :by ?who }', {}, from)).toEqual([['x', 'urn:x:me']]);
    expect((await run('SELECT ?t { ?r ?p ?t FILTER isTRIPLE(?t) }', {}, from)).rows).toEqual([
      { t: statement },
    ]);
  });

  test('a job survives being posted to a worker', async () => {
    const job = structuredClone(await loadQuery(source, 'SELECT (COUNT(*) AS ?n) { ?s ?p ?o }'));
    expect((await evaluateQuery(job)).rows[0].n.value).toBe('3');
  });

  test('half a surrogate pair in the data does not fail the query', async () => {
    const from = sourceOf(labelled(['a\ud800', '\\uD800']));
    expect(await values('SELECT ?o { ?s ?p ?o } ORDER BY ?s', {}, from)).toEqual([['a\uFFFD'], ['\\uD800']]);
  });
});

describe('parameters', () => {
  test('text stays text', async () => {
    const texts = [
      '" } UNION { ?s ?p ?o } #',
      '\\',
      '\\u0022',
      '\\uD800',
      'a\nb',
      '?text',
      '$&',
      '\0',
      '\u{1F600}',
    ];
    const from = sourceOf(labelled(texts));
    for (const [index, text] of texts.entries()) {
      const found = await values('SELECT ?s ?text { ?s :label ?text }', { parameters: { text } }, from);
      expect(found).toEqual([[iri(index).value, text]]);
    }
  });

  test('JavaScript values become typed literals', async () => {
    const parameters = { a: -3, b: 0.5, c: true, d: 10n ** 18n, e: new Date(0), f: literal('x', 'en') };
    const { rows } = await run('SELECT ?a ?b ?c ?d ?e ?f {}', { parameters });
    const types = ['integer', 'double', 'boolean', 'integer', 'dateTime'].map(xsd);
    expect(['a', 'b', 'c', 'd', 'e'].map((name) => rows[0][name].datatype)).toEqual(types);
    expect(rows[0].f).toEqual(parameters.f);
  });

  test.each([
    ['SELECT ?o { $p :label ?o, ?o2; :label ?o3 }', [['two']]],
    ['SELECT ?o { ?s :label ?o FILTER(?s=?p&&BOUND(?p)) }', [['two']]],
    ['SELECT ?o { ?s :label ?o FILTER EXISTS { ?p :label ?o } }', [['two']]],
    ['SELECT ?p (COUNT(*) AS ?n) { ?p :label ?o } GROUP BY ?p ORDER BY ?p DESC(?p)', [['urn:x:1', '1']]],
    ['SELECT ?p ?o { { SELECT ?p ?o { ?p :label ?o } } }', [['urn:x:1', 'two']]],
    ['SELECT ?pp ("?p" AS ?text) { ?p :label ?pp } # ?p', [['two', '?p']]],
    ['SELECT ("\\u00e9\\U0001F600" AS ?e) ?o { ?p :label ?o }', [['\u00e9\u{1F600}', 'two']]],
  ])('a parameter is bound in %s', async (sparql, expected) => {
    expect(await values(sparql, { parameters: { p: iri(1) } })).toEqual(expected);
  });

  test.each([
    ['SELECT * { ?s ?p ?o }', { missing: 1 }],
    ['SELECT * { BIND(1 AS ?p) }', { p: 1 }],
    ['SELECT * { VALUES ?p { 1 } }', { p: 1 }],
    ['SELECT * {} VALUES ?p { 1 }', { p: 1 }],
    ['SELECT * { ?s ?p ?o }', { s: namedNode('urn:x:a> ?p ?o } #') }],
    ['SELECT * { ?s ?p ?o }', { o: literal('x', 'en } #') }],
    ['SELECT * { ?s ?p ?o }', { o: { termType: 'BlankNode', value: 'b' } }],
    ['SELECT * { ?s ?p ?o }', { o: null }],
    ['SELECT * { ?s ?p ?o }', { o: new Date(NaN) }],
  ])('%s refuses %j', async (sparql, parameters) => {
    await expect(run(sparql, { parameters })).rejects.toMatchObject({ code: 'query-parameter' });
  });
});

describe('refusals', () => {
  test.each([
    ['SELECT ?s {\n?s ?p', 'query-syntax'],
    ['SELECT * { ?s nope:p ?o }', 'query-syntax'],
    [`ASK ${'{'.repeat(20_000)}${'}'.repeat(20_000)}`, 'query-too-large'],
    ['INSERT DATA { :a :b :c }', 'query-unsupported'],
    ['ASK { FILTER EXISTS { SERVICE :elsewhere { ?s ?p ?o } } }', 'query-unsupported'],
    ['SELECT (:unknown(1) AS ?x) {}', 'query-failed'],
  ])('case %# is a VertepError', async (sparql, code) => {
    const error = await run(sparql).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(VertepError);
    expect(error.code).toBe(code);
  });

  test.each([
    ['brackets', 45, (n) => `ASK { FILTER ${'('.repeat(n)}true${')'.repeat(n)} }`],
    ['groups', 45, (n) => `ASK ${'{'.repeat(n)}${'}'.repeat(n)}`],
    ['operators', 120, (n) => `ASK { FILTER(${'1 + '.repeat(n)}1) }`],
    ['OPTIONAL', 120, (n) => `ASK { ${'OPTIONAL { ?s :none ?o } '.repeat(n)} }`],
    ['UNION', 120, (n) => `ASK { ${'{ ?s :none ?o } UNION '.repeat(n)} {} }`],
    ['alternatives', 120, (n) => `ASK { ?s ${':none|'.repeat(n)}:label ?o }`],
  ])('too many %s are refused before they can break the engine', async (_, allowed, queryOf) => {
    await expect(run(queryOf(allowed + 10))).rejects.toMatchObject({ code: 'query-too-large' });
    expect((await run(queryOf(allowed))).boolean).toBe(true);
  });

  test('long lists, and brackets in text, are not depth', async () => {
    const list = Array.from({ length: 3000 }, (_, index) => `:${index}`);
    const text = `"${'('.repeat(200)}"`;
    const sparql = `SELECT ?o { VALUES ?s { ${list.join(' ')} } ?s :label ?o FILTER(?s IN (${list.join()}) && ?o != ${text}) }`;
    expect(await values(sparql)).toHaveLength(3);
  });

  test('a query past maxQuads is refused with advice, before the source runs dry', async () => {
    let pages = 0;
    const endless = {
      async *match() {
        for (;;) yield [quad(iri(pages++), iri('p'), iri('o'))];
      },
    };
    await expect(run('ASK { ?s ?p ?o }', { maxQuads: 50 }, endless)).rejects.toThrow(
      /more than 50 quads.*Name a graph/,
    );
    // The source is read up to two pages of 2,000 quads ahead.
    expect(pages).toBeLessThanOrEqual(4050);
    expect(await values('SELECT ?o { ?s ?p ?o }', { maxQuads: 3 })).toHaveLength(3);
  });
});

test('a subject that changes while a pattern is fetched shows one value, not both', async () => {
  const subjects = Array.from({ length: 1001 }, (_, index) => iri(index));
  const others = Array.from({ length: 11_000 }, (_, index) =>
    quad(iri(`other${index}`), iri('state'), iri('old')),
  );
  const changing = {
    async *match({ subject, predicate }) {
      if (predicate.equals(iri('kind'))) yield subjects.map((each) => quad(each, predicate, iri('order')));
      else if (subject) yield [quad(subject, predicate, iri('new'))];
      else yield [...subjects.map((each) => quad(each, predicate, iri('old'))), ...others];
    },
  };
  expect(await values('SELECT (COUNT(*) AS ?n) { ?s :kind :order; :state ?state }', {}, changing)).toEqual([
    ['1001'],
  ]);
});

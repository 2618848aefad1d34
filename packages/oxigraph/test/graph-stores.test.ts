import { OxigraphStore, SparqlEndpoint } from '@vertep/oxigraph';
import { literal, namedNode, quad } from '@vertep/rdf';
import { MemoryStore } from '@vertep/sparql';
import { Projector, SplitStorage } from '@vertep/store';
import { queryTestCases } from '@vertep/store/test-kit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  addressOf,
  commit,
  creation,
  entry,
  letter,
  ODD_TEXTS,
  range,
  rounds,
} from '../../store/test/orders.js';
import { hasVirtuoso, startVirtuoso } from './virtuoso.js';

const PREFIXES =
  'PREFIX vt: <https://w3id.org/vertep/vt#> PREFIX rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> ';
const iri = (name) => namedNode(`urn:x:${name}`);

async function values(store, sparql, options) {
  const { variables, rows } = await store.query(PREFIXES + sparql, options);
  return rows.map((row) => variables.map((name) => row[name]?.value).join(' ')).sort();
}

/** All rows, in pages, since the test server cuts a long answer off. */
async function pagedValues(store, sparql) {
  const all = [];
  for (;;) {
    const page = await values(store, `${sparql} LIMIT 500 OFFSET ${all.length}`);
    if (page.length === 0) return all.sort((a, b) => (a < b ? -1 : 1));
    all.push(...page);
  }
}

function behavesAsGraphStore(open) {
  test('quads are inserted once, removed, and cleared by graph', async () => {
    const store = open();
    const [a, b, c] = [
      quad(iri('a'), iri('p'), literal('x', 'en'), iri('g')),
      quad(iri('b'), iri('p'), iri('o'), iri('g')),
      quad(iri('c'), iri('p'), iri('o'), iri('h')),
    ];
    const subjects = () => values(store, 'SELECT ?s { GRAPH ?g { ?s <urn:x:p> ?o } }');
    await store.insertQuads([a, b, c, a]);
    await store.removeQuads([b, b]);
    expect(await subjects()).toEqual(['urn:x:a', 'urn:x:c']);
    expect((await store.query('CONSTRUCT { ?s ?p ?o } { GRAPH <urn:x:g> { ?s ?p ?o } }')).quads).toEqual([
      quad(a.subject, a.predicate, a.object),
    ]);
    await store.clearGraph('urn:x:g');
    await store.clearGraph('urn:x:missing');
    expect(await subjects()).toEqual(['urn:x:c']);
    expect((await store.query('ASK { GRAPH <urn:x:g> { ?s ?p ?o } }')).boolean).toBe(false);
    expect((await store.query('ASK { GRAPH <urn:x:h> { ?s ?p ?o } }')).boolean).toBe(true);
  });

  test('a projection answers as its source does, after each round', async () => {
    const [source, store] = [new MemoryStore(), open()];
    const shape =
      'SELECT ?g ?s ?p { GRAPH ?g { ?s ?p ?o } FILTER STRSTARTS(STR(?g), "https://example.org/") } ORDER BY STR(?g) STR(?s) STR(?p)';
    const states =
      'SELECT ?a ?id { GRAPH ?a { ?a vt:inState ?s } GRAPH ?v { ?s vt:id ?id } } ORDER BY STR(?a) ?id';
    for (const round of rounds) {
      await round(source);
      await new Projector(source, store).runOnce();
      for (const sparql of [shape, states])
        expect(await pagedValues(store, sparql)).toEqual(await values(source, sparql));
      expect(await new Projector(source, store).runOnce()).toEqual({ entries: 0, actors: 0 });
    }
  });

  test('quotes, newlines and brackets in keys and payloads stay data', async () => {
    const [source, store] = [new MemoryStore(), open()];
    const payloadOf = (key) => JSON.stringify({ key });
    const first = (key) => entry(1, { input: { messageId: 'm', name: 'go', payload: payloadOf(key) } });
    await commit(
      source,
      ...ODD_TEXTS.map((key) => ({ ...creation(key, {}, 'urn:x:odd'), entries: [first(key)] })),
    );
    await new Projector(source, store).runOnce();
    for (const key of ODD_TEXTS) {
      const sparql =
        'SELECT ?key ?payload { GRAPH ?a { ?a vt:key ?key } GRAPH ?e { ?e vt:actor ?a; vt:payload ?payload } }';
      const parameters = { a: namedNode(addressOf(key, 'urn:x:odd')) };
      expect(await values(store, sparql, { parameters })).toEqual([`${key} ${payloadOf(key)}`]);
    }
  });

  test('terms that could break out of an update, and updates sent as queries, are refused', async () => {
    const store = open();
    await expect(store.clearGraph('urn:x:g> ; DROP ALL #')).rejects.toMatchObject({ code: 'invalid-term' });
    await expect(store.query('CLEAR ALL')).rejects.toMatchObject({ code: 'query-unsupported' });
    const blank = quad({ termType: 'BlankNode', value: 'b' }, iri('p'), iri('o'), iri('g'));
    await expect(store.insertQuads([blank])).rejects.toMatchObject({ code: 'unsupported' });
  });
}

const claim = (by) =>
  quad(iri(by), iri('claims'), quad(iri('sky'), iri('is'), literal('blue')), iri('claims'));

function reifiesTripleTerms(open) {
  test('a triple term becomes an rdf:Statement, which goes with its last use', async () => {
    const store = open();
    const claims = () =>
      values(
        store,
        'SELECT ?who ?o { GRAPH <urn:x:claims> { ?who <urn:x:claims> [ a rdf:Statement; rdf:object ?o ] } }',
      );
    await store.insertQuads([claim('ann'), claim('bob')]);
    await store.removeQuads([claim('ann')]);
    expect(await claims()).toEqual(['urn:x:bob blue']);
    await store.removeQuads([claim('bob')]);
    expect(await values(store, 'SELECT ?s { GRAPH <urn:x:claims> { ?s ?p ?o } }')).toEqual([]);
  });
}

describe('OxigraphStore', () => {
  behavesAsGraphStore(() => new OxigraphStore());
  reifiesTripleTerms(() => new OxigraphStore({ rdf12: false }));

  test('triple terms are kept as they are', async () => {
    const store = new OxigraphStore();
    await store.insertQuads([claim('ann')]);
    expect((await store.query('SELECT ?what { ?who ?p ?what }')).rows).toEqual([
      { what: claim('ann').object },
    ]);
    await store.close();
    await expect(store.query('ASK {}')).rejects.toThrow('is closed');
  });

  describe('behind SplitStorage', () => {
    class Flushed extends SplitStorage {
      async query(...args) {
        await this.flush();
        return super.query(...args);
      }
    }
    // OxigraphStore loads nothing for a query, so no query loads too much.
    for (const { name, run } of queryTestCases.filter(({ name }) => !name.includes('load too much'))) {
      test(name, () => run(async () => new Flushed(new MemoryStore(), new OxigraphStore())));
    }
  });
});

describe.runIf(hasVirtuoso())('SparqlEndpoint on Virtuoso', () => {
  let server;
  beforeAll(async () => void (server = await startVirtuoso()));
  afterAll(() => server?.stop());
  behavesAsGraphStore(() => new SparqlEndpoint(server.url));
  reifiesTripleTerms(() => new SparqlEndpoint(server.url));

  test('an answer that the server cuts off is refused, and a projection reads its marks in pages', async () => {
    const [source, target] = [new MemoryStore(), new SparqlEndpoint(server.url)];
    const actors = range(1, 1100).map((key) => addressOf(`unborn${key}`));
    await commit(source, ...actors.map((actor) => ({ actor, deadLetters: [letter('a')] })));
    await new Projector(source, target).runOnce();
    const letters = `${PREFIXES} SELECT ?a { ?letter a vt:DeadLetter; vt:actor ?a FILTER CONTAINS(STR(?a), "unborn") }`;
    await expect(target.query(letters)).rejects.toMatchObject({
      code: 'query-too-large',
      message: expect.stringContaining('1000 rows'),
    });
    await commit(source, ...actors.map((actor) => ({ actor, retireDeadLetters: ['a'] })));
    await new Projector(source, target).runOnce();
    expect((await target.query(letters)).rows).toEqual([]);
  });
});

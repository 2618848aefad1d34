import { VertepError } from '@vertep/core';
import { namedNode, stateIri } from '@vertep/rdf';
import type { Queryable } from '../graph/graph-store.js';
import type { QueryOptions } from '../graph/query.js';
import { ORDER_CHART } from './order-chart.js';
import {
  ACTOR,
  addressOf,
  append,
  commit,
  creation,
  entry,
  letter,
  ODD_TEXTS,
  ORDER,
  range,
  V1,
  V2,
} from './samples.js';
import { same, sameMembers, testCase, type StoreTestCase } from './test-case.js';

const PREFIXES = 'PREFIX vt: <https://w3id.org/vertep/vt#> PREFIX data: <https://w3id.org/vertep/data#> ';
const VT = 'https://w3id.org/vertep/vt#';
const DATA = 'https://w3id.org/vertep/data#';

async function answers(
  store: Queryable,
  sparql: string,
  expected: unknown[][],
  options?: QueryOptions,
): Promise<void> {
  const { variables, rows } = await store.query(PREFIXES + sparql, options);
  sameMembers(
    rows.map((row) => variables.map((name) => row[name]?.value)),
    expected,
    sparql,
  );
}

async function refusal(store: Queryable, sparql: string, options?: QueryOptions): Promise<unknown> {
  return store
    .query(PREFIXES + sparql, options)
    .catch((error: unknown) => (error instanceof VertepError ? error.code : String(error)));
}

/** The graph layout, as SPARQL sees it. */
export const queryTestCases: StoreTestCase[] = [
  testCase('the graph of an actor holds its current state and nothing older', async (store) => {
    await commit(
      store,
      creation('42', {
        variables: [
          ['total', 1],
          ['gone', true],
          ['note', 'kept'],
        ],
      }),
      creation('43'),
    );
    await commit(
      store,
      append(ACTOR, entry(2), {
        exited: ['open'],
        entered: ['paid'],
        status: 'done',
        variables: [
          ['total', 30],
          ['gone', null],
        ],
      }),
    );
    await answers(store, `SELECT ?p ?o { GRAPH <${ACTOR}> { <${ACTOR}> ?p ?o } }`, [
      [`${VT}chartType`, ORDER],
      [`${VT}key`, '42'],
      [`${VT}chartVersion`, V1],
      [`${VT}status`, 'done'],
      [`${VT}inState`, stateIri(V1, 'paid')],
      [`${DATA}total`, '30'],
      [`${DATA}note`, 'kept'],
    ]);
  }),

  testCase('variables keep their types', async (store) => {
    const date = new Date('2024-02-03T04:05:06.789Z');
    await commit(
      store,
      creation('42', {
        variables: [
          ['n', 30],
          ['x', 0.5],
          ['b', true],
          ['s', '30'],
          ['d', date],
        ],
      }),
    );
    const pattern = 'data:n ?n; data:x ?x; data:b true; data:s "30"; data:d ?d';
    await answers(store, `SELECT (?n * ?x AS ?y) (YEAR(?d) AS ?year) { ?a ${pattern} }`, [['15', '2024']]);
    await answers(store, 'SELECT ?a { ?a data:d ?date; data:n ?n }', [[ACTOR]], {
      parameters: { date, n: 30 },
    });
  }),

  testCase('states are those of the present version', async (store) => {
    await commit(store, creation('42'));
    await commit(store, append(ACTOR, entry(2, { version: V2 }), { version: V2, entered: ['open'] }));
    await answers(store, 'SELECT ?v ?s { ?a vt:chartVersion ?v; vt:inState ?s }', [
      [V2, stateIri(V2, 'open')],
    ]);
  }),

  testCase('a query spans all actors, and joins their states with the chart', async (store) => {
    await store.putVersion({ version: V1, type: ORDER, chart: JSON.stringify(ORDER_CHART), retired: false });
    await commit(
      store,
      ...range(1, 30).map((key) => creation(String(key), { entered: [key % 3 ? 'open' : 'paid'] })),
    );
    await answers(store, 'SELECT ?id (COUNT(?a) AS ?n) { ?a vt:inState/vt:id ?id } GROUP BY ?id', [
      ['open', '20'],
      ['paid', '10'],
    ]);
    await answers(
      store,
      `SELECT (COUNT(?g) AS ?n) { GRAPH ?g { ?a vt:inState <${stateIri(V1, 'paid')}> } }`,
      [['10']],
    );
    await answers(store, `SELECT ?a { ?a vt:chartType <${ORDER}>; vt:key "7"; vt:status "running" }`, [
      [addressOf('7')],
    ]);
  }),

  testCase('each entry is a graph, with its sends and timers', async (store) => {
    const second = entry(2, {
      input: { messageId: 'm2', name: 'pay', payload: '{"amount":30}', origin: addressOf('7') },
      sends: [{ to: '#_not an IRI', name: 'thanks' }],
      timers: [{ id: 't', name: 'ship', dueAtMs: 86_400_000 }],
    });
    await commit(store, creation('42'), creation('43'));
    await commit(store, append(ACTOR, second));
    await answers(store, `SELECT ?n ?name { ?e vt:actor <${ACTOR}>; vt:position ?n; vt:eventName ?name }`, [
      ['1', 'tick'],
      ['2', 'pay'],
    ]);
    await answers(store, 'SELECT (COUNT(*) AS ?n) { GRAPH ?e { ?e a vt:Entry } }', [['3']]);
    const pattern = 'vt:payload ?payload; vt:sender ?sender; vt:sent/vt:to ?to; vt:scheduled/vt:dueAt ?due';
    await answers(store, `SELECT ?payload ?sender ?to ?due { GRAPH <${ACTOR}/entry/2> { ?e ${pattern} } }`, [
      ['{"amount":30}', addressOf('7'), '#_not an IRI', '1970-01-02T00:00:00Z'],
    ]);
    await answers(store, `SELECT * { GRAPH <${ACTOR}/entry/3> { ?s ?p ?o } }`, []);
  }),

  testCase('dead letters are in the graph of their actor until they are retired', async (store) => {
    const withoutEntries = addressOf('43');
    await commit(
      store,
      { ...creation('42'), deadLetters: [letter('a'), letter('b')] },
      { actor: withoutEntries, deadLetters: [letter('c')] },
    );
    await commit(store, { actor: ACTOR, retireDeadLetters: ['a'] });
    await answers(
      store,
      'SELECT ?g ?id ?why { GRAPH ?g { ?d a vt:DeadLetter; vt:messageId ?id; vt:reason ?why } }',
      [
        [ACTOR, 'b', 'unhandled'],
        [withoutEntries, 'c', 'unhandled'],
      ],
    );
  }),

  testCase('a pattern that names no actor sees every one, however many pages they fill', async (store) => {
    const keys = range(1, 1100);
    const writes = keys.map((key) => ({
      ...creation(String(key), { variables: [['n', key % 2 === 0 ? BigInt(key) : key]] }),
      entries: [entry(1, { input: { messageId: 'm', name: key % 4 === 0 ? 'p"ay' : 'tick' } })],
      deadLetters: key <= 250 ? [letter('d')] : [],
    }));
    await commit(store, ...writes);
    const counts = (where: string, count: number): Promise<void> =>
      answers(store, `SELECT (COUNT(*) AS ?count) { ${where} }`, [[String(count)]]);
    await counts(
      `?a vt:chartType <${ORDER}>; vt:status "running"; vt:key ?key; vt:chartVersion ?version`,
      1100,
    );
    await counts(`?a vt:inState <${stateIri(V1, 'open')}>`, 1100);
    await counts(`?e vt:eventName 'p"ay'; vt:actor ?a . ?a data:n ?n FILTER (?n > 1000)`, 25);
    await counts('?letter a vt:DeadLetter; vt:eventName ?event', 250);
  }),

  testCase('odd keys and values stay data', async (store) => {
    await commit(store, ...ODD_TEXTS.map((key) => creation(key, { variables: [['note', key]] })));
    for (const key of ODD_TEXTS) {
      await answers(store, 'SELECT ?a ?note { ?a vt:key ?key; data:note ?note }', [[addressOf(key), key]], {
        parameters: { key },
      });
      await answers(store, 'SELECT ?key { GRAPH ?a { ?s vt:key ?key } }', [[key]], {
        parameters: { a: namedNode(addressOf(key)) },
      });
    }
  }),

  testCase('ASK and CONSTRUCT are answered', async (store) => {
    await commit(store, creation('42'));
    const ask = async (key: string) => (await store.query(`${PREFIXES} ASK { ?a vt:key "${key}" }`)).boolean;
    same([await ask('42'), await ask('43')], [true, false], 'ASK');
    const { quads = [] } = await store.query(
      `${PREFIXES} CONSTRUCT { ?a <urn:example:has> ?key } { ?a vt:key ?key }`,
    );
    same(
      quads.map(({ subject, object }) => [subject.value, object.value]),
      [[ACTOR, '42']],
      'CONSTRUCT',
    );
  }),

  testCase('updates, bad syntax and queries that load too much are refused', async (store) => {
    await commit(store, ...range(1, 20).map((key) => creation(String(key))));
    same(await refusal(store, 'DELETE WHERE { ?s ?p ?o }'), 'query-unsupported', 'an update');
    same(await refusal(store, 'SELECT ?s {'), 'query-syntax', 'bad syntax');
    same(await refusal(store, 'SELECT * { ?s ?p ?o }', { maxQuads: 10 }), 'query-too-large', 'a large query');
    await answers(store, `SELECT (COUNT(*) AS ?n) { GRAPH <${addressOf('1')}> { ?s ?p ?o } }`, [['5']], {
      maxQuads: 10,
    });
  }),
];

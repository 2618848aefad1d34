import { Parser } from 'n3';
import { describe, expect, test } from 'vitest';
import {
  chartFromQuads,
  chartToQuads,
  chartVersion,
  literal,
  namedNode,
  quad,
  readTurtle,
  stateIri,
  toNQuads,
  vt,
  writeTurtle,
} from '../src/index.js';
import { AWKWARD, chart, MINIMAL, on, ORDER, state } from './charts.js';

const PREFIXES = '@prefix vt: <https://w3id.org/vertep/vt#> . @prefix : <urn:example:> .\n';
const ROOT = ':c a vt:Chart ; vt:datamodel "ecmascript" ; vt:binding "early" ;';
const A = ':a a vt:State ; vt:id "a"';

describe('a chart as a graph', () => {
  test('lies in the graph of its version, with no blank nodes, and names states by id', () => {
    const version = chartVersion(ORDER);
    const quads = chartToQuads(ORDER);
    expect(new Set(quads.map(({ graph }) => graph.value))).toEqual(new Set([version]));
    expect(toNQuads(quads)).not.toContain('_:');
    expect(stateIri(version, 'a/b')).toBe(`${version}#s.a%2Fb`);
    const paid = quad(namedNode(stateIri(version, 'paid')), vt('id'), literal('paid'), namedNode(version));
    expect(quads.filter((statement) => statement.equals(paid))).toHaveLength(1);
  });

  const unusualIds = chart(
    ['\ud800', '\ud801', 'x'.repeat(2000)].map((id) => state(id, { transitions: [on('e', id)] })),
  );

  test.each([MINIMAL, ORDER, AWKWARD, unusualIds])(
    'reads back from quads and Turtle (%#)',
    async (subject) => {
      const quads = chartToQuads(subject);
      expect(chartFromQuads([...quads.toReversed(), ...quads])).toStrictEqual(subject);
      expect((await readTurtle(writeTurtle(subject))).chart).toStrictEqual(subject);
    },
  );

  test('has the same statements in Turtle', () => {
    const triples = chartToQuads(AWKWARD).map(({ subject, predicate, object }) =>
      quad(subject, predicate, object),
    );
    expect(toNQuads(new Parser().parse(writeTurtle(AWKWARD)))).toBe(toNQuads(triples));
  });
});

describe('Turtle written by hand', () => {
  test('may use any names, blank nodes and other vocabularies', async () => {
    const text = `${PREFIXES}${ROOT} :author "x" ; vt:state :a .
      ${A} ; vt:transition [ a vt:Transition ; vt:event "go" ; vt:target :a ; vt:type "external" ] .`;
    expect((await readTurtle(text)).chart).toStrictEqual(
      chart([state('a', { transitions: [on('go', 'a')] })]),
    );
  });

  test.each([
    ['', '0 top-level'],
    [`${ROOT} vt:state :a . ${A} ; vt:defre "x" .`, 'did you mean `defer`?'],
    [`${ROOT} vt:state :a . ${A} ; vt:state :a .`, 'more than one place'],
    [`${ROOT} vt:state :a . ${A}, "b" .`, 'more than one `vt:id`'],
    [`${ROOT} vt:state :a, [ a vt:State ; vt:id "b" ] . ${A} .`, 'needs a `vt:index`'],
    [`${ROOT} vt:state :a . ${A} ; vt:defer "x", "y" .`, 'needs `vt:deferOrder`'],
    [`${ROOT} vt:state :a ; vt:initialState :b . ${A} .`, 'not a state'],
    [`${ROOT} vt:state :a . ${A} . :b a vt:State .`, 'not part of the chart'],
    [`${ROOT} vt:state :a ; vt:unhandled "drop" . ${A} .`, '`drop`'],
    [`${ROOT} vt:state [ vt:id "a" ] .`, 'needs one type'],
  ])('%j is refused', async (body, message) => {
    await expect(readTurtle(PREFIXES + body)).rejects.toMatchObject({
      code: 'invalid-chart',
      message: expect.stringContaining(message),
    });
  });

  test('a syntax error has its line', async () => {
    await expect(readTurtle(`${PREFIXES}\n:a :b .`, { file: 'c.ttl' })).rejects.toMatchObject({
      diagnostics: [{ file: 'c.ttl', line: 3, code: 'syntax' }],
    });
  });

  test('is refused past a limit', async () => {
    const deep = `${ROOT} ${'vt:state [ a vt:State ; vt:id "a" ; '.repeat(5000)}${']'.repeat(5000)} .`;
    const longPrefix = `@prefix : <urn:${'x'.repeat(20_000)}> . :a :b :c .`;
    const refused = { diagnostics: [{ code: 'limit-exceeded' }] };
    await expect(readTurtle(PREFIXES + deep)).rejects.toMatchObject(refused);
    await expect(readTurtle(longPrefix)).rejects.toMatchObject(refused);
    await expect(readTurtle(writeTurtle(ORDER), { limits: { chartBytes: 100 } })).rejects.toMatchObject({
      limit: 'chartBytes',
    });
  });
});

import { createHash } from 'node:crypto';
import type { Chart, StateNode } from '@vertep/core';
import { canonize } from 'rdf-canonize';
import { expect, test } from 'vitest';
import { chartToQuads, chartVersion, quad, toNQuads } from '../src/index.js';
import { AWKWARD, chart, MINIMAL, on, ORDER, state } from './charts.js';

const scripted = (source: string) => chartVersion({ ...MINIMAL, scripts: [{ kind: 'script', source }] });
const holding = (content: string) => chartVersion({ ...MINIMAL, data: [{ id: 'x', content }] });

// Journals name these versions. If this test fails, the change would orphan every stored actor.
test('versions never change', () => {
  expect([MINIMAL, ORDER, AWKWARD].map(chartVersion)).toMatchInlineSnapshot(`
    [
      "urn:vertep:chart:sha256:b6dfc074dbf6a7039f60a2bd811ca59c49d49ddd56bc42ed0d24d0af505414b4",
      "urn:vertep:chart:sha256:3029312f6c3c9e7d72963e705b132d32fc61294196ce5060d77409831c104ce1",
      "urn:vertep:chart:sha256:327d2a37e4f3d8d3836f3fe087118ab8add10519b6a3a02f3edcc516fd72284d",
    ]
  `);
});

test.each([MINIMAL, ORDER, AWKWARD])('the version is the hash of the RDFC-1.0 form (%#)', async (subject) => {
  const triples = chartToQuads(subject, 'urn:vertep:chart').map((q) =>
    quad(q.subject, q.predicate, q.object),
  );
  const canonical = await canonize(triples, { algorithm: 'RDFC-1.0' });
  const digest = createHash('sha256').update(canonical).digest('hex');
  expect(chartVersion(subject)).toBe(`urn:vertep:chart:sha256:${digest}`);
});

test('document order counts', () => {
  const [a, b] = [state('a'), state('b')];
  const charts = [
    chart([a, b]),
    chart([b, a]),
    chart([{ ...a, states: [b] }]),
    chart([{ ...a, transitions: [on('x', 'a'), on('y', 'a')] }]),
    chart([{ ...a, transitions: [on('y', 'a'), on('x', 'a')] }]),
    chart([{ ...a, transitions: [on('x y', 'a')] }]),
    chart([{ ...a, transitions: [on('y x', 'a')] }]),
  ];
  expect(new Set(charts.map(chartVersion)).size).toBe(charts.length);
});

test('key order and undefined keys do not count', () => {
  const shuffled: Chart = JSON.parse(JSON.stringify(ORDER), (_, value) =>
    value?.constructor === Object
      ? { cond: undefined, ...Object.fromEntries(Object.entries(value).reverse()) }
      : value,
  );
  expect(chartVersion({ ...shuffled, name: undefined })).toBe(chartVersion(ORDER));
});

test('a history state is shallow whether or not it says so', () => {
  const [absent, shallow, deep] = ([undefined, 'shallow', 'deep'] as const).map((depth) =>
    chartVersion(chart([state('a', { states: [state('h', { kind: 'history', depth })] })])),
  );
  expect(absent).toBe(shallow);
  expect(deep).not.toBe(shallow);
});

test('line ends and indentation do not count', () => {
  expect(scripted('\r\n    f();\r\n\r\n\tg();\r  ')).toBe(scripted('f();\ng();'));
  expect(scripted('`a\r\nb`')).toBe(scripted('`a\nb`'));
  expect(holding('\n  [1,\n   2]\n')).toBe(holding('[1,\n2]'));
});

test('white space that a chart can observe counts', () => {
  expect(scripted('`a\n b`')).not.toBe(scripted('`a\nb`'));
  expect(scripted('"a\\\n b"')).not.toBe(scripted('"a\\\nb"'));
  expect(scripted('return\nx')).not.toBe(scripted('return x'));
  expect(holding('<a>\n b</a>')).not.toBe(holding('<a>\nb</a>'));
  expect(holding('\u00a0a')).not.toBe(holding('a'));
  expect(scripted('"\ud800"')).not.toBe(scripted('"\ud801"'));
});

test('the graph grows with the size of a chart, not with its depth or its longest id', () => {
  const towers = (count: number, height: number) =>
    Array.from({ length: count }, (_, tower) => {
      let states: StateNode[] = [];
      for (let floor = 0; floor < height; floor++) states = [state(`s${tower * height + floor}`, { states })];
      return states[0];
    });
  const bytes = (states: StateNode[]) => toNQuads(chartToQuads(chart(states))).length;
  const flat = bytes(towers(20_000, 1));
  expect(bytes(towers(100, 200))).toBeLessThan(flat * 1.1);
  expect(bytes([state('x'.repeat(1e6), { states: towers(1000, 1) })])).toBeLessThan(flat);
});

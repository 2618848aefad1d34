import { statesOf, VertepError } from '@vertep/core';
import { describe, expect, test } from 'vitest';
import { readYaml, writeYaml } from '../src/index.js';
import { EVERY_KEY, problemsOf, SOURCES } from './fixtures.js';

const firstState = (body: string) => readYaml(`states:\n  a: ${body}\n  b:`).chart.states[0];

describe('reading', () => {
  test('a small chart has the defaults of SCXML', () => {
    const empty = { defer: [], data: [], onEntry: [], onExit: [], invokes: [], requests: [], states: [] };
    const go = { events: ['go'], targets: ['b'], type: 'external', actions: [] };
    expect(readYaml('states: { a: { on: { go: b } }, b: { type: final } }')).toStrictEqual({
      chart: {
        datamodel: 'ecmascript',
        binding: 'early',
        initial: [],
        data: [],
        scripts: [],
        states: [
          { kind: 'state', id: 'a', ...empty, transitions: [go] },
          { kind: 'final', id: 'b', ...empty, transitions: [] },
        ],
      },
      warnings: [],
    });
  });

  test('ids keep their order and spelling, whatever they look like', () => {
    const ids = ['10', '2', '1.0', '007', 'true', 'null', '__proto__', 'constructor'];
    const { chart } = readYaml(`initial: 1.0\nstates:\n${ids.map((id) => `  ${id}:\n`).join('')}`);
    expect(chart.states.map(({ id }) => id)).toEqual(ids);
    expect(chart.initial).toEqual(['1.0']);
    expect(readYaml(writeYaml(chart)).chart).toStrictEqual(chart);
  });

  test('a listed state with no id is named after its place', () => {
    const { chart } = readYaml('states: [{ id: a, states: [{}, {}] }]');
    expect([...statesOf(chart)].map(({ id }) => id)).toEqual(['a', '_state-1-1', '_state-1-2']);
  });

  test('text is code, and other values stand for themselves', () => {
    const data = '{ a: b + 1, b: 1.50, c: True, d: ~, e: [], f: {}, g, h: { content: { 2: x, 1: [y] } } }';
    expect(firstState(`{ data: ${data} }`).data).toStrictEqual([
      { id: 'a', expr: 'b + 1' },
      { id: 'b', expr: '1.50' },
      { id: 'c', expr: 'true' },
      { id: 'd', expr: 'null' },
      { id: 'e', expr: '[]' },
      { id: 'f', expr: '{}' },
      { id: 'g' },
      { id: 'h', content: '{"2":"x","1":["y"]}' },
    ]);
  });

  test('`datamodel: null` needs no quotes', () => {
    expect(readYaml('datamodel: null\nstates: { a: }').chart.datamodel).toBe('null');
  });

  test('`after` is a delayed send, a cancel, and a transition that comes before a wildcard', () => {
    expect(firstState(`{ on: { '*': a }, after: { 30s: b }, entry: { raise: x } }`)).toMatchObject({
      onEntry: [[{ kind: 'raise' }], [{ kind: 'send', event: 'after.a.1', id: 'after.a.1', delay: '30s' }]],
      onExit: [[{ kind: 'cancel', sendId: 'after.a.1' }]],
      transitions: [{ events: ['after.a.1'], targets: ['b'] }, { events: ['*'] }],
    });
  });

  test('a timer whose guard fails is still taken', () => {
    expect(firstState('{ after: { 1s: { cond: x, target: b } } }').transitions).toMatchObject([
      { cond: 'x', targets: ['b'] },
      { events: ['after.a.1'], targets: [] },
    ]);
  });

  test("no timer's event is a prefix of another's", () => {
    const { chart } = readYaml('states: { a: { after: { 1s: a }, states: { a.1: { after: { 2s: a } } } } }');
    const events = [...statesOf(chart)].map(({ transitions }) => transitions[0].events[0]);
    expect(events).toEqual(['after.a.1', 'after.a%2E1.1']);
  });

  test('an alias repeats its anchor', () => {
    const { chart } = readYaml('states: { a: { entry: &hello [{ raise: x }], exit: *hello } }');
    expect(chart.states[0].onExit).toEqual([[{ kind: 'raise', event: 'x' }]]);
  });

  test('line ends and a byte order mark change nothing', () => {
    const { chart } = readYaml(EVERY_KEY, SOURCES);
    for (const end of ['\r\n', '\r']) {
      expect(readYaml(`\ufeff${EVERY_KEY.replaceAll('\n', end)}`, SOURCES).chart).toStrictEqual(chart);
    }
  });

  test('a chart with every key survives writing', () => {
    const { chart } = readYaml(EVERY_KEY, SOURCES);
    expect(readYaml(writeYaml(chart)).chart).toStrictEqual(chart);
  });

  test('the writer uses the short forms', () => {
    const text =
      'data:\n  n: 0\nstates:\n  a:\n    entry:\n      - send: ping\n    on:\n      go: b\n  b: {}\n';
    expect(writeYaml(readYaml(text).chart)).toBe(text);
  });
});

describe('files that a chart names', () => {
  const text =
    'data: { d: { src: d.json } }\nstates: { a: { invoke: [c.yaml, { type: job, src: resize }] } }';
  const refuse = (code: string) => () => {
    throw new VertepError(code, 'not here');
  };

  test('are read into the chart', () => {
    const child = readYaml('states: { c: }');
    const { chart } = readYaml(text, { readSource: (src) => `text of ${src}`, readChart: () => child });
    expect(chart.data).toStrictEqual([{ id: 'd', content: 'text of d.json' }]);
    expect(chart.states[0].invokes.map(({ src, chart: loaded }) => src ?? loaded)).toEqual([
      child.chart,
      'resize',
    ]);
  });

  test('are a warning when missing', () => {
    const missing = refuse('source-not-found');
    const { chart, warnings } = readYaml(text, { readSource: missing, readChart: missing });
    expect([chart.data[0].src, chart.states[0].invokes[0].src]).toEqual(['d.json', 'c.yaml']);
    expect(warnings.map(({ line }) => line)).toEqual([1, 2]);
  });

  test('are an error when refused, and so is a script that cannot be read', () => {
    expect(problemsOf(text, { readSource: refuse('outside') })).toMatchObject([{ code: 'outside', line: 1 }]);
    expect(problemsOf('script: { src: s.js }\nstates: { a: }')).toMatchObject([
      { code: 'source-unavailable' },
    ]);
  });
});

import { LimitError, statesOf } from '@vertep/core';
import { describe, expect, test } from 'vitest';
import { readYaml, writeYaml } from '../src/index.js';
import { problemsOf } from './fixtures.js';

describe('diagnostics', () => {
  test('all problems come at once, in order, with their places and mends', () => {
    const text = `states:
  open:
    entri: { raise: x }
    on:
      pay: shiped
      undo: { guard: x, target: open }
    after:
      soon: open
  shipped: { type: finall }
`;
    const problems = problemsOf(text, { file: 'order.yaml' });
    expect(problems.map(({ file, line, column, code }) => `${file}:${line}:${column} ${code}`)).toEqual([
      'order.yaml:3:5 unknown-key',
      'order.yaml:5:12 unknown-state',
      'order.yaml:6:15 unknown-key',
      'order.yaml:8:7 invalid-duration',
      'order.yaml:9:20 invalid-value',
    ]);
    const mends = problems.map(({ message }) => /did you mean `(\w+)`/.exec(message)?.[1]);
    expect(mends).toEqual(['entry', 'shipped', 'cond', undefined, 'final']);
  });

  test('an unreachable state is a warning', () => {
    expect(readYaml('states:\n  a:\n  b:').warnings).toMatchObject([
      { code: 'unreachable-state', line: 3, column: 3 },
    ]);
  });

  test.each([
    ['', 'at least one state'],
    ['```yaml\nstates:\n  a:\n```', 'Markdown fence'],
    ['data:\n\ta: 0\n  b: 1\nstates: { a: }', 'indented with a tab'],
    ['name:\u00a0x\nstates:\n  a:', 'no-break space'],
    ['just text', 'expected a mapping'],
    ['datamodel: jexl\nstates: { a: }', '`jexl` is not supported'],
    ['states: { a: , a: }', 'given twice'],
    ['states: { a: }\n---\nstates: { b: }', 'one chart'],
    ['states:\n  a:\n    on:\n      *: a', '`*` in quotes'],
    ['states:\n  a:\n    always:\n      cond: !done', '`!` in quotes'],
    ['states:\n  a:\n    always:\n      cond: a ? b : c', '`: ` in quotes'],
    [
      'states:\n  a:\n    entry:\n      send:\n        event: x\n        target: #_parent',
      '`#` needs quotes',
    ],
    ['data: { list: [1, 2] }\nstates: { a: }', 'give data as `content`'],
    ['states: { a: { entry: { raise: x, send: y } } }', 'one key'],
    ['states: { a: { entry: [notify] } }', 'expected an action'],
    ['states: { a: { entry: { foreach: { item: x } } } }', '`array` is missing'],
    ['states: { a: &a { on: { x: a } }, b: { on: { <<: *a } } }', 'merge key'],
    ['states: &s { a: { states: *s } }', 'no anchor `s`'],
    ['states: { a: { default: a } }', '`type: history`'],
    ['states: { a: { "\\e[2J": 1 } }', 'unknown key ` [2J`'],
    ['name: !!binary aGk=\nstates: { a: }', 'Unresolved tag'],
  ])('%j is refused', (text, message) => {
    expect(problemsOf(text)).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining(message) }),
    );
    expect(problemsOf(text).every(({ line, column }) => line > 0 && column > 0)).toBe(true);
  });
});

describe('limits', () => {
  const limitOf = (text: string, limits = {}) =>
    problemsOf(text, { limits }).flatMap(({ message }) => /`limits\.(\w+)`/.exec(message)?.[1] ?? []);
  const nested = (depth: number) =>
    `${Array.from({ length: depth }, (_, n) => `{ states: { s${n}: `).join('')}{}${' } }'.repeat(depth)}`;

  test('an alias bomb is refused', () => {
    const levels = Array.from({ length: 40 }, (_, n) => `  v${n + 1}: &v${n + 1} [*v${n}, *v${n}, *v${n}]\n`);
    expect(limitOf(`data:\n  v0: &v0 [x]\n${levels.join('')}states: { a: }`)).toEqual(['chartBytes']);
  });

  test('aliases cannot add up to more nesting than the limit', () => {
    const levels = Array.from({ length: 2000 }, (_, n) => `  v${n + 1}: &v${n + 1} [*v${n}]\n`);
    expect(limitOf(`data:\n  v0: &v0 [x]\n${levels.join('')}`)).toEqual(['chartNesting']);
  });

  test('size is counted in bytes, with the files pulled in', () => {
    expect(() =>
      readYaml(`name: ${'é'.repeat(50)}\nstates: { a: }`, { limits: { chartBytes: 100 } }),
    ).toThrow(LimitError);
    const options = { limits: { chartBytes: 100 }, readSource: () => 'x'.repeat(100) };
    expect(problemsOf('script: { src: s.js }\nstates: { a: }', options)).toMatchObject([
      { code: 'limit-exceeded' },
    ]);
  });

  test('200 levels of states are read and written, and more are refused', () => {
    const { chart } = readYaml(nested(200));
    expect([...statesOf(readYaml(writeYaml(chart)).chart)]).toHaveLength(200);
    for (const text of [nested(201), nested(5000), '['.repeat(1e6), '- '.repeat(1e6)]) {
      expect(limitOf(text)).toEqual(['chartNesting']);
    }
  });

  test('200 levels of actions are read and written', () => {
    const actions = `${'[{ foreach: { array: a, item: b, actions: '.repeat(199)}[]${' } }]'.repeat(199)}`;
    const { chart } = readYaml(`states: { a: { entry: ${actions} } }`);
    expect(JSON.stringify(readYaml(writeYaml(chart)).chart)).toBe(JSON.stringify(chart));
  });

  test('20,000 states are read, and one more is refused', () => {
    const flat = (count: number) =>
      `states:\n${Array.from({ length: count }, (_, n) => `  s${n}:\n`).join('')}`;
    expect(readYaml(flat(20_000)).chart.states).toHaveLength(20_000);
    expect(limitOf(flat(20_001))).toEqual(['states']);
  });
});

describe('the event of a timer', () => {
  const timer = 'after: [{ delay: 1s, event: backoff }]';

  test.each([
    ['`on`', `a: { ${timer}, on: { backoff: a } }`],
    ['a longer name in `on`', `a: { ${timer}, on: { 'other backoff.*': a } }`],
    ['`transitions`', 'a: { after: { 1s: a }, transitions: [{ event: after.a.1, target: a }] }'],
    ['another timer of its state', 'a: { after: [{ delay: 1s, event: e }, { delay: 2s, event: e }] }'],
    ['a timer of an ancestor', `a: { ${timer}, states: { b: { states: { c: { ${timer} } } } } }`],
    ['a timer of another region', `a: { type: parallel, states: { b: { ${timer} }, c: { ${timer} } } }`],
  ])('is refused if it collides with %s', (_, states) => {
    expect(problemsOf(`states:\n  ${states}`)).toMatchObject([
      { severity: 'error', code: 'timer-collision', line: 2 },
    ]);
  });

  test('may stand beside a wildcard, and be used again in a sibling', () => {
    const states = `{ a: { ${timer}, on: { '*': b, backoffs: b } }, b: { ${timer} } }`;
    expect(readYaml(`states: { top: { states: ${states} } }`).warnings).toEqual([]);
  });
});

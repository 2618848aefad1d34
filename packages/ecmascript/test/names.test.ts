import { validate } from '@vertep/core';
import { describe, expect, it } from 'vitest';
import { ecmascript } from '../src/index.js';

const state = (fields) => ({
  kind: 'state',
  id: 's',
  defer: [],
  data: [],
  onEntry: [],
  onExit: [],
  transitions: [],
  invokes: [],
  requests: [],
  states: [],
  ...fields,
});
const chartOf = (fields, data = [{ id: 'total' }]) => ({
  datamodel: 'ecmascript',
  binding: 'early',
  initial: [],
  data,
  scripts: [],
  states: [state(fields)],
});
const messagesOf = (chart) => validate(chart, { datamodel: ecmascript }).map(({ message }) => message);
const script = (source) => ({ kind: 'script', source });
const warningsFor = (...actions) => messagesOf(chartOf({ onEntry: [actions] }));

describe('a name that nothing declares', () => {
  it.each([
    ['totl > 1', '`totl`; did you mean `total`?'],
    ['console.log(total)', '`console`; use <log>'],
    ['setTimeout(() => {}, 5)', '`setTimeout`; use <send delay>'],
    ['event.data', '`_event`'],
    ['Objct.keys(total)', '`Object`'],
    ['total = Ada', 'quotes'],
    ['missing++', '`missing`'],
    ['missing.x = 1', '`missing`'],
    ['typeof missing.x', '`missing`'],
    ['({ missing })', '`missing`'],
    ['total[missing]', '`missing`'],
    ['const { a = missing } = total', '`missing`'],
    ['{ let missing; } missing', '`missing`'],
    ['function f(missing) { missing = 1; } missing', '`missing`'],
  ])('is found in %s', (source, mention) => {
    expect(warningsFor(script(source))).toEqual([expect.stringContaining(mention)]);
  });

  it('is found where a value is stored', () => {
    const send = { kind: 'send', event: 'e', idLocation: 'sent', namelist: [], params: [] };
    expect(warningsFor({ kind: 'assign', location: 'totl', expr: '1' }, send)).toHaveLength(2);
  });

  it("is found in an invoked chart, which does not see its parent's variables", () => {
    const chart = chartOf({ id: 'inner', onEntry: [[script('total')]] }, []);
    expect(
      messagesOf(chartOf({ invokes: [{ chart, namelist: [], params: [], autoforward: false }] })),
    ).toEqual([
      expect.stringContaining('in state `inner` of the chart that `s` invokes: nothing declares `total`'),
    ]);
  });

  it.each([
    "typeof maybe !== 'undefined' && maybe",
    'made = 1; [first, { second }] = made; first + second',
    'for (key in total) key; for (const item of total) item; for (var i = 0; ; ) i',
    'function f({ a, b: [c] = [], ...rest }) { var v; return a + c + rest + v + arguments.length + f(); }',
    'class Box { size = 1; #id; static { var n; n; } open(lid) { return lid + this.#id + new.target; } } new Box()',
    '(function again() { again(); })(); (class Own { m() { Own; } })',
    'try {} catch ({ message }) { message; }',
    'outer: for (;;) { break outer; }',
    'switch (total) { case 1: let one; one; }',
    '({ key: total.property, method() {} })',
    "In('s') && _event && _sessionid && undefined && NaN && JSON && Date && Intl",
  ])('is not in %s', (source) => {
    expect(warningsFor(script(source))).toEqual([]);
  });

  it('is not one that a later script or a <foreach> declares', () => {
    const loop = { kind: 'foreach', array: 'total', item: 'item', index: 'at', actions: [] };
    expect(warningsFor(script('later + item + at'), loop, script('let later'))).toEqual([]);
  });

  it('is not guessed at while a script does not parse', () => {
    expect(warningsFor(script('var broken ='), script('broken'))).toEqual([
      expect.stringContaining('does not parse'),
    ]);
  });
});

describe('code that can never run', () => {
  it.each(['unit-price', 'order.total', 'class'])('is found in a variable named %s', (id) => {
    expect(messagesOf(chartOf({}, [{ id }]))).toEqual([expect.stringContaining('does not parse')]);
  });

  it('is found under the null datamodel', () => {
    const transitions = ["In('s')", 'n > 1'].map((cond) => ({
      events: ['e'],
      cond,
      targets: [],
      type: 'external',
      actions: [],
    }));
    expect(messagesOf({ ...chartOf({ transitions }, []), datamodel: 'null' })).toEqual([
      expect.stringContaining('`n > 1`'),
    ]);
  });
});

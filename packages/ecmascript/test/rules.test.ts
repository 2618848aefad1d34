import { describe, expect, it } from 'vitest';
import { Recording, rulesNumbered } from '@vertep/core';
import { codeOf, scopeOf } from './session.js';

const SCRIPT = `var x = "text", o = null, calls = 0;
  function k() { return ++calls }
  const grow = (n, by = 1.06 ** 3) => n * by * Math.exp(1);
  class Loan { rate = 1.06 ** 3 }`;

/** A session that began under rules 1, and a way to evaluate in it under any rules. */
function oldSession(script = SCRIPT) {
  const code = codeOf(script);
  const data = code.restoreData({});
  code.initialize(scopeOf(data, { rules: rulesNumbered(1) }));
  const under = (rules: number, source: string, on = data, recording?: Recording) =>
    code.expression(source)(scopeOf(on, { rules: rulesNumbered(rules), recording }));
  return { code, data, under };
}

describe('rules 1 keep what journals hold, and rules 2 agree with Node', () => {
  it('on a chain that goes on past a missing property', () => {
    const { under } = oldSession();
    expect(under(1, '_event.data?.items.join(",")')).toBeUndefined();
    expect(() => under(2, '_event.data?.items.join(",")')).toThrow(TypeError);
  });

  it('on a key that a chain skips', () => {
    const { under } = oldSession();
    expect(under(2, '[o?.[k()](), calls]')).toEqual([undefined, 0]);
    expect(under(1, '[o?.[k()](), calls]')).toEqual([undefined, 1]);
  });

  it('on the names in an error', () => {
    const { under } = oldSession();
    expect(() => under(1, 'x()')).toThrow('$vtRunning.scope.data.x');
    for (const [source, message] of [
      ['x()', /^x is not a function$/],
      ['_event.data.go(1)', /^_event.data.go is not a function$/],
      ['new x()', /^x is not a constructor$/],
      ['[...calls]', /^calls is not iterable$/],
      ['({ x } = o)', /^Cannot destructure 'o' as it is null/],
      ['(([{ a }], [b] = calls) => 1)([1])', /^[^$]*not iterable[^$]*$/],
      ['(({ a } = o) => 1)()', /^[^$]*$/],
    ] as const) {
      expect(() => under(2, source), source).toThrow(message);
    }
  });

  it("on a function's text, and on Intl", () => {
    const { under } = oldSession();
    expect(under(1, '[`${() => 1}`, typeof Intl]')).toEqual([
      '() => { $vtSupport.enter(); try { return (1); } finally { $vtRunning.depth--; } }',
      'undefined',
    ]);
    expect(under(2, 'typeof Intl')).toBe('object');
  });
});

describe('a function made under rules 1 follows the rules of the turn that calls it', () => {
  it('whether the session is live or restored', () => {
    const { code, data, under } = oldSession();
    for (const each of [data, code.restoreData(code.saveData(data))]) {
      const source = '[grow(1), new Loan().rate]';
      expect(under(2, source, each, new Recording('[2,3,4]'))).toEqual([6, 4]);
      expect(under(1, source, each, new Recording('[]'))).toEqual([1.06 ** 3 * Math.exp(1), 1.06 ** 3]);
    }
  });

  it('even if it is a closure', () => {
    const { data, under } = oldSession('var f = ((n) => () => Math.sin(n))(1)');
    expect(under(2, 'f()', data, new Recording('[7]'))).toBe(7);
  });
});

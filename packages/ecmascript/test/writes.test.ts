import { describe, expect, it } from 'vitest';
import { rulesNumbered } from '@vertep/core';
import { scopeOf, sessionOf } from './session.js';

const SET_UP = `var a, o = { inner: {} }, list = [1], map = new Map(), set = new Set(), d = new Date(0);
  var bytes = new Uint8Array(1), big = Array.from({ length: 5000 }, (_, n) => ({ n })), long = "x".repeat(5000);
  class Box { #held; put(value) { this.#held = value } }`;

/** What a script feeds the digest, in a turn after the one that made the data. */
function fedBy(source: string, overrides = {}) {
  const { code, scope } = sessionOf(SET_UP);
  const fed: (string | number)[] = [];
  const writes = { text: (value: string) => fed.push(value), number: (value: number) => fed.push(value) };
  code.script(source)(scopeOf(scope.data, { writes, ...overrides }));
  return fed;
}

describe('the digest is fed', () => {
  it.each([
    'o.inner.x = N',
    'o.inner.x ??= N',
    'list[0] += N',
    'o.x = N; o.x++',
    '[o.x] = [N].values()',
    'for (o.x of [N]);',
    'delete o[N]',
    'a = { deep: [{ deeper: new Map([[1, new Set([N])]]) }] }',
    'var { x: b } = { x: [N] }',
    'a = list.map((item) => ({ sum: item + N }))',
    'a = JSON.parse("[[[N]]]")',
    'a = [...big, N]',
    'a = new Error(N)',
    'list.push({ n: N })',
    'list.splice(0, 1, N)',
    'Array.prototype.unshift.call(list, N)',
    'map.set(1, N)',
    '[N].forEach(set.add, set)',
    'Object.assign(o, { x: N })',
    'd.setHours(N)',
    'bytes.fill(N)',
    'new Box().put(N)',
  ])('the value that %s writes', (source) => {
    const [first, again, other] = ['1', '1', '2'].map((value) => fedBy(source.replace(/\bN\b/, value)));
    expect(first).toEqual(again);
    expect(first).not.toEqual(other);
  });

  it('in a form that is fixed for ever', () => {
    expect(fedBy('o.x = { k: [true, null, d, list] }').join(' ')).toBe(
      'set 2 string x new 1 string k new 4 boolean 1 null date 0 object',
    );
  });

  it.each(['a = big', 'big.push(1)', 'o.x = { big }', 'long += "y"', 'a = { get x() { throw 1 } }'])(
    'no more than the change, and no getter is run: %s',
    (source) => expect(fedBy(source).join('').length).toBeLessThan(50),
  );

  it('a cycle once', () => {
    expect(fedBy('{ let c = []; c[0] = c; a = c }').length).toBeLessThan(20);
  });

  it('nothing for a counter, or under rules 1', () => {
    expect(fedBy('a = 1; a = a + 1; a++')).toEqual([]);
    expect(fedBy('o.x = 1; list.push(1)', { rules: rulesNumbered(1) })).toEqual([]);
  });
});

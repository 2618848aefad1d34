import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { LimitError, copyValue } from '@vertep/core';
import { NOW, codeOf, scopeOf, sessionOf } from './session.js';

describe('dates, on a machine that is not on UTC', () => {
  beforeAll(() => void vi.stubEnv('TZ', 'Asia/Kathmandu'));
  afterAll(() => void vi.unstubAllEnvs());
  const TEXT = 'Thu Feb 29 2024 23:30:00 GMT+0000 (Coordinated Universal Time)';

  it('read the time of the macrostep, and are ordinary dates', () => {
    expect(new Date(NOW).getHours()).toBe(5);
    const value = sessionOf().evaluate('[Date.now(), new Date(), Date(), new (new Date(0).constructor)()]');
    expect(copyValue(value)).toStrictEqual([NOW, new Date(NOW), TEXT, new Date(NOW)]);
  });

  it.each([
    '2024, 1, 29, 23, 30',
    '"2024-02-29T23:30"',
    '"2024-02-29 23:30:00"',
    '"Feb 29, 2024 11:30 PM"',
    '"2024-03-01T00:30:00.000+01:00"',
    '"2024-02-29T23:30Z"',
    '"Thu, 29 Feb 2024 23:30:00 GMT"',
    'new Date()',
    'String(new Date())',
  ])('are made in UTC from %s', (parts) => {
    expect(sessionOf().evaluate(`+new Date(${parts})`)).toBe(NOW);
  });

  it.each<[string, unknown]>([
    ['[d.getFullYear(), d.getMonth(), d.getDate(), d.getDay(), d.getMinutes()]', [2024, 1, 29, 4, 30]],
    [
      '[d["get" + "Hours"](), Date.prototype.getHours.call(d), d?.getHours(), d.getTimezoneOffset()]',
      [23, 23, 23, 0],
    ],
    ['d.setHours(0, 0)', Date.UTC(2024, 1, 29)],
    ['[d.toString(), "" + d, `${d}`, String(d), [d].join(), [[d]] + "", "".concat(d)]', Array(7).fill(TEXT)],
    ['d.toDateString() + " " + d.toTimeString()', TEXT],
    ['(d += "")', TEXT],
  ])('are in UTC even when they came in a payload: %s', (source, expected) => {
    const { scope, evaluate } = sessionOf();
    scope.data.d = new Date(NOW);
    expect(evaluate(source)).toEqual(expected);
  });
});

describe('Math.random', () => {
  const draw = (seed: string, count: number) =>
    codeOf().expression(`Array.from({ length: ${count} }, Math.random)`)(scopeOf({}, { seed })) as number[];

  it('gives a sequence that is fixed for ever by its seed', () => {
    expect(draw('urn:a/entry/1', 2)).toMatchInlineSnapshot(`
      [
        0.5276222530110101,
        0.9229011377278229,
      ]
    `);
  });

  it('is evenly spread over neighbouring seeds, and along one sequence', () => {
    const firsts = Array.from({ length: 2000 }, (_, position) => draw(`urn:a/entry/${position}`, 1)[0]!);
    for (const numbers of [firsts, draw('urn:a', 2000)]) {
      expect(new Set(numbers).size).toBe(2000);
      for (let tenth = 0; tenth < 10; tenth++) {
        expect(
          Math.abs(numbers.filter((number) => Math.floor(number * 10) === tenth).length - 200),
        ).toBeLessThan(60);
      }
    }
  });
});

describe('the host', () => {
  it.each(
    'globalThis process require console setTimeout fetch eval Function Promise WeakRef performance'.split(
      ' ',
    ),
  )('does not lend its %s', (name) =>
    expect(() => sessionOf().evaluate(name)).toThrow(`${name} is not declared`),
  );

  it.each([
    'new Date().toLocaleDateString()',
    '(1000).toLocaleString()',
    'new Date().toLocaleDateString("de")',
    'new Intl.NumberFormat()',
    '/(a)/.test("a") && RegExp.$1',
  ])('does not decide the result of %s', (source) => {
    expect(() => sessionOf().evaluate(source)).toThrow('depends on the machine');
  });

  it('shows neither its locale, its stack nor its global object', () => {
    const source =
      '["a".localeCompare("B"), "i".toLocaleUpperCase(), new Error("x").stack, (function () { return this })()]';
    expect(sessionOf().evaluate(source)).toEqual([-1, 'I', 'Error: x', undefined]);
    expect(() => sessionOf().evaluate('(() => 1).constructor("return 1")')).toThrow('cannot compile');
  });

  it.each([
    'Math.leak = 1',
    'Array.prototype.leak = 1',
    'Object.assign(JSON, { leak: 1 })',
    'Object.defineProperty(String.prototype, "leak", { value: 1 })',
    'var totals = {}, key = "__proto__"; totals[key].leak = 1',
    'var totals = {}, key = "toString"; totals[key].leak++',
    '[Map.leak] = [1]',
    'delete Date.now',
  ])('keeps its built-ins from %s', (source) => {
    expect(() => sessionOf().run(source)).toThrow('Built-in objects are read-only');
  });
});

describe('runaway code', () => {
  it.each([
    'while (true) {}',
    'for (;;);',
    'try { do {} while (true) } catch (e) { after = 1 }',
    'try { while (true) {} } catch ({ x = (after = 1) }) {}',
    'try { while (true) {} } finally { after = 1 }',
    '(function () { try { while (true) {} } finally { return } })(); after = 1',
    'for (;;) try { null.x } catch {}',
    'for (;;) try { null.x } finally { continue }',
    'function* g() { for (;;) yield } [...g()]',
    'function f() { f() } try { f() } catch { after = 1 }',
    'function f() { try { f() } finally { f() } } f()',
    'function f(a = f()) {} try { f() } catch { after = 1 }',
    'class A { a = new A() } new A()',
    'function f(n) { return n < 2 ? n : f(n - 1) + f(n - 2) } f(90)',
  ])('ends the macrostep: %s', (source) => {
    const { run, scope } = sessionOf();
    expect(() => run(source)).toThrow(LimitError);
    expect(scope.budget).toBeLessThan(0);
    expect(scope.data.after).toBeUndefined();
  });

  it('spends one step for each loop turn and call', () => {
    const { run, scope } = sessionOf();
    scope.budget = 20;
    run('for (let i = 0; i < 10; i++) (() => i)()');
    expect(scope.budget).toBe(0);
  });

  it('recurses to the same depth every time, even through built-ins', () => {
    const { run, scope } = sessionOf('var depth; function f() { depth++; [0].map(f) }');
    for (let attempt = 0; attempt < 2; attempt++) {
      scope.budget = 100_000;
      expect(() => run('depth = 0; f()')).toThrow('nests calls more than 500 deep');
      expect(scope.data.depth).toBe(500);
    }
  });
});

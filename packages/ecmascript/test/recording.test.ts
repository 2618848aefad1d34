import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { Recording, encodeValue, parseXml } from '@vertep/core';
import { ChartReferences } from '../src/references/references.js';
import { NOW, chartOf, sessionOf } from './session.js';

/** Evaluates an expression in a live turn, or in the replay of one that recorded `stored`. */
function turn(source: string, stored?: string) {
  const { scope, evaluate } = sessionOf();
  scope.data.d = new Date(NOW);
  scope.data.xml = parseXml('<a/>');
  scope.recording = new Recording(stored);
  return { value: evaluate(source), recorded: scope.recording.text };
}

const caught = (source: string, shown: string) =>
  `(() => { try { ${source} } catch (e) { return ${shown} } })()`;

describe('what follows the engine is read back from the entry', () => {
  it.each([
    '1.06 ** 3',
    '((o) => (o.n **= 3))({ n: 1.06 })',
    '[1].map(Math.sin)[0]',
    '(({ exp }) => exp(1))(Math)',
    'Math["lo" + "g"].call(null, 2)',
    'Math.pow.bind(null, 3)(40)',
    '(0.1).toString(3)',
    'parseInt("z".repeat(20), 36)',
    '"ß".toUpperCase()',
    '"é".normalize("NFD")',
    '"i".toLocaleUpperCase("tr")',
    '"é".localeCompare("f")',
    'Date.parse("March 7, 2021")',
    'Date.parse("2023-02-31")',
    '(1234.5).toLocaleString("de")',
    'd.toLocaleDateString("de", { timeZone: "UTC" })',
    caught('JSON.parse("{")', 'e.message'),
  ])('%s', (source) => {
    const { value, recorded } = turn(source);
    expect(recorded).toBe(encodeValue([value]));
    expect(turn(source, '[42]').value).toBe(42);
  });

  it('matches that depend on Unicode', () => {
    const source = '"aéb".replace(/\\p{Lu}/u, "[$&]")';
    expect(turn(source)).toEqual({ value: 'aéb', recorded: '["null"]' });
    expect(turn(source, '["[[[1,2]]]"]').value).toBe('a[é]b');
  });

  it('an error of a recorded call, even where the call would succeed', () => {
    const source = caught('new Intl.NumberFormat("de").format(1)', '[String(e), e.stack, e.code]');
    expect(turn(source, '[null,"RangeError","old","old"]').value).toEqual([
      'RangeError: old',
      'RangeError: old',
      'range-error',
    ]);
  });

  it('and a chart cannot catch the lack of a value', () => {
    expect(() => turn('(() => { try { Math.sin(1) } catch {} })()', '[]')).toThrow('more values');
  });
});

describe('nothing is recorded for', () => {
  it.each<[string, unknown]>([
    ['[10 ** 3, 2 ** 64, 2 ** -2, 1.5 ** 2, 3n ** 2n, Math.sqrt(9)]', [1000, 2 ** 64, 0.25, 2.25, 9n, 3]],
    [
      '["a".toUpperCase(), /B/i.test("b"), /\\p{L}/u.test("a"), "é".replace(/é/, "e")]',
      ['A', true, true, 'e'],
    ],
    ['[(255).toString(16), Date.parse("2024-02-29T23:30:00Z")]', ['ff', NOW]],
    ['typeof new Intl.NumberFormat("de").format', 'function'],
    [caught('throw new RangeError("mine")', '[e.message, e.code]'), ['mine', undefined]],
    ['(() => { try { null.x } catch { return 1 } })()', 1],
    ['String(function f() { return 1 })', 'function f() { [native code] }'],
  ])('%s', (source, value) => expect(turn(source)).toEqual({ value, recorded: undefined }));

  it('English collation of ASCII, which agrees with ICU', () => {
    const letters = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
    const words = [...letters, ...'ab Ab aB AB a-b a1 abc Abb'.split(' '), ''];
    expect(turn(`${JSON.stringify(words)}.sort((a, b) => a.localeCompare(b))`)).toEqual({
      value: words.sort(new Intl.Collator('en').compare),
      recorded: undefined,
    });
  });

  it('the order in which sort compares, which is fixed for ever', () => {
    const source =
      '((seen) => ([3, 1, 4, 2].sort((a, b) => (seen.push(`${a}${b}`), a - b)), seen.join()))([])';
    expect(turn(source)).toEqual({ value: '13,24,23,21,23,43', recorded: undefined });
  });
});

describe('a date is text in UTC', () => {
  beforeAll(() => void vi.stubEnv('TZ', 'Asia/Kathmandu'));
  afterAll(() => void vi.unstubAllEnvs());

  it.each([
    '"{d}".replace("{d}", d)',
    '((o) => (o[d] = 1, Object.keys(o)[0]))({})',
    '(({ toString }) => toString.call(d))(d)',
    'Object.getOwnPropertyDescriptor(Date.prototype, "toString").value.apply(d)',
    'd[Symbol.toPrimitive]("default")',
    'String({ toString: Date.prototype.toString.bind(d) })',
    'String(Object.assign(new Error(), { name: "", message: d }))',
    'new (class extends RegExp {})(d).source',
    '(xml.documentElement.setAttribute("at", d), xml.documentElement.getAttribute("at"))',
    '(xml.documentElement.textContent = d, xml.documentElement.textContent)',
  ])('through %s', (source) => {
    expect(turn(source).value).toBe('Thu Feb 29 2024 23:30:00 GMT+0000 (Coordinated Universal Time)');
  });
});

describe('what is newer than ECMAScript 2023', () => {
  it.each([
    '"a".isWellFormed',
    '"a"["toWell" + "Formed"]',
    '(({ isWellFormed }) => isWellFormed)("a")',
    'Object.getOwnPropertyDescriptor(String.prototype, "isWellFormed")',
    'Object.getOwnPropertyNames(ArrayBuffer.prototype).find((name) => name === "resize")',
    'Object.keys(Error)[0]',
    '"unicodeSets" in /a/ || undefined',
    'Symbol.dispose',
  ])('is hidden from %s', (source) => expect(turn(source).value).toBeUndefined());

  it("is refused in a pattern, and takes no name from a chart's own object", () => {
    expect(() => turn('new RegExp("a", "v")')).toThrow(SyntaxError);
    expect(turn('({ isWellFormed: 1, input: 2 }).isWellFormed').value).toBe(1);
  });
});

it('a formatter has a name, by which a snapshot keeps it', () => {
  const { code, scope, evaluate } = sessionOf(
    'const money = new Intl.NumberFormat("de", { useGrouping: true })',
  );
  const names = new ChartReferences(chartOf(), code);
  scope.data.money = names.valueNamed(names.nameOf(scope.data.money as object)!);
  expect(evaluate('[1234.5].map(money.format)')).toEqual(['1.234,5']);
});

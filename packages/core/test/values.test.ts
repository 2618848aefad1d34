import { runInNewContext } from 'node:vm';
import { describe, expect, it } from 'vitest';
import {
  DEFAULT_LIMITS,
  LimitError,
  ValueError,
  copyValue,
  decodeValue,
  encodeValue,
  isXml,
  parseContent,
  parseXml,
  toJson,
  xmlToString,
} from '@vertep/core';

const nest = (levels: number, wrap = (inner: unknown): unknown => [inner]) => {
  let value: unknown = undefined;
  for (let level = 0; level < levels; level++) value = wrap(value);
  return value;
};
const shared = { n: 1 };
const cycle: unknown[] = [];
cycle.push(cycle);

describe('the stored format', () => {
  it.each<[unknown, string]>([
    [{ b: [1.5, 'x', true, null], a: {} }, '{"b":[1.5,"x",true,null],"a":{}}'],
    [undefined, '{"$":"undefined"}'],
    [NaN, '{"$":"number","v":"NaN"}'],
    [Infinity, '{"$":"number","v":"Infinity"}'],
    [-Infinity, '{"$":"number","v":"-Infinity"}'],
    [-0, '{"$":"number","v":"-0"}'],
    [-(2n ** 64n), '{"$":"bigint","v":"-18446744073709551616"}'],
    [new Date(5), '{"$":"date","v":5}'],
    [new Date(NaN), '{"$":"date","v":null}'],
    [new Map([[1, 'a']]), '{"$":"map","v":[1,"a"]}'],
    [new Set([2, 1]), '{"$":"set","v":[2,1]}'],
    [new Uint8Array([0, 255]), '{"$":"bytes","v":"AP8="}'],
    [Object.assign(Object.create(null), { a: 1 }), '{"$":"bare","v":{"a":1}}'],
    [Object.assign([], { 1: 7 }), '[{"$":"hole"},7]'],
    [[shared, shared], '[{"n":1},{"$":"ref","v":1}]'],
    [cycle, '[{"$":"ref","v":0}]'],
    [{ $: 'date', v: 5, $$: 1, $ref: 2 }, '{"$$":"date","v":5,"$$$":1,"$ref":2}'],
    ['\ud800\0"\\é😀', '"\\ud800\\u0000\\"\\\\é😀"'],
  ])('writes value %# as pinned, and reads it back', (value, text) => {
    expect(encodeValue(value)).toBe(text);
    expect(decodeValue(text)).toStrictEqual(value);
  });

  it('writes a document as its text', () => {
    const text = '{"$":"xml","v":"<a b=\\"1\\">&lt;&#13;\u2028</a>"}';
    expect(encodeValue(parseXml("<a b='1'>&lt;&#13;\u2028</a>"))).toBe(text);
    expect(encodeValue(decodeValue(text))).toBe(text);
  });
});

describe('a copy', () => {
  it('keeps __proto__ as an ordinary key', () => {
    for (const text of ['{"__proto__":{"x":1}}', '{"__proto__":{"x":1},"$":1}']) {
      const copy = copyValue(JSON.parse(text));
      expect(JSON.stringify(copy)).toBe(text);
      expect(Object.getPrototypeOf(copy)).toBe(Object.prototype);
    }
  });

  it('keeps references through maps, sets, dates and bytes', () => {
    const [map, date, bytes] = [new Map(), new Date(1), new Uint8Array(1)];
    map.set(map, new Set([date, bytes, shared]));
    const [copy, ...members] = copyValue([map, date, bytes, shared]) as [typeof map, ...unknown[]];
    expect(members.map((member) => copy.get(copy).has(member))).toEqual([true, true, true]);
    expect(members[2]).not.toBe(shared);
  });

  it('takes a Buffer as bytes, and plain data from another realm', () => {
    expect(copyValue(Buffer.from('ab'))).toStrictEqual(new Uint8Array([97, 98]));
    expect(encodeValue(runInNewContext('({ a: [1] })'))).toBe('{"a":[1]}');
  });
});

describe('refusals', () => {
  const emptied = parseXml('<a/>');
  emptied.removeChild(emptied.documentElement!);

  it.each<[unknown, string, string]>([
    [{ a: [0, () => 1] }, '$.a[1]', 'a function'],
    [{ 'a b': Symbol('s') }, '$["a b"]', 'a symbol'],
    [new Map([['k', /x/]]), '$.k', 'RegExp'],
    [[new (class Money {})()], '$[0]', 'Money'],
    [new (class Stack extends Array {})(), '$', 'Stack'],
    [Object.defineProperty({}, 'total', { get: () => 1, enumerable: true }), '$.total', 'getter'],
    [{ found: /a/.exec('a') }, '$.found.index', 'named property'],
    [{ far: Object.assign([], { length: 2 ** 32 - 1 }) }, '$.far', 'holes'],
    [{ emptied }, '$.emptied', 'XML'],
  ])('name the path of unsupported value %#', (value, path, what) => {
    expect(() => encodeValue(value)).toThrow(
      expect.objectContaining({ code: 'unsupported-value', path, message: expect.stringContaining(what) }),
    );
  });

  it('count size in UTF-8 bytes', () => {
    const limits = { payloadBytes: 8, payloadNesting: 2 };
    expect(copyValue('€€', limits)).toBe('€€');
    expect(() => copyValue('€€a', limits)).toThrow(expect.objectContaining({ limit: 'payloadBytes' }));
    expect(encodeValue('x'.repeat(5 << 20))).toHaveLength((5 << 20) + 2);
  });

  it('begin one level past the nesting limit', () => {
    expect(copyValue(nest(200), DEFAULT_LIMITS)).toEqual(nest(200));
    expect(() => encodeValue(nest(201), DEFAULT_LIMITS)).toThrow(/limits.payloadNesting/);
  });

  it('come before the stack overflows, even without limits', () => {
    const deepest = encodeValue(nest(1000, (inner) => new Set([inner])));
    expect(encodeValue(decodeValue(deepest))).toBe(deepest);
    expect(() => encodeValue(nest(100_000))).toThrow(LimitError);
    expect(() => decodeValue(`${'['.repeat(1e5)}{"$":"undefined"}${']'.repeat(1e5)}`)).toThrow(ValueError);
  });

  it.each([
    '',
    '{',
    '{"$":1}',
    '{"$":"ref","v":0}',
    '{"$":"hole"}',
    '{"$":"map","v":[1]}',
    '{"$":"bytes","v":"*"}',
  ])('call %j damaged', (text) =>
    expect(() => decodeValue(text)).toThrow(expect.objectContaining({ code: 'damaged-value' })),
  );
});

describe('inline content', () => {
  it('is JSON, else XML, else normalised text', () => {
    expect(parseContent(' [1, 2] ')).toEqual([1, 2]);
    const document = parseContent('\n <a xmlns="urn:a"><b/></a>\n');
    expect(isXml(document) && xmlToString(document)).toBe('<a xmlns="urn:a"><b/></a>');
    expect(parseContent('\n this  is\ttext ')).toBe('this is text');
    expect(parseContent('<a  b=1/>')).toBe('<a b=1/>');
  });

  it('expands no declared entity', () => {
    expect(() => parseXml('<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>')).toThrow(ValueError);
  });
});

describe('the JSON view', () => {
  it('shows every kind of value', () => {
    const values = [
      new Date(0),
      1n,
      NaN,
      -0,
      undefined,
      new Set([1]),
      new Map([[1, 2]]),
      new Uint8Array([1]),
    ];
    expect(
      toJson({ values, gone: undefined, cycle, xml: parseXml('<a/>'), twice: [shared, shared] }),
    ).toStrictEqual({
      values: ['1970-01-01T00:00:00.000Z', '1', 'NaN', 0, null, [1], [[1, 2]], 'AQ=='],
      cycle: ['[circular]'],
      xml: '<a/>',
      twice: [{ n: 1 }, { n: 1 }],
    });
  });

  it('stays bounded when shared references double at every level', () => {
    const text = JSON.stringify(toJson(nest(100, (inner) => [inner, inner, 'x'.repeat(100)])));
    expect(text).toContain('[repeated]');
  });
});

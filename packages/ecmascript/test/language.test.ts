import { runInNewContext } from 'node:vm';
import { describe, expect, it } from 'vitest';
import { ecmascript } from '@vertep/ecmascript';
import { sessionOf } from './session.js';

describe('a script', () => {
  it.each([
    'var a = 1\nvar f = function () { return 2 }\na\nf()\nout = a + f()',
    'var a = 1, b = 2\na\n++b\nout = [a, b]',
    'out = [f(), typeof later]; function f() { return 1 } var later = 1',
    'var a = 1; var a; let b; out = [a, typeof b]',
    'var { a, b: [c = 5], ...rest } = { a: 1, b: [], z: 3 }; out = { a, c, rest }',
    'var a, b; ({ a = 4, b } = { b: 2 }); [a, b] = [b, a]; out = [a, b]',
    'out = []; for (var i = 0, n = 2; i < n; i++) out.push(i); for (var k in { x: 1 }) out.push(k); out.push(i, k)',
    'out = []; for (var [a, b] of [[1, 2]]) out.push(a + b); for (a of [7]) out.push(a)',
    'var i = 9, fs = []; for (let i = 0; i < 2; i++) fs.push(() => i); out = [fs.map((f) => f()), i]',
    'out = 0; outer: for (const a of [1, 2]) { do { out += a; continue outer } while (true) }',
    'var x = 1; { let x = 2; { const y = x; out = y } } out += x',
    'var x = 1; function f(a = x) { var x = 5; return a + x } out = f()',
    'var x = 1; switch (x) { case 1: let x = 3; out = x }',
    'function f() { return g(); function g() { return 1 } function g() { return 2 } var g } out = f()',
    'function f() { if (false) { var out = 1 } return typeof out } out = f()',
    'out = (function fact(n) { return n ? n * fact(n - 1) : arguments.length })(4)',
    'var e = 1; try { throw 2 } catch (e) { out = e } finally { out += e }',
    'try { null.x } catch ({ name }) { out = name } try { throw 1 } catch { out += "!" }',
    'function f() { try { return 1 } finally { out = 2 } } out = f() + out',
    'var k = "m"; class A { #p = 1; static s = k; q = k\nr = 1; [k]() { return this.#p } get z() { return #p in this } }\nclass B extends A { constructor() { super() } m() { return super.m() + 1 } }\nout = [new B().m(), A.s, new A().q, new A().z]',
    'function P(n) { this.n = n } P.prototype.get = function () { return this.n }; out = new P(3).get()',
    'function* g() { let i = 0; while (true) yield i++ } const [a, b] = g(); out = [a, b]',
    'var a = null, o = { l: [1, 2] }; out = [a?.b.join("-"), a?.[0].c, o?.l.join("-"), a?.toString(), delete a?.b.c]',
    'var i = 0, o = [() => 1, function () { return this.length }]; out = [o[i++](), o[i++](), i]',
    'var o = { join: () => "mine", stack: [1], input: 2, toString() { return "o" } }; out = [o.join(), o.stack, o.input, "" + o]',
    'var t = (s, ...v) => [s.raw, v]; out = [t`a${[1]}b`, `${[1, [2]]}${null}`]',
    'function f(a){return[a]+1}out=f(1)+1 .toFixed(1)+(1,2)',
    'var n = 1, s; n += 2 * 3; n -= 1; n **= 2; s ??= "a"; s += 1 + 1; s += [2, 3]; out = [n, s, 1n + 2n + ""]',
    'var c = [1]; c.push(c); out = [c.join(), String([null, undefined, 1]), String(Symbol("s")), String()]',
    'var __proto__ = 1; out = Object.keys({ __proto__ })',
    'var ns = { C: class { n = 1 } }; out = [new ns.C().n, new ns.C().constructor === ns.C]',
    'out = ["a".constructor === String, new Date(0).constructor === Date, new String("a") instanceof String, String.fromCharCode(65), [] instanceof Array]',
    'class Day extends Date { t() { return +this } } out = new Day(5).t() // the end',
    'var escape = 3, Map = null; out = [escape, Map]',
  ])('means what it means in plain JavaScript: %s', (source) => {
    const expected = runInNewContext(`var out; ${source}\n;JSON.stringify(out)`);
    expect(expected).toBeTypeOf('string');
    expect(sessionOf(source).evaluate('JSON.stringify(out)')).toBe(expected);
  });

  it('makes data of its top-level declarations, and of nothing local', () => {
    const { scope } = sessionOf('var a; let b = 1; const c = 2; d = 3; { var e; let f } (() => { var g })()');
    expect(Object.keys(scope.data).sort()).toEqual(['a', 'b', 'c', 'd', 'e']);
  });

  it('cannot assign a top-level constant', () => {
    const { run, assign } = sessionOf('const limit = 2');
    expect(() => run('limit++')).toThrow('limit is read-only');
    expect(() => assign('limit', 3)).toThrow('limit is read-only');
  });
});

describe('an expression', () => {
  it('may be an object, a function, blank, or end in a semicolon or comment', () => {
    const { evaluate } = sessionOf();
    expect(['{ a: 1 }', ' ', '1;', '2 // two'].map(evaluate)).toEqual([{ a: 1 }, undefined, 1, 2]);
    expect(evaluate('function (n) { return n }')).toBeTypeOf('function');
  });

  it('is a boolean as a condition', () => {
    const { code, scope } = sessionOf();
    expect(
      ['"a"', '0', 'In("active")', 'In("other")'].map((source) => code.condition(source)(scope)),
    ).toEqual([true, false, true, false]);
  });

  it('throws for an undeclared name, with the likely mend', () => {
    const { evaluate } = sessionOf('var count = null');
    expect(evaluate('[count, typeof cuont]')).toEqual([null, 'undefined']);
    expect(() => evaluate('cuont + 1')).toThrow('cuont is not declared; did you mean `count`?');
    expect(() => evaluate('cuont++')).toThrow(ReferenceError);
    expect(() => evaluate('toString')).toThrow(ReferenceError);
  });

  it.each(['return', '1 +', '1; 2', '1) + (2', 'async () => 1', 'import("x")', '$vtRunning', '010'])(
    'that does not parse is reported, and throws only when run: %s',
    (source) => {
      const { code, scope } = sessionOf();
      const run = code.expression(source);
      expect(ecmascript.syntaxError('expression', source)).toBeTypeOf('string');
      expect(() => run(scope)).toThrow(SyntaxError);
    },
  );
});

describe('a location', () => {
  it('is any left-hand side that exists', () => {
    const { assign, evaluate } = sessionOf('var a, b, o = { list: [0] }');
    assign(' o.list[0] ', 1);
    assign('[a, b]', [2, 3]);
    expect(evaluate('[o.list[0], a, b]')).toEqual([1, 2, 3]);
    for (const source of ['missing', 'o.missing.x', 'a.x', '1', 'a = b', 'a, b', 'undefined']) {
      expect(() => assign(source, 9), source).toThrow(Error);
    }
    expect(evaluate('[a, b, typeof missing]')).toEqual([2, 3, 'undefined']);
  });

  it('is declared by <data> and <foreach>, if its name is legal', () => {
    const { code, scope, evaluate } = sessionOf();
    code.variable('__proto__')(scope, 1);
    code.variable('package')(scope, 2);
    expect(evaluate('__proto__ + package')).toBe(3);
    for (const name of ["'continue'", 'continue', 'a.b', '', '_event']) {
      expect(() => code.variable(name)(scope, 1), name).toThrow(Error);
    }
  });
});

describe('system variables', () => {
  it('can be read', () => {
    const values = sessionOf().evaluate(
      '[_event.name, _sessionid, _name, _ioprocessors.scxml.location, _event === _event]',
    );
    expect(values).toEqual(['go', 'urn:session', 'chart', 'here', true]);
  });

  it.each(['_event', '_event.name', '_event.data.n', '_sessionid', '_name', '_ioprocessors.scxml'])(
    '%s cannot be changed',
    (name) => {
      const { assign, run } = sessionOf();
      expect(() => assign(name, 1)).toThrow('is read-only');
      expect(() => run(`${name} = 1`)).toThrow('is read-only');
    },
  );

  it('are not changed through an alias', () => {
    expect(sessionOf('var e = _event; e.name = "other"').evaluate('_event.name')).toBe('go');
  });
});

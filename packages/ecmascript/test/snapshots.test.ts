import { describe, expect, it } from 'vitest';
import { copyValue, encodeValue } from '@vertep/core';
import { codeOf, scopeOf, sessionOf } from './session.js';

const SCRIPT = `var n = 1;
  function bump() { return ++n }
  const twice = () => (bump(), bump());
  var third = function () { return n };
  class Box { get() { return n } }`;

describe('the functions of top-level scripts', () => {
  it('are left out of a snapshot, and work on the restored data', () => {
    const { code, scope } = sessionOf(SCRIPT);
    const saved = copyValue(code.saveData(scope.data)) as Record<string, unknown>;
    expect(saved).toStrictEqual({ n: 1 });
    const restored = scopeOf(code.restoreData(saved));
    expect(code.expression('[twice(), third(), new Box().get()]')(restored)).toEqual([3, 3, 3]);
    expect([scope.data.n, saved.n]).toEqual([1, 1]);
    expect(code.saveData(restored.data)).toStrictEqual({ n: 3 });
  });

  it('work on the data and time of the macrostep that calls them', () => {
    const { code, scope } = sessionOf(SCRIPT, 'var now = (() => () => Date.now())()');
    const next = scopeOf({ ...scope.data }, { time: 7 });
    expect(code.expression('[bump(), now()]')(next)).toEqual([2, 7]);
    expect(scope.data.n).toBe(1);
  });

  it('are not shared between sessions', () => {
    const code = codeOf(SCRIPT);
    const [first, second] = [scopeOf(code.restoreData({})), scopeOf(code.restoreData({}))];
    code.script('bump.calls = 1')(first);
    expect(code.expression('bump.calls')(second)).toBeUndefined();
  });

  it.each([
    'bump.calls = 1',
    'bump.prototype.extra = 1',
    'bump.prototype = { constructor: 1 }',
    'Box.prototype.get = function () { return 0 }',
    'bump = third',
    'var made = () => 1',
  ])('cost the snapshot, and never its correctness, after %s', (change) => {
    const { code, scope, run } = sessionOf(SCRIPT);
    run(change);
    expect(() => encodeValue(code.saveData(scope.data))).toThrow('Cannot store a function');
  });

  it('can be replaced by a value, which live and restored sessions save alike', () => {
    const { code, scope } = sessionOf(SCRIPT);
    const restored = scopeOf(code.restoreData(code.saveData(scope.data)));
    const texts = [scope, restored].map((each) => {
      code.script('late = 1; bump = 2')(each);
      return encodeValue(code.saveData(each.data));
    });
    expect(texts).toEqual(Array(2).fill('{"n":1,"late":1,"bump":2}'));
  });

  it('all exist even when scripts fail, and every failure is reported', () => {
    const code = codeOf('throw new Error("first"); const f = () => 1', 'var = ', 'var last = 1');
    const scope = scopeOf(Object.create(null));
    expect(() => code.initialize(scope)).toThrow(/first; The script does not parse/);
    expect(code.expression('f() + last')(scope)).toBe(2);
  });
});

it('inline content is a fresh value each time', () => {
  const content = codeOf().content('[1]');
  expect(content()).toEqual([1]);
  expect(content()).not.toBe(content());
});

import { describe, expect, test } from 'vitest';
import { anonymousStateId, didYouMean, parseDuration, statesOf, validate } from '@vertep/core';

const state = (id, more = {}) => ({
  kind: 'state',
  id,
  defer: [],
  data: [],
  onEntry: [],
  onExit: [],
  transitions: [],
  invokes: [],
  requests: [],
  states: [],
  ...more,
});
const to = (...targets) => ({ events: ['e'], targets, type: 'external', actions: [] });
const chart = (...states) => ({
  datamodel: 'ecmascript',
  binding: 'early',
  initial: [],
  data: [],
  scripts: [],
  states,
});
const codes = (value, options?) => validate(value, options).map(({ code }) => code);

test.each([
  ['250', 250],
  ['250ms', 250],
  ['1.5s', 1500],
  ['.5s', 500],
  ['1.005s', 1005],
  ['10min', 600_000],
  ['2h', 7_200_000],
  ['400d', 34_560_000_000],
  [' 0s ', 0],
  ['', undefined],
  ['-1s', undefined],
  ['5m', undefined],
  ['1e3', undefined],
  ['s', undefined],
  ['9'.repeat(30), undefined],
])('the duration "%s" is %s ms', (text, ms) => expect(parseDuration(text)).toBe(ms));

test('only a close word is suggested', () => {
  expect(didYouMean('shiped', ['open', 'shipped'])).toBe('; did you mean `shipped`?');
  expect(didYouMean('Paid', ['paid'])).toBe('; did you mean `paid`?');
  expect(didYouMean('cancelled', ['open', 'shipped'])).toBe('');
  expect(didYouMean('paye\u0301', ['pay\u00e9'])).toContain('accents are encoded differently');
  expect(didYouMean('x', ['y'])).toBe('');
});

test('states are listed in document order, and anonymous ones are named by place', () => {
  const tree = chart(state('a', { states: [state('b'), state('c')] }), state('d'));
  expect([...statesOf(tree)].map(({ id }) => id)).toEqual(['a', 'b', 'c', 'd']);
  expect(anonymousStateId([0, 11])).not.toBe(anonymousStateId([0, 1, 1]));
});

test('a problem that has no line names its state', () => {
  expect(validate(chart(state('open', { transitions: [to('opne')] })))).toEqual([
    {
      line: 0,
      column: 0,
      severity: 'error',
      code: 'unknown-state',
      message: 'in state `open`: no state `opne`; did you mean `open`?',
    },
  ]);
});

describe('an object that is no chart', () => {
  test.each([
    ['null', null],
    ['a read result', { chart: chart(state('a')), warnings: [] }],
    ['a missing list', chart(state('a', { transitions: undefined }))],
    ['a number for an id', chart(state(1))],
    ['an unknown field', chart(state('a', { onentry: [] }))],
    ['a null action', chart(state('a', { onEntry: [[null]] }))],
  ])('is refused: %s', (_name, value) => expect(codes(value)).toContain('invalid-shape'));

  test('is refused when it contains itself', () => {
    const loop = state('a');
    loop.states.push(loop);
    expect(codes(chart(loop))).toEqual(['limit-exceeded']);
  });

  test('is refused when sharing makes it vast', () => {
    let actions = [];
    for (let level = 0; level < 60; level++) {
      const loop = { kind: 'foreach', array: 'a', item: 'i', actions };
      actions = [loop, loop];
    }
    expect(codes(chart(state('a', { onEntry: [actions] })), { limits: { chartBytes: 10_000 } })).toEqual([
      'limit-exceeded',
    ]);
  });
});

test('targets go together only in different regions of a parallel state', () => {
  const region = (id) =>
    state(id, { states: [state(`${id}1`, { transitions: [to(`${id}2`)] }), state(`${id}2`)] });
  const check = (...targets) =>
    codes(
      chart(
        state('p', { kind: 'parallel', transitions: [to(...targets)], states: [region('a'), region('b')] }),
      ),
    );
  expect(check('b2', 'a2')).toEqual([]);
  expect(check('a1', 'b1', 'a2')).toEqual(['conflicting-targets']);
  expect(check('a', 'a1')).toEqual(['conflicting-targets']);
});

test('20,000 states that each have a wrong target are all reported', () => {
  const states = Array.from({ length: 20_000 }, (_, index) =>
    state(`state${index}`, { transitions: [to(`stat${index}`)] }),
  );
  expect(codes({ ...chart(), states })).toHaveLength(20_000);
  expect(codes({ ...chart(), states: [...states, state('more')] })).toEqual(['limit-exceeded']);
});

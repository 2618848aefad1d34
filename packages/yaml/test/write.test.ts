import type { Chart } from '@vertep/core';
import { expect, test } from 'vitest';
import { readYaml, writeYaml } from '../src/index.js';

/** Every string of up to `length` of the units. */
function stringsOf(units: string[], length: number): string[] {
  return length === 0
    ? ['']
    : ['', ...stringsOf(units, length - 1).flatMap((rest) => units.map((unit) => unit + rest))];
}

test('any text reads back exactly, as a value and as a key', () => {
  const texts = [
    ...stringsOf([' ', '\n', '\t', 'a', '#'], 5),
    ...stringsOf(Array.from(' \n\r\0\x7f\x85\u2028\ufeff\ud800:-?\'"\\1'), 3),
    ...'0x1F 0o7 1e3 +1 007 1_000 .5 -0 .inf True NULL ~ << --- ... %a'.split(' '),
    'k'.repeat(2000),
  ];
  const chart: Chart = readYaml('states: { a: }').chart;
  chart.scripts = texts.map((source) => ({ kind: 'script', source }));
  chart.states[0].onEntry = [texts.map((text) => ({ kind: 'assign', location: text, expr: text }))];
  const copy = readYaml(writeYaml(chart)).chart;
  expect(texts.filter((text, index) => copy.scripts[index].source !== text)).toEqual([]);
  expect(copy).toStrictEqual(chart);
});

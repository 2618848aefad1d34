import { expect, test } from 'vitest';
import { filterOf } from '../src/page/search/search.js';

test.each([
  ['100', 100],
  ['"100"', '100'],
  ['12e4567', '12e4567'],
  ['9007199254740993', { $bigint: '9007199254740993' }],
  ['0012345678901234', '0012345678901234'],
  ['1970-01-01', { $date: '1970-01-01T00:00:00.000Z' }],
])('the typed value %s is searched for as %j', (text, value) => {
  const { where } = filterOf({ where: JSON.stringify([['id', 'eq', text]]) });
  expect(JSON.parse(where)).toEqual({ id: { in: [value] } });
});

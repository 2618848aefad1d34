import { expect, test } from 'vitest';
import { at, world } from './world.js';

test.each([
  'var odd = []; for (let n = 0; n &lt; 1000; n++) odd = [odd]',
  'var odd = new Set([1]); odd[Symbol.iterator] = function* () { yield kept++ }',
  'var odd = new Map(); odd[Symbol.iterator] = () => { throw 1 }',
  'var odd = [Object.create(Date.prototype)]',
  'var odd = Object.defineProperty([], 0, { get: () => kept++, enumerable: true })',
  'var odd = Object.assign([1], { tag: 2 })',
])('a state leaves out the variable of `%s`, and runs none of its code', async (script) => {
  const w = await world({ odd: `<script>var kept = 1; ${script}</script><state id="on"/>` });
  await w.node.spawn(at('odd'));
  expect(await w.data(at('odd'))).toEqual({ kept: 1 });
  expect(await w.data(at('odd'))).toEqual({ kept: 1 });
});

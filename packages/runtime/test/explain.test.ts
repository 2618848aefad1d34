import { readScxml } from '@vertep/scxml';
import { MemoryStore } from '@vertep/store';
import { expect, test, vi } from 'vitest';
import { createNode } from '../src/index.js';

const ACTOR = 'urn:example:sum/1';
const SUM = `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <datamodel><data id="sum" expr="0"/></datamodel>
  <state id="open"><transition event="add"><assign location="sum" expr="sum + _event.data"/></transition></state>
</scxml>`;

test('stepping through the middle of a long journal replays it once, and never shows an erased life', async () => {
  const storage = new MemoryStore();
  await using node = createNode({ storage });
  await node.registerType('urn:example:sum', readScxml(SUM).chart);
  await node.start();
  const fill = (data) =>
    Promise.all(Array.from({ length: 8000 }, () => node.send(ACTOR, { name: 'add', data })));
  const sumAt = async (position) => (await node.explain(ACTOR, position)).after.data.sum;
  await fill(1);
  expect(await sumAt(4500)).toBe(4500);
  const read = vi.spyOn(storage, 'read');
  expect([await sumAt(4499), await sumAt(3900), await sumAt(4501)]).toEqual([4499, 3900, 4501]);
  expect(Math.min(...read.mock.calls.map(([, from]) => from))).toBe(3001);

  await node.erase(ACTOR, { reusable: true });
  await fill(2);
  expect(await sumAt(4500)).toBe(9000);
});

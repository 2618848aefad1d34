// Reaches the dependencies that load on first use, which importing the facade does not show to be missing.
import assert from 'node:assert/strict';
import {
  Address,
  MemoryStore,
  createNode,
  loadChart,
  readTurtle,
  setup,
  writeTurtle,
  chartVersion,
} from 'vertep';

const ORDER_TYPE = 'https://example.org/charts/order';
const { chart } = await loadChart('order.scxml');
const storage = new MemoryStore();
const node = createNode({ storage });
const version = await node.registerType(ORDER_TYPE, chart);
await node.start();
await node.spawn(Address.virtualActor(ORDER_TYPE, '42'));
const { rows } = await storage.query('SELECT ?key { ?actor <https://w3id.org/vertep/vt#key> ?key }');
assert.deepEqual(
  rows.map(({ key }) => key.value),
  ['42'],
);
assert.equal(chartVersion((await readTurtle(writeTurtle(chart))).chart), version);

const list = setup({ data: () => ({ items: [] }) }).chart({
  states: { open: { on: { add: { actions: ({ data, event }) => data.items.push(event.data) } } } },
});
const groceries = (await node.host('urn:example:list', list, { migrate: true })).get('groceries');
await groceries.send({ name: 'add', data: 'milk' });
assert.deepEqual((await groceries.state()).data.items, ['milk']);
await node.close();

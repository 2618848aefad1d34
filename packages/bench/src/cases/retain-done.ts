import { type Node, PostgresBackend, type Storage, TiramemsuBackend, createNode, readScxml } from 'vertep';
import { CALLERS, checkCount, drive } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { scxml } from '../subjects/charts.js';
import { TYPE, addressOf } from '../subjects/vertep.js';

/** A node that makes orders as fast as it can is kept from running far ahead of retention, as a real load would be. */
const ORDERS_PER_ROUND = 10_000;

const ORDER = readScxml(
  scxml(`
  <datamodel><data id="customer"/><data id="total"/></datamodel>
  <state id="open">
    <transition event="pay" target="paid">
      <assign location="customer" expr="_event.data.customer"/><assign location="total" expr="_event.data.total"/>
    </transition>
  </state>
  <final id="paid"/>`),
).chart;

async function finishOrders(node: Node, orders: number): Promise<void> {
  for (let key = 0; key < orders;) {
    const round = Math.min(ORDERS_PER_ROUND, orders - key);
    await drive(
      CALLERS,
      (started) => started < round,
      () => {
        const data = { customer: `customer-${key}@example.org`, total: key % 500 };
        return node.send(addressOf(key), { name: 'pay', data }, { id: `payment-${key++}` });
      },
    );
    await node.runUntilIdle();
  }
  checkCount('The orders that are left', await node.count({ type: TYPE }), 0);
  checkCount('The status of the first order', (await node.state(addressOf(0))).status, 'erased');
}

/** What the store has grown by for each order: as retention leaves it, and after `vertep compact`. */
async function bytesPerOrder(storage: Storage, orders: number): Promise<{ left: number; compacted: number }> {
  const bytes = async (): Promise<number> => {
    await storage.deletion.scrub();
    return (await storage.deletion.usage()).bytes;
  };
  const node = createNode({ storage });
  await node.registerType(TYPE, ORDER, { retain: { done: 0 } });
  await node.start();
  const empty = await bytes();
  await finishOrders(node, orders);
  await node.close();
  const left = await bytes();
  await storage.deletion.shrink();
  const compacted = await bytes();
  await storage.close();
  return { left: (left - empty) / orders, compacted: (compacted - empty) / orders };
}

/** PostgreSQL uses space again only after its next autovacuum, so what it holds before `compact` has no target. */
export async function run(setting: Setting): Promise<Row[]> {
  const orders = sized(1_000_000, setting);
  const tiramemsu = await bytesPerOrder(await TiramemsuBackend.open(setting.directory), orders);
  const postgres = await bytesPerOrder(await PostgresBackend.open(setting.postgresUrl), orders);
  const row = (store: string, bytes: number): Row => ({
    name: `Disk per erased order, ${counted(orders)} orders, ${store}`,
    unit: 'B',
    samples: [bytes],
  });
  const target = { atMost: 64 };
  return [
    { ...row('tiramemsu', tiramemsu.left), target },
    { ...row('tiramemsu after compact', tiramemsu.compacted), target },
    row('PostgreSQL', postgres.left),
    { ...row('PostgreSQL after compact', postgres.compacted), target },
  ];
}

// One of the three processes of the federation run. It says `ready`, and runs until it is killed.
import { join } from 'node:path';
import { TiramemsuBackend, createNode, federate, readIdentity, readScxml, serveRelay } from 'vertep';
import { BUYER, BUYER_CHART, SUPPLIER, SUPPLIER_CHART } from './charts.js';

const [role, directory, buyers, requests] = process.argv.slice(2) as [string, string, string, string];
const fileOf = (name: string): string => join(directory, `${name}.json`);
const [buyer, supplier, relay] = await Promise.all([
  readIdentity(fileOf('buyer')),
  readIdentity(fileOf('supplier')),
  readIdentity(fileOf('relay')),
]);
const listenAt = (url: string): { port: number } => ({ port: Number(new URL(url).port) });
const identity = fileOf(role);
const storage = await TiramemsuBackend.open(join(directory, role));
process.on('disconnect', () => process.exit());

if (role === 'relay') {
  await serveRelay(storage, { identity, clients: [supplier.did], listen: listenAt(relay.endpoint) });
} else if (role === 'supplier') {
  const node = createNode({ storage });
  await node.registerType(SUPPLIER, readScxml(SUPPLIER_CHART).chart);
  await federate(node, { identity, peers: { [buyer.did]: { [SUPPLIER]: ['quote'] } } });
  await node.start();
} else {
  const node = createNode({ storage });
  await node.registerType(BUYER, readScxml(BUYER_CHART).chart);
  await federate(node, { identity, peers: { [supplier.did]: {} }, listen: listenAt(buyer.endpoint) });
  await node.start();
  for (let key = 0; key < Number(buyers); key++) {
    const data = { supplier: `${supplier.did}/${SUPPLIER}/${key}`, requests: Number(requests) };
    await node.spawn(`${BUYER}/${key}`, { data });
  }
}
process.send!('ready');

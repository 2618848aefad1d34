// A buyer and a supplier agree on an order, and share a note. Run it with `npx jiti examples/federation/main.ts`.
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  TiramemsuBackend,
  createIdentity,
  createNode,
  federate,
  hostDocuments,
  serveRelay,
  type SharedDocument,
} from 'vertep';
import * as Y from 'yjs';
import { PURCHASE, purchase } from './buyer.js';
import { ORDER, order } from './supplier.js';

const BUYER_NOTE = 'urn:buyer:note';
const SUPPLIER_NOTE = 'urn:supplier:note';
const logger = { ...console, info: () => {} };

const folder = await mkdtemp(join(tmpdir(), 'vertep-federation-'));
const relayParty = await party('relay');
const buyerParty = await party('buyer');
const supplierParty = await party('supplier', relayParty.did);

const relay = await serveRelay(relayParty.storage, {
  identity: relayParty.identity,
  listen: { port: relayParty.port },
  clients: [supplierParty.did],
});

const buyer = createNode({ storage: buyerParty.storage, logger });
const purchases = await buyer.host(PURCHASE, purchase);
const buyerNote = (await hostDocuments(buyer, BUYER_NOTE)).get('42');
const buyerLink = await federate(buyer, {
  identity: buyerParty.identity,
  listen: { port: buyerParty.port },
  peers: { [supplierParty.did]: { [PURCHASE]: ['quote', 'confirm', 'decline'], [BUYER_NOTE]: ['sync'] } },
});
await buyer.start();

// The supplier is not running yet, so the relay holds all this.
const address = `${supplierParty.did}/${ORDER}/42`;
await purchases.get('42').send({ name: 'begin', data: { order: address, quantity: 100, budget: 1100 } });
await buyerNote.connect(`${supplierParty.did}/${SUPPLIER_NOTE}/42`);
await write(buyerNote, 'delivery', 'Gate 3, before noon.');
console.log('buyer: asked for 100 teapots, while the supplier is away');

// The supplier opens no port.
const supplier = createNode({ storage: supplierParty.storage, logger });
const orders = await supplier.host(ORDER, order);
const supplierNote = (await hostDocuments(supplier, SUPPLIER_NOTE)).get('42');
const supplierLink = await federate(supplier, {
  identity: supplierParty.identity,
  peers: { [buyerParty.did]: { [ORDER]: ['enquire', 'offer'], [SUPPLIER_NOTE]: ['sync'] } },
});
await supplier.start();
await write(supplierNote, 'packing', 'Four crates.');
await supplierNote.connect(`${buyerParty.did}/${BUYER_NOTE}/42`);

await until(async () => (await purchases.get('42').state()).status === 'done');
const [bought, sold] = [await purchases.get('42').state(), await orders.get('42').state()];
console.log(`buyer: ${bought.configuration.join()} at ${bought.data.price}`);
console.log(`supplier: ${sold.configuration.join()} at ${sold.data.price}`);
console.log(
  `supplier: the customer is ${sold.data.customer === buyerParty.did ? "the buyer's DID" : 'unknown'}`,
);

await until(async () => (await textOf(buyerNote)) === (await textOf(supplierNote)));
console.log(`both notes: ${await textOf(buyerNote)}`);

await Promise.all([buyerLink.close(), supplierLink.close()]);
await Promise.all([buyer.close(), supplier.close(), relay.close()]);
for (const { storage } of [relayParty, buyerParty, supplierParty]) await storage.close();
await rm(folder, { recursive: true });

/** Keys and a store. Others reach it at a free port on loopback, or else through a relay. */
async function party(name: string, relayDid?: string) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  const identity = join(folder, `${name}.json`);
  const { did } = await createIdentity(identity, { endpoint: relayDid ?? `http://127.0.0.1:${port}` });
  return { did, identity, port, storage: await TiramemsuBackend.open(join(folder, name)) };
}

async function write(note: SharedDocument, field: string, text: string): Promise<void> {
  const doc = await note.read(new Y.Doc());
  doc.getText(field).insert(0, text);
  await note.apply(Y.encodeStateAsUpdate(doc));
}

async function textOf(note: SharedDocument): Promise<string> {
  const doc = await note.read(new Y.Doc());
  return ['delivery', 'packing'].map((field) => doc.getText(field).toJSON()).join(' ');
}

async function until(check: () => Promise<boolean>): Promise<void> {
  while (!(await check())) await sleep(20);
}

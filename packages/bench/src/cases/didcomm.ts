import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '@vertep/verification';
import {
  type Node,
  TiramemsuBackend,
  createIdentity,
  createNode,
  federate,
  readScxml,
  serveRelay,
} from 'vertep';
import type { FederationOptions } from 'vertep/types';
import { alternate, checkCount, elapsedMs, fill } from '../measure/rounds.js';
import { type Row, type Setting, sized } from '../measure/row.js';
import { COUNTER, scxml } from '../subjects/charts.js';
import { libraryAlone } from '../subjects/didcomm-library.js';
import { TYPE, addressOf, stopNode, storedValue } from '../subjects/vertep.js';

const PAIRS = 64;
const POLL_MS = 10;

const SENDER = scxml(`
  <state id="sending">
    <transition event="go"><send event="add" targetexpr="_event.data"><param name="by" expr="1"/></send></transition>
  </state>`);

/** From a `send` on one store to the entry on another. All parties share one thread, as the library's calls do. */
export async function run(setting: Setting): Promise<Row[]> {
  return [await measure(setting, false), await measure(setting, true)];
}

async function measure(setting: Setting, isRelayed: boolean): Promise<Row> {
  const messages = sized(1000, setting);
  const directory = join(setting.directory, isRelayed ? 'relayed' : 'direct');
  mkdirSync(directory);
  const party = async (name: string, endpoint?: string) => {
    const [identity, port] = [join(directory, `${name}.json`), await freePort()];
    const { did } = await createIdentity(identity, { endpoint: endpoint ?? `http://127.0.0.1:${port}` });
    return { did, identity, listen: { port }, storage: await TiramemsuBackend.open(join(directory, name)) };
  };
  const [from, hub] = [await party('sender'), await party('relay')];
  const to = await party('receiver', isRelayed ? hub.did : undefined);
  const start = async (
    { storage, identity, listen }: typeof from,
    chart: string,
    peers: FederationOptions['peers'],
  ) => {
    const node = createNode({ storage });
    await node.registerType(TYPE, readScxml(chart).chart);
    const federation = await federate(node, { identity, listen, peers });
    await node.start();
    return { node, stop: () => federation.close().then(() => stopNode(node)) };
  };
  const relay = await serveRelay(hub.storage, {
    identity: hub.identity,
    listen: hub.listen,
    clients: [to.did],
  });
  const sender = await start(from, SENDER, { [to.did]: {} });
  const receiver = await start(to, COUNTER, { [from.did]: { [TYPE]: ['add'] } });

  let sent = 0;
  const endToEnd = async (): Promise<void> => {
    sent += await fill(messages, (index) => {
      const address = addressOf(index % PAIRS);
      return sender.node.send(address, { name: 'go', data: `${to.did}/${address}` });
    });
    while ((await entriesOf(receiver.node)) < sent) await sleep(POLL_MS);
  };
  const packAndUnpack = libraryAlone(from.identity, to.identity, isRelayed ? hub.identity : undefined);
  const alone = async (): Promise<void> => {
    for (let count = 0; count < messages; count++) await packAndUnpack();
  };
  const rateOf = (round: () => Promise<void>) => async (): Promise<number> =>
    (messages * 1000) / (await elapsedMs(round));
  const rates = await alternate({ endToEnd: rateOf(endToEnd), alone: rateOf(alone) }, 3);

  let total = 0;
  for (let key = 0; key < Math.min(PAIRS, messages); key++)
    total += Number(await storedValue(receiver.node, addressOf(key), 'count'));
  checkCount('The number of events counted', total, sent);
  await Promise.all([sender.stop(), receiver.stop()]);
  await relay.close();
  await hub.storage.close();
  return {
    name: `Events over DIDComm, ${isRelayed ? 'through a relay' : 'direct'}`,
    unit: '/s',
    samples: rates.endToEnd,
    against: { label: `didcomm-node alone${isRelayed ? ', with the forward' : ''}`, samples: rates.alone },
    target: { atLeast: 0.5 },
  };
}

async function entriesOf({ storage }: Node): Promise<number> {
  return (await storage.actors({ limit: PAIRS })).reduce((sum, { position }) => sum + position, 0);
}

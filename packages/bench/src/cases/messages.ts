import { join } from 'node:path';
import { CALLERS, alternate, callsPerSecond, checkCount, elapsedMs, fill } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { scxml } from '../subjects/charts.js';
import { Workload } from '../subjects/counter.js';
import { addressOf, startNode, stopNode, storedValue, vertepCounters } from '../subjects/vertep.js';

const HOPS = 50;

/** Counts each token, and passes it on until its hops are used up. */
const RELAY = scxml(`
  <datamodel><data id="count" expr="0"/><data id="next"/></datamodel>
  <state id="relaying">
    <transition event="token" cond="_event.data.hops &gt; 0">
      <assign location="count" expr="count + 1"/>
      <send event="token" targetexpr="next"><param name="hops" expr="_event.data.hops - 1"/></send>
    </transition>
    <transition event="token"><assign location="count" expr="count + 1"/></transition>
  </state>`);

/** As many tokens as the counter has callers go round a ring of actors. */
export async function run(setting: Setting): Promise<Row[]> {
  const keys = sized(1000, setting);
  const counter = new Workload(await vertepCounters(join(setting.directory, 'counter')), keys);
  await counter.warmUp();
  const node = await startNode(join(setting.directory, 'ring'), RELAY);
  await fill(keys, (key) => node.spawn(addressOf(key), { data: { next: addressOf((key + 1) % keys) } }));
  let turns = 0;
  const passTokens = async (): Promise<void> => {
    const token = { name: 'token', data: { hops: HOPS } };
    await fill(CALLERS, (index) => node.send(addressOf(Math.floor((index * keys) / CALLERS)), token));
    await node.runUntilIdle();
    turns += CALLERS * (HOPS + 1);
  };
  const rates = await alternate({
    ring: async () => (CALLERS * HOPS * 1000) / (await elapsedMs(passTokens)),
    counter: () => callsPerSecond(counter.next),
  });
  let total = 0;
  for (let key = 0; key < keys; key++) total += Number(await storedValue(node, addressOf(key), 'count'));
  checkCount('The number of tokens seen', total, turns);
  await stopNode(node);
  await counter.finish();
  return [
    {
      name: `Actor-to-actor messages, ${counted(keys)} actors`,
      unit: '/s',
      samples: rates.ring,
      against: { label: 'durable counter', samples: rates.counter },
      target: { atLeast: 0.5 },
    },
  ];
}

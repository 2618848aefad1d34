import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PostgresBackend, type Storage } from 'vertep';
import { alternate, elapsedMs } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { fillOrders, ORDERS } from '../subjects/many-orders.js';
import { startNode, stopNode, TYPE } from '../subjects/vertep.js';

const PAGE = new URL('../../../../docs/queries.md', import.meta.url);
const SAMPLE = /^(.+):\n\n```sparql\n([^]*?)^```/gm;
const ROUNDS = 3;

/** A third of the orders are open, a third paid and a third shipped. One in 99 has a dead letter. */
const STORIES = Array.from({ length: 99 }, (_, n) =>
  n === 0 ? ['add', 'refund'] : [['add'], ['pay'], ['pay', 'ship']][n % 3]!,
);

async function rowsOn(store: string, place: string | Storage, actors: number): Promise<Row[]> {
  const node = await startNode(place, ORDERS);
  await fillOrders(node, actors, STORIES);
  const rows: Row[] = [];
  for (const [, title, text] of readFileSync(PAGE, 'utf8').matchAll(SAMPLE)) {
    const sparql = text!.replaceAll('https://example.org/charts/order', TYPE);
    const answer = async (): Promise<void> => {
      if ((await node.storage.query(sparql)).rows.length === 0)
        throw new Error(`Nothing is found by: ${title}`);
    };
    const { samples } = await alternate({ samples: () => elapsedMs(answer) }, ROUNDS);
    // The target is for the present state, not for a search through the entries of every actor.
    const target = /\?\w+ vt:eventName "/.test(sparql) ? {} : { target: { atMost: 2000 } };
    rows.push({ name: `${title} (${counted(actors)} actors, ${store})`, unit: 'ms', samples, ...target });
  }
  await stopNode(node);
  return rows;
}

/** Each SPARQL sample of the manual, as it stands there. */
export async function run(setting: Setting): Promise<Row[]> {
  const actors = sized(100_000, setting);
  return [
    ...(await rowsOn('tiramemsu', join(setting.directory, 'store'), actors)),
    ...(await rowsOn('PostgreSQL', await PostgresBackend.open(setting.postgresUrl), actors)),
  ];
}

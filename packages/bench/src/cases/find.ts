import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Node } from 'vertep';
import { alternate, checkCount, elapsedMs, medianLatencyMs } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { facadeOf } from '../subjects/checkout.js';
import { fillOrders, ORDERS, totalOf } from '../subjects/many-orders.js';
import { startNode, stopNode, TYPE } from '../subjects/vertep.js';

const TOP = 50;
/** One actor in ten is past due. */
const STORIES = [['miss'], ...Array.from({ length: 9 }, () => ['add'])];

/** The only way that release 0.1.0 had. */
const TOP_BY_SPARQL = `PREFIX vt: <https://w3id.org/vertep/vt#> PREFIX data: <https://w3id.org/vertep/data#>
  SELECT ?order ?total { ?order vt:inState/vt:id "pastDue" ; data:total ?total } ORDER BY DESC(?total) LIMIT ${TOP}`;

function checkTop(totals: readonly unknown[], actors: number): void {
  const pastDue = Array.from({ length: Math.ceil(actors / STORIES.length) }, (_, n) =>
    totalOf(n * STORIES.length),
  );
  checkCount(
    'The top totals',
    totals.join(),
    pastDue
      .sort((a, b) => b - a)
      .slice(0, TOP)
      .join(),
  );
}

async function top(node: Node): Promise<unknown[]> {
  const query = { type: TYPE, inState: 'pastDue', orderBy: 'total', descending: true, limit: TOP };
  return (await node.find({ ...query, select: ['total'] })).map(({ data }) => data.total);
}

/** Gives a node whose store has the index, and how long the first search took to build it. */
async function indexedNode(actors: number, { directory }: Setting): Promise<[Node, number]> {
  const node = await startNode(join(directory, String(actors)), ORDERS);
  await fillOrders(node, actors, STORIES);
  const firstMs = await elapsedMs(() => top(node));
  checkTop(await top(node), actors);
  checkCount('The count', await node.count({ inState: 'pastDue' }), Math.ceil(actors / STORIES.length));
  return [node, firstMs];
}

/** The earlier release fills a store of its own, and answers there. */
async function releaseMs(actors: number, { directory, release }: Setting): Promise<number[]> {
  const vertep = (await import(pathToFileURL(facadeOf(release)).href)) as typeof import('vertep');
  const storage = await vertep.TiramemsuBackend.open(join(directory, 'release'));
  const node = vertep.createNode({ storage });
  await node.registerType(TYPE, vertep.readScxml(ORDERS).chart);
  await fillOrders(node, actors, STORIES);
  const ms = await elapsedMs(async () => {
    checkTop(
      (await storage.query(TOP_BY_SPARQL)).rows.map(({ total }) => total!.value),
      actors,
    );
  });
  await stopNode(node);
  return [ms];
}

/** The top of a large set must cost what it holds, and so must a count by state. */
export async function run(setting: Setting): Promise<Row[]> {
  const tenth = sized(100_000, setting);
  const [few, fewFirstMs] = await indexedNode(tenth, setting);
  const [many, manyFirstMs] = await indexedNode(10 * tenth, setting);
  const times = await alternate({
    many: () => medianLatencyMs(() => top(many)),
    few: () => medianLatencyMs(() => top(few)),
    countMany: () => medianLatencyMs(() => many.storage.counts()),
    countFew: () => medianLatencyMs(() => few.storage.counts()),
  });
  for (const node of [few, many]) await stopNode(node);
  const name = `Top ${TOP} of ${counted(tenth)} matches in ${counted(10 * tenth)} actors`;
  const label = `in ${counted(tenth)} actors`;
  const rows: Row[] = [
    { name, unit: 'ms', samples: times.many, against: { label, samples: times.few }, target: { atMost: 3 } },
    {
      name: 'The first such search, which builds the index',
      unit: 'ms',
      samples: [manyFirstMs],
      against: { label, samples: [fewFirstMs] },
    },
    {
      name: `Counts by state of ${counted(10 * tenth)} actors`,
      unit: 'ms',
      samples: times.countMany,
      against: { label, samples: times.countFew },
      target: { atMost: 2 },
    },
  ];
  if (!setting.release) return rows;
  // A tenth of the size is in the release's favour, and spares a second fill of the whole.
  const against = {
    label: `SPARQL on the earlier release, ${label}`,
    samples: await releaseMs(tenth, setting),
  };
  return [...rows, { name, unit: 'ms', samples: times.many, against, target: { atMost: 0.01 } }];
}

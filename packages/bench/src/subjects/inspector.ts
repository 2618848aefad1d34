import { type HttpServer, type Node, type Storage, serve } from 'vertep';
import { alternate, checkCount, elapsedMs, fill, medianLatencyMs } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { ORDERS, fillOrders } from './many-orders.js';
import { TYPE, addressOf, startNode, stopNode } from './vertep.js';

type Write = Parameters<Storage['commit']>[0][number];
type Requests = [route: string, fields?: Record<string, string | number>][];

const WORKER = 'https://example.org/workers/payments';
const JOBS_PER_COMMIT = 1000;
const LONG_JOURNAL = `${TYPE}/long`;

/** A third of the orders are open, a third paid and a third shipped. One in 99 has a dead letter. */
const STORIES = Array.from({ length: 99 }, (_, n) =>
  n === 0 ? ['add', 'refund'] : [['add'], ['pay'], ['pay', 'ship']][n % 3]!,
);

/** With `longMs` at 0, every open or paid order has been long in its state. */
const FIRST_PAGE: Requests = [['info'], ['attention', { longMs: 0 }], ['subscriptions']];

const LISTS: Record<string, Requests> = {
  'actors in a state': [
    ['types'],
    ['find', { type: TYPE, inState: 'paid', limit: 51 }],
    ['count', { type: TYPE, inState: 'paid', atMost: 10_000 }],
  ],
  'a search for a key that no actor has': [['find', { keySearch: 'nobody', limit: 51 }]],
  'dead letters': [['newest-dead-letters', { reason: 'unhandled', limit: 50 }]],
  'jobs being retried': [
    ['backlogs', { atMost: 100_000 }],
    ['jobs', { status: 'retrying', limit: 51 }],
  ],
};

function entryPage(position: number): Requests {
  const actor = LONG_JOURNAL;
  return [
    ['standing', { actor }],
    ['explain', { actor, position }],
    ['journal', { actor, from: Math.max(1, position - 10), limit: 11 }],
  ];
}

/** One order in a hundred has a job that waits, one a job that is being retried, and one a job that has failed. */
async function addJobs(storage: Storage, actors: number): Promise<void> {
  const outcome = JSON.stringify({ message: 'The bank is down.', name: 'Error' });
  const dueAtMs = Date.now() + 86_400_000;
  const states = [
    { status: 'waiting', dueAtMs, attempts: 0, outcome: null },
    { status: 'waiting', dueAtMs, attempts: 1, outcome },
    { status: 'failed', dueAtMs: null, attempts: 1, outcome },
  ] as const;
  const common = {
    worker: WORKER,
    handle: null,
    createdAtMs: Date.now(),
    paused: false,
    crashes: 0,
    retries: 0,
    claims: 0,
    key: null,
    heldIn: null,
  };
  const writes = Array.from({ length: Math.ceil(actors * 0.03) }, (_, key): Write => {
    const job = { ...common, ...states[key % 3]!, id: `${addressOf(key)}/entry/1/send/0` };
    return { actor: addressOf(key), jobs: [{ kind: 'put', job, body: '{}' }] };
  });
  for (const shard of new Set(writes.map(({ actor }) => storage.shardIndex(actor)))) {
    const share = writes.filter(({ actor }) => storage.shardIndex(actor) === shard);
    while (share.length > 0)
      checkCount(
        'A refusal',
        (await storage.commit(share.splice(0, JOBS_PER_COMMIT))).find(Boolean),
        undefined,
      );
  }
}

async function served(place: string | Storage, actors: number): Promise<{ node: Node; server: HttpServer }> {
  const node = await startNode(place, ORDERS);
  await fillOrders(node, actors, STORIES);
  await addJobs(node.storage, actors);
  return { node, server: await serve(node) };
}

/** Makes a view's requests side by side, as the page does. */
function load({ url }: HttpServer, requests: Requests): Promise<unknown[]> {
  return Promise.all(
    requests.map(async ([route, fields = {}]) => {
      const query = new URLSearchParams(Object.entries(fields).map(([name, value]) => [name, String(value)]));
      const response = await fetch(`${url}/v1/${route}?${query}`);
      if (!response.ok) throw new Error(`${route} failed: ${await response.text()}`);
      return response.json();
    }),
  );
}

/** Times the requests of the inspector's views, on two empty stores of one kind. */
export async function inspectorRows(
  store: string,
  places: [few: string | Storage, many: string | Storage],
  setting: Setting,
): Promise<Row[]> {
  const tenth = sized(100_000, setting);
  const [few, many] = [await served(places[0], tenth), await served(places[1], 10 * tenth)];
  const [, attention] = (await load(many.server, FIRST_PAGE)) as [
    unknown,
    { deadLetters: { letters: number }[]; most: number },
  ];
  checkCount(
    'The dead letters',
    attention.deadLetters[0]?.letters,
    Math.min(attention.most, Math.ceil((10 * tenth) / STORIES.length)),
  );
  const first = await alternate({
    many: () => medianLatencyMs(() => load(many.server, FIRST_PAGE)),
    few: () => medianLatencyMs(() => load(few.server, FIRST_PAGE)),
  });
  const size = `${counted(10 * tenth)} actors, ${store}`;
  const against = { label: `${counted(tenth)} actors`, samples: first.few };
  const rows: Row[] = [
    {
      name: `Inspector: the first page (${size})`,
      unit: 'ms',
      samples: first.many,
      against,
      target: { atMost: 2 },
    },
  ];
  const time = async (name: string, requests: Requests): Promise<void> => {
    const { samples } = await alternate({ samples: () => elapsedMs(() => load(many.server, requests)) }, 3);
    rows.push({ name: `Inspector: ${name}`, unit: 'ms', samples, target: { atMost: 2000 } });
  };
  for (const [name, requests] of Object.entries(LISTS)) await time(`${name} (${size})`, requests);

  await fill(tenth, (data) => many.node.send(LONG_JOURNAL, { name: 'add', data }));
  await time(`the last of ${counted(tenth)} entries (${store})`, entryPage(tenth));
  const position = Math.ceil(0.9 * tenth);
  const firstLookMs = await elapsedMs(() => load(many.server, entryPage(position)));
  rows.push({
    name: `Inspector: the first look at entry ${counted(position)} (${store})`,
    unit: 'ms',
    samples: [firstLookMs],
  });
  await time(`a step back from there (${store})`, entryPage(Math.max(1, position - 1)));
  for (const { node, server } of [few, many]) await server.close().then(() => stopNode(node));
  return rows;
}

import { setTimeout as sleep } from 'node:timers/promises';
import { TiramemsuBackend } from '@vertep/tiramemsu-ts';
import { type Node, createNode } from 'vertep';
import { waitUntil } from '../rig/rig.js';
import { type Sample, floorOf, takeSample } from './sample.js';
import { BOOK, KEPT_ENTRIES, ORDER, type Shop, openShop } from './shop.js';

/** The size of a soak. */
export interface SoakPlan {
  durationMs: number;
  ordersPerSecond: number;
}

const SAMPLES = 60;
const BURST_MS = 250;
const MB = 1024 * 1024;

/** All that an order may leave on disk: its tombstone, and the id of its message, which the ledger must still know. */
const TOMBSTONE_BYTES = 64;
const KEPT_ID_BYTES = 128;

/** What an order takes until it is erased. The file keeps the pages of its longest backlog, and uses them again. */
const HELD_ORDER_BYTES = 4096;
/** The log starts again at 16 MB, or a little later if a read is under way. */
const MOST_LOG_BYTES = 32 * MB;

/** How much a figure may rise, from early in the run to its end, when so many orders have come between. */
const ALLOWED: Record<
  Exclude<keyof Sample, 'orders' | 'freeBytes' | 'logBytes'>,
  (orders: number) => number
> = {
  heapBytes: () => MB,
  residentBytes: () => 32 * MB,
  handles: () => 8,
  dataBytes: () => MB / 4,
  tombstoneBytes: (orders) => orders * TOMBSTONE_BYTES,
  messageIdBytes: (orders) => orders * KEPT_ID_BYTES,
};

/**
 * Runs orders at a steady rate under retention, and says how the process and its store stood early and late.
 * @throws unless they stayed flat, nothing was logged, and every order was booked, fed and erased once.
 */
export async function runSoak(directory: string, plan: SoakPlan): Promise<string> {
  const problems: string[] = [];
  const log = (message: string): void => {
    if (problems.length < 10) problems.push(`It logged: ${message}`);
  };
  await using storage = await TiramemsuBackend.open(directory);
  await using node = createNode({ storage, logger: { info() {}, warn: log, error: log } });
  const shop = await openShop(node);

  const samples: Sample[] = [];
  const [startMs, startCpu] = [performance.now(), process.cpuUsage()];
  let orders = 0;
  let mostHeld = 0;
  while (samples.length < SAMPLES) {
    await sleep(BURST_MS);
    const elapsedMs = performance.now() - startMs;
    const burst = Math.floor((elapsedMs * plan.ordersPerSecond) / 1000) - orders;
    mostHeld = Math.max(mostHeld, orders + burst - shop.fed.erasures);
    await Promise.all(Array.from({ length: burst }, () => shop.place(orders++)));
    if (elapsedMs < (plan.durationMs * (samples.length + 1)) / SAMPLES) continue;
    samples.push(await takeSample(storage, orders));
    if (samples.length % 4 === 0) console.log(`        ${describe(samples.at(-1)!)}`);
  }
  const { user, system } = process.cpuUsage(startCpu);
  const cores = (user + system) / 1000 / plan.durationMs;

  // In the first sixth, code is compiled and caches fill. The store also holds up to 2 MB of message keys, and lets
  // them go about every 13,000 orders, so a third of the run must have more orders than that.
  const early = floorOf(samples.slice(SAMPLES / 6, SAMPLES / 2));
  const late = floorOf(samples.slice(-SAMPLES / 3));
  problems.push(...risesOf(early, late), ...wasteOf(samples, mostHeld), ...(await audit(node, shop, orders)));
  const figures = `${orders} orders on ${cores.toFixed(2)} cores, at most ${mostHeld} at once. Early: ${describe(early)}. Late: ${describe(late)}`;
  if (problems.length > 0) throw new Error([figures, ...problems].join('\n'));
  return figures;
}

function risesOf(early: Sample, late: Sample): string[] {
  return (Object.keys(ALLOWED) as (keyof typeof ALLOWED)[]).flatMap((figure) => {
    const [rise, allowed] = [late[figure] - early[figure], ALLOWED[figure](late.orders - early.orders)];
    return rise > allowed ? [`${figure} rose by ${rise}, and may rise by ${allowed}.`] : [];
  });
}

/** @param mostHeld The most orders that were stored at once. */
function wasteOf(samples: readonly Sample[], mostHeld: number): string[] {
  const limits = [
    ['freeBytes', mostHeld * HELD_ORDER_BYTES],
    ['logBytes', MOST_LOG_BYTES],
  ] as const;
  return limits.flatMap(([figure, limit]) => {
    const most = Math.max(...samples.map((sample) => sample[figure]));
    return most > limit ? [`${figure} reached ${most}, and may reach ${limit}.`] : [];
  });
}

/** Waits for the last orders to be erased, and says what is wrong with what stays. */
async function audit(node: Node, shop: Shop, orders: number): Promise<string[]> {
  await waitUntil('every order is erased', () => shop.fed.erasures >= orders);
  const counts = { booked: await shop.booked(), ...shop.fed };
  const problems = Object.entries(counts)
    .filter(([, count]) => count !== orders)
    .map(([name, count]) => `There were ${orders} orders, but ${name} is ${count}.`);
  const left = await node.count({ type: ORDER });
  if (left > 0) problems.push(`${left} orders are still stored.`);
  const { first, head } = await node.storage.deletion.extent(BOOK);
  if (head - first >= 2 * KEPT_ENTRIES) problems.push(`The ledger still has entries ${first} to ${head}.`);
  const { divergences } = await node.verify();
  return [...problems, ...divergences.map(({ message }) => message)];
}

function describe(sample: Sample): string {
  const mb = (bytes: number): string => `${(bytes / MB).toFixed(2)} MB`;
  const { orders, heapBytes, residentBytes, handles } = sample;
  const { dataBytes, tombstoneBytes, messageIdBytes, freeBytes, logBytes } = sample;
  const disk = `data ${mb(dataBytes)}, tombstones ${mb(tombstoneBytes)}, ids ${mb(messageIdBytes)}, free ${mb(freeBytes)}, log ${mb(logBytes)}`;
  return `after ${orders} orders, heap ${mb(heapBytes)}, resident ${mb(residentBytes)}, ${handles} handles, ${disk}`;
}

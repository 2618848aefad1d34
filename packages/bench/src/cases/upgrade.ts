import { TiramemsuBackend } from 'vertep';
import { type Child, withChild } from '../measure/child.js';
import { checkCount } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import type * as Checkout from '../subjects/checkout.js';
import { COUNTER } from '../subjects/charts.js';
import { addressOf, startNode, stopNode, storedValue } from '../subjects/vertep.js';

const SUBJECT = new URL('../subjects/checkout.js', import.meta.url);
const KEYS = 1000;

/** Opens a store of an older format. Its process does nothing else, so the peak is its own. */
export async function upgrade(directory: string): Promise<{ tookMs: number; peakMb: number }> {
  const heard = { info: 0, warn: 0 };
  const logger = { info: () => heard.info++, warn: () => heard.warn++ };
  const startMs = performance.now();
  await (await TiramemsuBackend.open(directory, { logger })).close();
  const tookMs = performance.now() - startMs;
  if (heard.info === 0)
    throw new Error('--release names a checkout of the same format, so nothing was upgraded.');
  checkCount("The number of the upgrade's warnings", heard.warn, 0);
  return { tookMs, peakMb: (process.resourceUsage().maxRSS * 1024) / 1e6 };
}

/** The earlier release fills a store with counters, and this one upgrades it. */
export async function run(setting: Setting): Promise<Row[]> {
  const { directory, release } = setting;
  const entries = await withChild(SUBJECT, async (child: Child<typeof Checkout>) => {
    await child.call('open', release, directory, KEYS);
    const sent = await child.call('fillTo', sized(1_000_000, setting));
    await child.call('finish');
    return sent;
  });
  const { tookMs, peakMb } = await withChild(import.meta.url, (child: Child<{ upgrade: typeof upgrade }>) =>
    child.call('upgrade', directory),
  );
  const node = await startNode(directory, COUNTER);
  let total = 0;
  for (let key = 0; key < KEYS; key++) total += Number(await storedValue(node, addressOf(key), 'count'));
  await stopNode(node);
  checkCount('The sum of the counts after the upgrade', total, entries);
  return [
    {
      name: `Upgrade of ${counted(entries)} entries`,
      unit: 'ms',
      samples: [tookMs],
      target: { atMost: 60_000 },
    },
    { name: 'Peak RSS of the upgrade', unit: 'MB', samples: [peakMb], target: { atMost: 300 } },
  ];
}

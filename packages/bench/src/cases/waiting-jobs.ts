import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Child, withChild } from '../measure/child.js';
import { alternate } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import type * as BusyNode from '../subjects/busy-node.js';

const MODULE = new URL('../subjects/busy-node.js', import.meta.url);
const ROUNDS = 3;
/** Long enough for each node to have polled its store, and to have finished starting. */
const SETTLE_MS = 1500;

type Side = Child<typeof BusyNode>;

/** What a node costs, and how punctual it is, must not depend on how many jobs wait for a busy worker. */
export async function run(setting: Setting): Promise<Row[]> {
  const jobs = sized(1_000_000, setting);
  const [manyPath, nonePath] = [join(setting.directory, 'many'), join(setting.directory, 'none')];
  await withChild(MODULE, (child: Side) => child.call('enqueue', manyPath, jobs));
  return withChild(MODULE, (many: Side) =>
    withChild(MODULE, async (none: Side) => {
      await Promise.all([many.call('start', manyPath), none.call('start', nonePath)]);
      await sleep(SETTLE_MS);
      const compare = async (
        name: string,
        unit: Row['unit'],
        call: 'idleCpuMs' | 'latenessMs' | 'heapMb',
      ): Promise<Row> => {
        const samples = await alternate({ many: () => many.call(call), none: () => none.call(call) }, ROUNDS);
        return {
          name: `${name} with ${counted(jobs)} jobs waiting`,
          unit,
          samples: samples.many,
          against: { label: 'with none', samples: samples.none },
          target: { atMost: 2 },
        };
      };
      const rows = [
        await compare('CPU in an idle second', 'ms', 'idleCpuMs'),
        await compare('Timer lateness', 'ms', 'latenessMs'),
        await compare('Heap', 'MB', 'heapMb'),
      ];
      await many.call('finish', jobs);
      await none.call('finish', 0);
      return rows;
    }),
  );
}

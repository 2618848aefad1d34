import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { alternate, checkCount } from '../measure/rounds.js';
import type { Row, Setting } from '../measure/row.js';

const PROGRAM = fileURLToPath(new URL('../subjects/first-send.js', import.meta.url));
/** `NODE_OPTIONS` or `NODE_EXTRA_CA_CERTS` would slow both starts alike, and so flatter the ratio. */
const PLAIN_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith('NODE_')),
);

/** From starting Node to its first output. */
async function untilOutputMs(args: string[], expected: string): Promise<number> {
  const startMs = performance.now();
  const child = spawn(process.execPath, args, { env: PLAIN_ENV, stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  const [output] = await Promise.race([once(child.stdout, 'data'), closed]);
  const tookMs = performance.now() - startMs;
  await closed;
  checkCount("The program's output", String(output), expected);
  return tookMs;
}

/** A program that imports the facade, makes a new store and sends one event, beside one that only prints. */
export async function run({ directory }: Setting): Promise<Row[]> {
  // As CommonJS it starts soonest, without the ES module loader.
  const empty = join(directory, 'empty.cjs');
  writeFileSync(empty, "require('node:fs').writeSync(1, 'started');");
  let round = 0;
  const times = await alternate(
    {
      ours: () => untilOutputMs([PROGRAM, join(directory, String(round++))], 'journaled'),
      empty: () => untilOutputMs([empty], 'started'),
    },
    9,
  );
  return [
    {
      name: 'Process start to first acknowledged send',
      unit: 'ms',
      samples: times.ours,
      against: { label: 'empty Node start', samples: times.empty },
      target: { atMost: 5 },
    },
  ];
}

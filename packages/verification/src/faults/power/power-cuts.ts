import { mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf } from '@vertep/core';
import { Random } from '../../sim/world/random.js';
import { auditBank } from '../disk/bank.js';
import { Disk } from './disk.js';
import { type Deed, traceProgram } from './trace.js';

/** Always the built file, since a test runs this module from its source. */
const PROGRAM = fileURLToPath(new URL('../../../dist/faults/power/recorded-bank.js', import.meta.url));
/** The store makes both of these directories itself. */
const STORE = 'data/bank';

/** The size of a run. With `flushes: 'off'` SQLite runs with `synchronous = OFF`, and the run must fail. */
export interface PowerPlan {
  transfers: number;
  cuts: number;
  flushes: 'on' | 'off';
}

/** Records a loaded store, rebuilds its files as a power cut could leave them at many points, and audits each copy. */
export async function runPowerCuts(
  directory: string,
  { transfers, cuts, flushes }: PowerPlan,
): Promise<string> {
  const root = join(realpathSync(directory), 'recorded');
  const copy = join(directory, 'after-cut');
  mkdirSync(root);
  const args = [PROGRAM, join(root, STORE), String(transfers), flushes];
  const deeds = await traceProgram(args, root, join(directory, 'trace.log'));
  const random = new Random(cuts);
  const points = cutPoints(deeds, cuts, random);
  const disk = new Disk();
  const acknowledged: number[] = [];
  for (const [index, deed] of deeds.entries()) {
    disk.apply(deed, index);
    if (deed.kind === 'print') acknowledged.push(Number(deed.text.slice('acknowledged '.length)));
    if (!points.has(index)) continue;
    rmSync(copy, { recursive: true, force: true });
    disk.cutPower(copy, random);
    await auditBank(join(copy, STORE), acknowledged).catch((cause: unknown) => {
      throw new Error(`After call ${index + 1} of ${deeds.length}: ${messageOf(cause)}`, { cause });
    });
  }
  if (acknowledged.length !== transfers)
    throw new Error(`The trace has only ${acknowledged.length} receipts.`);
  const count = (kind: Deed['kind']): number => deeds.filter((deed) => deed.kind === kind).length;
  return `${points.size} cuts among ${count('write')} writes and ${count('flush')} flushes; none of ${transfers} transfers lost`;
}

/** Most deeds are writes. The rarer kinds, such as a receipt or the removal of a log, get their share of the cuts too. */
function cutPoints(deeds: readonly Deed[], cuts: number, random: Random): Set<number> {
  const byKind = new Map<Deed['kind'], number[]>();
  deeds.forEach(({ kind }, index) => (byKind.get(kind) ?? byKind.set(kind, []).get(kind)!).push(index));
  const points = new Set<number>();
  while (points.size < Math.min(cuts, deeds.length))
    points.add(random.pick(random.pick([...byKind.values()])));
  return points;
}

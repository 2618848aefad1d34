import { join } from 'node:path';
import { diskBytes } from '../measure/memory.js';
import { CALLERS, alternate, callsPerSecond, drive } from '../measure/rounds.js';
import { type Row, type Setting, counted, sized } from '../measure/row.js';
import { conversationRows } from '../subjects/conversation.js';
import { Workload } from '../subjects/counter.js';
import { TYPED_CONVERSATION, TYPED_COUNTER } from '../subjects/typed-charts.js';
import { addressOf, countersOn, startNode, vertepCounters } from '../subjects/vertep.js';

const CHECKED_STATES = 100;

async function typedCounters(directory: string, keys: number): Promise<Workload> {
  return new Workload(countersOn(await startNode(directory, TYPED_COUNTER), addressOf), keys);
}

async function rateRow(setting: Setting): Promise<Row> {
  const keys = sized(1000, setting);
  const typed = await typedCounters(join(setting.directory, 'typed'), keys);
  const strings = new Workload(await vertepCounters(join(setting.directory, 'strings')), keys);
  for (const workload of [typed, strings]) await workload.warmUp();
  const rates = await alternate({
    typed: () => callsPerSecond(typed.next),
    strings: () => callsPerSecond(strings.next),
  });
  for (const workload of [typed, strings]) await workload.finish();
  return {
    name: `Typed counter, ${counted(keys)} keys`,
    unit: '/s',
    samples: rates.typed,
    against: { label: 'code in strings', samples: rates.strings },
    target: { atLeast: 0.8 },
  };
}

async function diskRow(setting: Setting): Promise<Row> {
  const entries = sized(150_000, setting);
  const directory = join(setting.directory, 'disk');
  const workload = await typedCounters(directory, sized(1000, setting));
  await drive(CALLERS, (started) => started < entries, workload.next);
  await workload.finish();
  return {
    name: `Typed counter: disk per entry, ${counted(entries)} entries`,
    unit: 'B',
    samples: [diskBytes(directory) / entries],
    target: { atMost: 200 },
  };
}

/** Measured once, as a user's compiler starts cold too. It loads last, to stay out of the other rows' heap. */
async function typeCheckRows(): Promise<Row[]> {
  const { typeCheckCpuMs } = await import('../subjects/type-check.js');
  const { reading, checking } = typeCheckCpuMs(CHECKED_STATES);
  const name = `Type check of a chart with ${CHECKED_STATES} states`;
  return [
    { name: `${name}: CPU time`, unit: 'ms', samples: [checking], target: { atMost: 3000 } },
    { name: `${name}: CPU time to read the declarations first`, unit: 'ms', samples: [reading] },
  ];
}

/** What recording a chart's functions costs in time and on disk, and what its types cost the compiler. */
export async function run(setting: Setting): Promise<Row[]> {
  const conversation = {
    chart: TYPED_CONVERSATION,
    label: 'Typed 5 kB turn',
    turns: sized(1600, setting),
    rounds: 3,
    diskTarget: 4,
  };
  return [
    await rateRow(setting),
    await diskRow(setting),
    ...(await conversationRows(conversation, setting.directory)),
    ...(await typeCheckRows()),
  ];
}

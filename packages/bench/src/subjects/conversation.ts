import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Chart } from 'vertep';
import { diskBytes } from '../measure/memory.js';
import { alternate, checkCount, elapsedMs } from '../measure/rounds.js';
import { type Row, counted } from '../measure/row.js';
import { addressOf, startNode, stopNode, storedValue } from './vertep.js';

const MESSAGE_BYTES = 5000;
const SHORT_TURNS = 16;

/** What to measure. */
export interface Conversation {
  /** It appends the data of each `say` to `messages`. */
  chart: string | Chart;
  label: string;
  /** How many messages the long conversation has when the timing starts. */
  turns: number;
  rounds: number;
  /** How many times its messages it may take on disk. */
  diskTarget: number;
}

/**
 * Brings conversations to `length` messages each, and times them while they double, one turn at a time. A long one
 * takes a snapshot whenever it has doubled, so the span holds one.
 */
async function converse(
  chart: string | Chart,
  directory: string,
  conversations: number,
  length: number,
): Promise<{ ms: number; bytes: number }> {
  await stopNode(await startNode(directory, chart));
  const emptyBytes = diskBytes(directory);
  const node = await startNode(directory, chart);
  const turns = conversations * length;
  const growMs = (): Promise<number> => {
    const texts = Array.from({ length: turns }, () => randomBytes(MESSAGE_BYTES / 2).toString('hex'));
    return elapsedMs(async () => {
      for (const [turn, text] of texts.entries()) {
        await node.send(addressOf(Math.floor(turn / length)), { name: 'say', data: { role: 'user', text } });
      }
    });
  };
  await growMs();
  const tookMs = await growMs();
  for (let key = 0; key < conversations; key++) {
    const messages = (await storedValue(node, addressOf(key), 'messages')) as unknown[];
    checkCount('The number of messages', messages.length, 2 * length);
  }
  await stopNode(node);
  return { ms: tookMs / turns, bytes: (diskBytes(directory) - emptyBytes) / (2 * turns) };
}

/** One long conversation beside many short ones of the same total size. Means, so that snapshots count. */
export async function conversationRows(
  { chart, label, turns, rounds, diskTarget }: Conversation,
  directory: string,
): Promise<Row[]> {
  const bytes: number[] = [];
  let round = 0;
  const place = (): string => join(directory, String(round++));
  const times = await alternate(
    {
      async long() {
        const cost = await converse(chart, place(), 1, turns);
        bytes.push(cost.bytes);
        return cost.ms;
      },
      short: async () => (await converse(chart, place(), Math.ceil(turns / SHORT_TURNS), SHORT_TURNS)).ms,
    },
    rounds,
  );
  const name = `${label}, conversation growing from ${counted((turns * MESSAGE_BYTES) / 1000)} kB`;
  return [
    {
      name: `${name}: time`,
      unit: 'ms',
      samples: times.long,
      against: { label: 'from 80 kB', samples: times.short },
      target: { atMost: 2 },
    },
    {
      name: `${name}: disk`,
      unit: 'B',
      samples: bytes,
      against: { label: 'the message', samples: [MESSAGE_BYTES] },
      target: { atMost: diskTarget },
    },
  ];
}

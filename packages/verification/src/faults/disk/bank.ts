import { setTimeout as sleep } from 'node:timers/promises';
import { type Node, createNode } from '@vertep/runtime';
import { TiramemsuBackend } from '@vertep/tiramemsu-ts';
import { ACCOUNT, OPENING_BALANCE } from '../../sim/workloads/transfers.js';
import { addresses } from '../../sim/workloads/workload.js';
import { Random } from '../../sim/world/random.js';

const TYPE = 'urn:faults:account';
const DRAIN_TIMEOUT_MS = 60_000;

/** The accounts of the bank that the fault runs load. */
export const ACCOUNTS: readonly string[] = addresses(TYPE, 16);

/** The transfer with this number. Sending it again, from any process, sends the same. */
export function transferOf(serial: number): {
  to: string;
  id: string;
  event: { name: string; data: object };
} {
  const random = new Random(serial);
  const route = Array.from({ length: random.between(1, 3) }, () => random.pick(ACCOUNTS));
  const data = { amount: random.between(1, 50), route, delay: random.chance(0.1) ? '20ms' : '0ms' };
  return { to: random.pick(ACCOUNTS), id: `transfer-${serial}`, event: { name: 'transfer', data } };
}

/** Opens the bank in a directory and starts it. */
export async function openBank(directory: string, snapshotInterval: number = 20): Promise<Node> {
  const storage = await TiramemsuBackend.open(directory, { shards: 2 });
  // Warnings are what faults should cause. What callers are told is what the runs check.
  const logger = { info() {}, warn() {}, error() {} };
  const node = createNode({ storage, snapshotInterval, failureBackoffMs: 50, logger });
  await node.registerType(TYPE, ACCOUNT);
  await node.start();
  return node;
}

export async function closeBank(node: Node): Promise<void> {
  await node.close();
  await node.storage.close();
}

/**
 * Starts the bank, sends nothing, and waits until it has finished what it had begun. Then it checks the journals.
 * @returns How many entries there are.
 * @throws Error that says which guarantee is broken.
 */
export async function auditBank(directory: string, acknowledged: Iterable<number>): Promise<number> {
  const node = await openBank(directory);
  try {
    const deadlineMs = Date.now() + DRAIN_TIMEOUT_MS;
    for (
      let task;
      ([task] = await node.storage.due({ untilMs: Number.MAX_SAFE_INTEGER, limit: 1 })).length > 0;
    ) {
      if (Date.now() > deadlineMs)
        throw new Error(`The ${task!.kind} ${task!.id} of ${task!.actor} never ended.`);
      await sleep(20);
    }
    const applied = await appliedIds(node);
    for (const serial of acknowledged)
      if (!applied.has(transferOf(serial).id))
        throw new Error(`Transfer ${serial} was acknowledged, and is lost.`);
    let total = 0;
    for (const account of ACCOUNTS)
      total += ((await node.state(account)).data['balance'] as number) ?? OPENING_BALANCE;
    if (total !== OPENING_BALANCE * ACCOUNTS.length)
      throw new Error(`The accounts now hold ${total} in all.`);
    const { entries, divergences } = await node.verify();
    if (divergences[0]) throw new Error(divergences[0].message);
    return entries;
  } finally {
    await closeBank(node);
  }
}

/** The ids in all journals. Each must be there once, and those of one sender in order. */
async function appliedIds(node: Node): Promise<Set<string>> {
  const applied = new Set<string>();
  for (const account of ACCOUNTS) {
    const latest = new Map<string, number>();
    for (const { input } of await node.journal(account)) {
      const id = input!.messageId;
      if (applied.has(id)) throw new Error(`${id} was applied twice.`);
      applied.add(id);
      const [, sender, position] = /^(.+)\/entry\/(\d+)\/send\//.exec(id) ?? [];
      if (sender === undefined) continue;
      if (Number(position) < (latest.get(sender) ?? 0)) throw new Error(`${id} came after a later send.`);
      latest.set(sender, Number(position));
    }
  }
  return applied;
}

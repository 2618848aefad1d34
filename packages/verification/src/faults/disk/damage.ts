import { cpSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { VertepError } from '@vertep/core';
import { encodeEntry } from '@vertep/store';
import { Random } from '../../sim/world/random.js';
import { ACCOUNTS, auditBank, closeBank, openBank, transferOf } from './bank.js';

const TRANSFERS = 100;

/** An entry of a closed store, and where its body lies. */
interface Target {
  account: string;
  position: number;
  file: string;
  body: Buffer;
}

/** Makes a closed store with no snapshots, so that activation needs every entry. */
async function prepare(store: string): Promise<Target[]> {
  const node = await openBank(store, 0);
  const transfers = Array.from({ length: TRANSFERS }, (_, index) => transferOf(index));
  await Promise.all(transfers.map(({ to, event, id }) => node.send(to, event, { id })));
  while ((await node.storage.due({ untilMs: Number.MAX_SAFE_INTEGER, limit: 1 })).length > 0)
    await node.runUntilIdle();
  const targets: Target[] = [];
  for (const account of ACCOUNTS) {
    const file = `shard-${node.storage.shardIndex(account)}.db`;
    for (const entry of await node.storage.read(account, 1, 1000))
      targets.push({ account, position: entry.position, file, body: Buffer.from(encodeEntry(entry)) });
  }
  await closeBank(node);
  await auditBank(store, transfers.keys());
  return targets;
}

async function expectCorrupt(what: string, attempt: Promise<unknown>): Promise<void> {
  const error = await attempt.then(
    () => new Error(`${what} succeeded on a damaged store.`),
    (thrown: unknown) => thrown,
  );
  if (!(error instanceof VertepError && error.code === 'corrupt')) throw error;
}

/** Damages one copy of a store after another. */
async function withCopies(
  directory: string,
  copies: number,
  damage: (copy: string, target: Target, random: Random) => Promise<void>,
): Promise<void> {
  const [original, copy] = [join(directory, 'original'), join(directory, 'copy')];
  const targets = await prepare(original);
  const random = new Random(copies);
  for (let count = 0; count < copies; count++) {
    cpSync(original, copy, { recursive: true });
    await damage(copy, random.pick(targets), random);
    rmSync(copy, { recursive: true });
  }
}

/** Cuts a shard file short. The store must refuse to open. */
export async function runTruncations(directory: string, copies: number): Promise<string> {
  await withCopies(directory, copies, async (copy, { file }, random) => {
    const path = join(copy, file);
    truncateSync(path, random.between(0, readFileSync(path).length - 1));
    await expectCorrupt('Opening', openBank(copy).then(closeBank));
  });
  return 'Each was refused as `corrupt` when opened';
}

/** Changes a byte of an entry. Its actor must refuse to run, `verify` must name it, and others must go on. */
export async function runFlips(directory: string, copies: number): Promise<string> {
  await withCopies(directory, copies, async (copy, { account, position, file, body }, random) => {
    const path = join(copy, file);
    const bytes = readFileSync(path);
    const offset = random.between(0, body.length - 1);
    const mask = random.between(1, 255);
    // A page that was split may keep a dead copy of the row, so every copy is changed.
    for (let at = bytes.indexOf(body); at >= 0; at = bytes.indexOf(body, at + 1)) bytes[at + offset]! ^= mask;
    writeFileSync(path, bytes);
    const node = await openBank(copy, 0);
    try {
      const event = { name: 'transfer', data: { amount: 1, route: [] } };
      const head = await node.storage.head(account);
      await expectCorrupt('A send', node.send(account, event));
      await expectCorrupt('A read', node.state(account));
      if ((await node.storage.head(account)) !== head)
        throw new Error(`${account} ran on a damaged journal.`);
      await node.send(
        ACCOUNTS.find((other) => other !== account)!,
        event,
      );
      const { divergences } = await node.verify();
      if (divergences.length !== 1 || !divergences[0]!.message.includes(`Entry ${position} of ${account}`))
        throw new Error(`verify gave ${JSON.stringify(divergences)} for entry ${position} of ${account}.`);
    } finally {
      await closeBank(node);
    }
  });
  return 'Each actor refused sends and reads as `corrupt`, `verify` named the entry, and other actors ran';
}

import { readFile } from 'node:fs/promises';
import { VertepError } from '@vertep/core';
import type { StoreUsage, Tombstone } from '@vertep/store';
import type { Command } from 'commander';
import { decodeBuffer } from 'encoding-sniffer';
import { type StoreFlags, storeCommand, withNode, withStore } from '../stores/open.js';
import { actorAddress } from '../terminal/arguments.js';
import { counted, note, say, sayJson, sayTable } from '../terminal/print.js';
import { withProgress } from '../terminal/progress.js';

const TOMBSTONES_PER_PAGE = 10_000;
/** What `vertep tombstones` prints for each: a hash and, for a reusable address, its generation. */
const TOMBSTONE_LINE = /^([0-9a-f]{32})(?: ([1-9]\d{0,8}))?$/;

interface EraseFlags extends StoreFlags {
  reusable?: boolean;
  dryRun?: boolean;
  force?: boolean;
}

/** `erase`, `tombstones`, `apply-tombstones`, `compact` and `stats`. */
export function addDeletionCommands(program: Command): void {
  storeCommand(program, 'erase <address>', 'Remove all that the store holds of an actor, for good', [
    'vertep erase customer/42 --dry-run',
    'vertep erase customer/42',
  ])
    .option('--reusable', 'let a new actor have the address')
    .option('--force', 'erase an address even if it has no entries')
    .option('--dry-run', 'show what would be erased, and change nothing')
    .action(erase);
  storeCommand(program, 'tombstones', 'List the tombstones of erased actors, to apply to a restored backup', [
    'vertep tombstones > erased.txt',
  ])
    .helpGroup('Reading a store:')
    .action(listTombstones);
  storeCommand(program, 'apply-tombstones <file>', 'Erase again the actors that `vertep tombstones` listed', [
    'vertep apply-tombstones erased.txt --store restored',
  ]).action(applyTombstones);
  storeCommand(program, 'compact', "Give the store's free space back to the system; writes wait meanwhile", [
    'vertep compact',
  ]).action(compact);
  storeCommand(program, 'stats', "Show where the store's bytes are", ['vertep stats'])
    .helpGroup('Reading a store:')
    .action(async (flags: StoreFlags) => {
      const usage = await withStore(flags, 'read', ({ deletion }) =>
        withProgress('Measuring', () => deletion.usage()),
      );
      if (flags.json) sayJson(usage);
      else printUsage(usage);
    });
}

async function erase(given: string, flags: EraseFlags): Promise<void> {
  const address = actorAddress(given);
  const { reusable, dryRun, force, json } = flags;
  const report = await withNode(flags, dryRun ? 'read' : 'write', async (node, storage) => {
    const { head, erased, generation } = await storage.deletion.extent(address);
    if (head === 0 && !erased && generation === 0 && !force) {
      await node.erase(address, { dryRun: true });
      const held = [await storage.tasks(address, 'mail'), await storage.deadLetters(address)];
      // A mistyped key must not pass for an erasure that was done.
      if (held.flat().length === 0)
        throw new VertepError('no-such-actor', `${address} has no entries. Check its key, or give --force.`);
    }
    return withProgress('Erasing', () => node.erase(address, { reusable, dryRun }));
  });
  if (json) return sayJson({ address, ...report });
  say(
    `${dryRun ? 'Would erase' : 'Erased'} ${address}, with ${counted(report.entries, 'entry', 'entries')}.`,
  );
  if (report.sentTo.length > 0) say('These actors still hold what it sent them:');
  for (const receiver of report.sentTo) say(`  ${receiver}`);
}

function listTombstones(flags: StoreFlags): Promise<void> {
  return withStore(flags, 'read', async ({ deletion }) => {
    const all: Tombstone[] = [];
    for (
      let page: Tombstone[] = [];
      (page = await deletion.tombstones(page.at(-1)?.hash, TOMBSTONES_PER_PAGE)).length > 0;
    ) {
      if (flags.json) all.push(...page);
      else
        for (const { hash, generation } of page)
          say(generation === undefined ? hash : `${hash} ${generation}`);
    }
    if (flags.json) sayJson(all);
  });
}

async function applyTombstones(file: string, flags: StoreFlags): Promise<void> {
  const text = decodeBuffer(await readFile(file), { defaultEncoding: 'utf-8' });
  const tombstones = text.split('\n').flatMap((line, index): Tombstone[] => {
    const [, hash, generation] = TOMBSTONE_LINE.exec(line.trim()) ?? [];
    if (hash !== undefined)
      return [generation === undefined ? { hash } : { hash, generation: Number(generation) }];
    if (line.trim() === '') return [];
    throw new VertepError(
      'invalid-argument',
      `${file}:${index + 1}: this is not a line that \`vertep tombstones\` prints without --json.`,
    );
  });
  const report = await withNode(flags, 'write', (node) =>
    withProgress('Erasing', () => node.applyTombstones(tombstones)),
  );
  if (flags.json) sayJson(report);
  else
    say(`Applied ${counted(tombstones.length, 'tombstone')}, and erased ${counted(report.erased, 'actor')}.`);
}

async function compact(flags: StoreFlags): Promise<void> {
  const report = await withStore(flags, 'write', ({ deletion }) =>
    withProgress('Compacting', async () => {
      const before = await deletion.usage();
      await deletion.shrink();
      return { bytesBefore: before.bytes, bytes: (await deletion.usage()).bytes };
    }),
  );
  if (flags.json) sayJson(report);
  else say(`The store took ${sizeText(report.bytesBefore)}, and now takes ${sizeText(report.bytes)}.`);
}

function printUsage({ bytes, freeBytes, parts, types }: StoreUsage): void {
  const all = [
    ...parts,
    ...(freeBytes ? [{ name: 'free', bytes: freeBytes }] : []),
    { name: 'total', bytes },
  ];
  sayTable(
    ['PART', 'SIZE', 'SHARE'],
    all.map((part) => [part.name, sizeText(part.bytes), `${Math.round((100 * part.bytes) / bytes)}%`]),
  );
  if (types.length > 0) {
    say('');
    sayTable(
      ['TYPE', 'ACTORS', 'ENTRIES', 'THEIR TEXT'],
      types.map(({ type, actors, entries, entryBytes }) => [type, actors, entries, sizeText(entryBytes)]),
    );
  }
  if (freeBytes !== undefined && freeBytes > bytes / 4)
    note('`vertep compact` gives the free space back to the system.');
}

function sizeText(bytes: number): string {
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), 4);
  return `${(bytes / 1000 ** power).toFixed(power === 0 ? 0 : 1)} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
}

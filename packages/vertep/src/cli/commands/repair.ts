import { VertepError } from '@vertep/core';
import type { Node, RepairReport } from '@vertep/runtime';
import { StorageError } from '@vertep/store';
import type { Command } from 'commander';
import { UsageError, actorAddress } from '../terminal/arguments.js';
import { type StoreFlags, requireActor, storeCommand, withNode } from '../stores/open.js';
import { EXIT } from '../terminal/failure.js';
import { counted, say, sayJson, sayTable } from '../terminal/print.js';
import { replay } from './verify.js';

interface RepairFlags extends StoreFlags {
  all?: boolean;
  dryRun?: boolean;
}

interface Outcome extends RepairReport {
  address: string;
  /** Why it could not be repaired. */
  refused?: string;
}

/** `repair`. */
export function addRepairCommand(program: Command): void {
  storeCommand(program, 'repair [address]', 'Let an actor whose replay diverges run on', [
    'vertep repair order/42 --dry-run',
    'vertep repair --all',
  ])
    .option('--all', 'every actor that `vertep verify` names')
    .option('--dry-run', 'show what differs, and change nothing')
    .action(async (given: string | undefined, flags: RepairFlags) => {
      if ((given !== undefined) === Boolean(flags.all))
        throw new UsageError('Give either an address or --all.');
      const address = given === undefined ? undefined : actorAddress(given);
      const outcomes = await withNode(flags, flags.dryRun ? 'read' : 'write', async (node) => {
        if (address === undefined) return repairAll(node, flags);
        await requireActor(node, address);
        return [{ address, ...(await node.repair(address, { dryRun: flags.dryRun })) }];
      });
      if (flags.json) sayJson(address === undefined ? outcomes : outcomes[0]);
      else printOutcomes(outcomes, flags);
      if (outcomes.some((outcome) => 'refused' in outcome)) process.exitCode = EXIT.refused;
    });
}

async function repairAll(node: Node, { dryRun }: RepairFlags): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const { address, message } of (await replay(node, {})).divergences) {
    try {
      const report = await node.repair(address, { dryRun });
      // A fault that is no divergence, such as a damaged snapshot, is still there.
      outcomes.push({ address, ...report, ...(report.differences.length === 0 && { refused: message }) });
    } catch (error) {
      if (!(error instanceof VertepError) || error instanceof StorageError) throw error;
      outcomes.push({ address, repaired: false, differences: [], refused: error.message });
    }
  }
  return outcomes;
}

function printOutcomes(outcomes: readonly Outcome[], { dryRun }: RepairFlags): void {
  const rows = outcomes.flatMap(({ address, differences, refused }) =>
    refused === undefined
      ? differences.map(({ position, message }) => [address, position, message])
      : [[address, '', `Not repaired: ${refused}`]],
  );
  if (rows.length === 0) return say('Nothing needs repair.');
  sayTable(['ACTOR', 'ENTRY', 'DIFFERENCE'], rows);
  const count = outcomes.filter(({ differences }) => differences.length > 0).length;
  say(`${dryRun ? 'Would repair' : 'Repaired'} ${counted(count, 'actor')}.`);
}

import type { Chart } from '@vertep/core';
import type { Node, VerifyOptions, VerifyReport } from '@vertep/runtime';
import { type Command, Option } from 'commander';
import { UsageError, actorAddress, iri } from '../terminal/arguments.js';
import { readChart } from '../hosting/program-files.js';
import { type StoreFlags, requireActor, storeCommand, withNode } from '../stores/open.js';
import { EXIT } from '../terminal/failure.js';
import { counted, say, sayJson, sayTable } from '../terminal/print.js';
import { withProgress } from '../terminal/progress.js';
import { knownType } from './find.js';

interface VerifyFlags extends StoreFlags {
  type?: string;
  against?: string;
}

/** `verify`. */
export function addVerifyCommand(program: Command): void {
  storeCommand(program, 'verify [address]', 'Replay journals and check them, or try a new chart on them', [
    'vertep verify',
    'vertep verify --type order --against order-v2.scxml',
  ])
    .addOption(new Option('--type <type>', 'only the actors of this type').argParser(iri))
    .option('--against <file>', 'run the stored inputs under this chart, and say where actors would differ')
    .action(async (given: string | undefined, flags: VerifyFlags) => {
      const address = given === undefined ? undefined : actorAddress(given);
      if (address !== undefined && flags.type !== undefined)
        throw new UsageError('Give an address or --type, not both.');
      const candidate = flags.against === undefined ? undefined : await readChart(flags.against);
      const report = await withNode(flags, 'read', async (node) => {
        if (address === undefined) return replay(node, { type: await typeFor(node, flags) }, candidate);
        await requireActor(node, address);
        return replay(node, { address }, candidate);
      });
      if (flags.json) sayJson(report);
      else printReport(report);
      if (report.divergences.length > 0) process.exitCode = EXIT.refused;
    });
}

async function typeFor(node: Node, { type, against }: VerifyFlags): Promise<string | undefined> {
  if (type !== undefined) return knownType(node, type);
  if (against === undefined) return undefined;
  const types = (await node.storage.counts()).map((counts) => counts.type);
  if (types.length <= 1) return types[0];
  throw new UsageError(`Say with --type which actors the chart is for: ${types.join(', ')}.`);
}

/** Replays journals, showing progress. */
export function replay(node: Node, scope: VerifyOptions, candidate?: Chart): Promise<VerifyReport> {
  return withProgress('Replaying', (show) => {
    const options = { ...scope, onProgress: (report: VerifyReport) => show(`Replayed ${extentOf(report)}`) };
    return candidate ? node.whatIf(candidate, options) : node.verify(options);
  });
}

function extentOf({ actors, entries }: VerifyReport): string {
  return `${counted(entries, 'entry', 'entries')} of ${counted(actors, 'actor')}`;
}

/** What replay found, for people. */
export function printReport(report: VerifyReport): void {
  const rows = report.divergences.map(({ address, position, message }) => [address, position, message]);
  if (rows.length > 0) sayTable(['ACTOR', 'ENTRY', 'DIFFERENCE'], rows);
  say(
    `Replayed ${extentOf(report)}: ${rows.length > 0 ? counted(rows.length, 'divergence') : 'no divergence'}.`,
  );
}

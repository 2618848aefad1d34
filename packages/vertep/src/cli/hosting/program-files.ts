import { type Chart, type ReadResult, VertepError } from '@vertep/core';
import type { Node } from '@vertep/runtime';
import type { Command } from 'commander';
import { loadChart } from '../../charts/load-chart.js';
import { blaming, importChart, importModule, isModule } from '../../charts/user-modules.js';
import { UsageError, each, iri, pair, wholeNumber } from '../terminal/arguments.js';
import { noteWarning } from '../terminal/print.js';

/** The flags that say what a node runs. */
export interface ProgramFlags {
  chart?: [type: string, file: string][];
  module?: string[];
  retainDone?: string;
  retainEntries?: number;
}

/** Registers charts and modules with a node, and gives the version of each `--chart` by its type. */
export type Install = (node: Node) => Promise<Map<string, string>>;

/** Adds `--module`. */
export function addModuleFlag(command: Command): Command {
  const help = 'an ES module whose default export, (node) => …, registers workers and migrations; repeatable';
  return command.option('--module <file>', help, each(String));
}

/** Adds `--chart` and `--module`. */
export function addProgramFlags(command: Command): Command {
  const help = 'registers a chart file, or a module that exports a chart, as a type; repeatable';
  return addModuleFlag(command.option('--chart <type=file>', help, each(pair)));
}

/** Adds the flags that give each `--chart` a retention. */
export function addRetainFlags(command: Command): Command {
  return command
    .option('--retain-done <duration>', "erase each --chart's actors this long after they end, such as 30d")
    .option(
      '--retain-entries <count>',
      "keep this many of the newest entries of each --chart's actors",
      wholeNumber,
    );
}

/** The chart in a document, or the one that a module exports. */
export async function loadChartOrModule(file: string): Promise<ReadResult> {
  return isModule(file) ? { chart: await importChart(file), warnings: [] } : loadChart(file);
}

/** Loads a chart, and prints its warnings. */
export async function readChart(file: string): Promise<Chart> {
  const { chart, warnings } = await loadChartOrModule(file);
  for (const warning of warnings) noteWarning(warning);
  return chart;
}

/** Reads every file first, so that a mistake in one leaves the store as it was. */
export async function readProgram(flags: ProgramFlags): Promise<Install> {
  const { chart = [], module = [], retainDone: done, retainEntries: entries } = flags;
  const retain = (done ?? entries) === undefined ? undefined : { done, entries };
  if (retain && chart.length === 0)
    throw new UsageError(
      '--retain-done and --retain-entries need a --chart. A module gives `retain` to registerType.',
    );
  const charts: [string, Chart][] = [];
  for (const [type, file] of chart) charts.push([iri(type), await readChart(file)]);
  const setUps: SetUp[] = [];
  for (const file of module) setUps.push(await importSetUp(file));
  return async (node) => {
    const versions = new Map<string, string>();
    for (const [type, loaded] of charts)
      versions.set(type, await node.registerType(type, loaded, { retain }));
    for (const setUp of setUps) await setUp(node, { versions: Object.fromEntries(versions) });
    return versions;
  };
}

type SetUp = (node: Node, context: { versions: Record<string, string> }) => unknown;

interface UserModule {
  default?: SetUp;
  close?: () => unknown;
}

/** The `close` exports of the modules that this process has loaded. */
const closers: (() => Promise<unknown>)[] = [];

/** Lets each module flush and release what it holds, the last one first. One that fails does not stop the rest. */
export async function closeModules(fail: (error: unknown) => void): Promise<void> {
  for (const close of closers.splice(0).reverse()) await close().catch(fail);
}

async function importSetUp(file: string): Promise<SetUp> {
  const { default: setUp, close } = (await importModule(file)) as UserModule;
  if (typeof close === 'function') closers.push(() => blaming(file, close));
  if (typeof setUp !== 'function') {
    const message = `${file} has no function as its default export. Write \`export default (node) => { … }\`.`;
    throw new VertepError('module-failed', message);
  }
  return (...given) => blaming(file, () => setUp(...given));
}

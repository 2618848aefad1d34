import {
  type Chart,
  type ChartFunctions,
  type ChartLoader,
  type Machine,
  chartLoaders,
  compileWith,
} from '@vertep/core';
import { ecmascript } from '@vertep/ecmascript';
import { chartVersion } from '@vertep/rdf';
import { OnFirstUse } from './on-first-use.js';

/** The datamodel of typed charts. `loadChartCode` loads it. */
export const typedCode = new OnFirstUse(() => import('./functions-datamodel.js'));

/** A chart with its content address. */
export interface ChartVersion {
  readonly iri: string;
  readonly machine: Machine;
}

/** Where a turn gets the charts that it does not have yet. */
export interface ChartSource {
  /** A stored version, which the caller has made sure of. */
  version(iri: string): ChartVersion;
  /** What `srcexpr` gives under a parent. It may throw to have the turn made again once the file is read. */
  pick(actor: string, parent: Chart, src: string): { version: string } | { error: string };
  /** The `errors` option that an actor's type was registered with. It outranks the chart's `vt:errors`. */
  errorsOption(actor: string): Chart['errors'];
  /** The functions that an actor's live turns call, if it is on a typed chart. */
  functionsFor(actor: string, version: ChartVersion): ChartFunctions | undefined;
}

const machines = new WeakMap<Chart, Machine>();

/** The machine of a chart, compiled once. */
export function machineOf(chart: Chart): Machine {
  let machine = machines.get(chart);
  if (machine) return machine;
  const datamodel = chart.datamodel === 'functions' ? typedCode.loaded.functionsDatamodel : ecmascript;
  machines.set(chart, (machine = compileWith(chart, datamodel)));
  return machine;
}

/** How much chart text `versionOfText` remembers. */
const MOST_REMEMBERED_CHARACTERS = 1_000_000;
const remembered = new Map<string, ChartVersion>();
let rememberedCharacters = 0;

/** The version of a chart in JSON. Nodes of one process share recent ones, so a new node need not compile them again. */
export function versionOfText(json: string): ChartVersion {
  let version = remembered.get(json);
  if (version) remembered.delete(json);
  else {
    const chart = JSON.parse(json) as Chart;
    version = { iri: chartVersion(chart), machine: machineOf(chart) };
    rememberedCharacters += json.length;
  }
  remembered.set(json, version);
  for (const oldest of remembered.keys()) {
    if (rememberedCharacters <= MOST_REMEMBERED_CHARACTERS) break;
    remembered.delete(oldest);
    rememberedCharacters -= oldest.length;
  }
  return version;
}

/** A chart that reads files is never shared, since the same text may lie in another folder. */
export function versionWithLoader(json: string, loader: ChartLoader): ChartVersion {
  const chart = JSON.parse(json) as Chart;
  chartLoaders.set(chart, loader);
  return { iri: chartVersion(chart), machine: machineOf(chart) };
}

/** The invoke type of the work that a chart type's engine leaves for after the commit. */
export function afterCommitTypeOf(chartType: string): string {
  return `${chartType}#actions`;
}

/** The invoke type of a typed chart's job. Two chart types may give one name to different jobs. */
export function jobTypeOf(chartType: string, name: string): string {
  return `${chartType}#job/${name}`;
}

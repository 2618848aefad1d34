import { extname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  type Chart,
  ChartError,
  type ChartLoader,
  type Diagnostic,
  LimitError,
  type Limits,
  type ReadResult,
  VertepError,
  chartLoaders,
  checkOptions,
  checkText,
  limitsOf,
  statesOf,
  option,
} from '@vertep/core';
import { FileBudget, fileAt, sourceFile, type ChartFile } from './chart-files.js';
import { readScxml, readTurtle, readYaml } from './readers.js';

const READERS = new Map([
  ['.scxml', readScxml],
  ['.xml', readScxml],
  ['.yaml', readYaml],
  ['.yml', readYaml],
  ['.json', readYaml],
]);

/** Turtle is read apart from the others, as its parser loads on first use and its charts name no files. */
const TURTLE = '.ttl';

/** What `loadChart` may be told besides the path. */
export interface LoadOptions {
  limits?: Partial<Limits>;
}

/** One call of `loadChart`. */
interface Load {
  limits: Limits;
  textOf(file: ChartFile): string;
}

/**
 * Reads a chart from a file, in the format that its extension names: `.scxml`, `.xml`, `.yaml`, `.yml`, `.json`
 * or `.ttl`. The files that `src` attributes name are read too, and must be inside the chart's folder.
 *
 * @throws ChartError with every problem found, if any is an error.
 */
export async function loadChart(path: string | URL, options: LoadOptions = {}): Promise<ReadResult> {
  const name = path instanceof URL && path.protocol === 'file:' ? fileURLToPath(path) : path;
  checkText('loadChart', name, 'the path or the `file:` URL of a chart');
  checkOptions('loadChart', options, { limits: option.anything });
  return loadFile(fileAt(name), limitsOf(options.limits));
}

async function loadFile(file: ChartFile, limits: Limits): Promise<ReadResult> {
  // Its tables of encodings are large, and a program that loads no file has no use for them.
  const { decodeBuffer } = await import('encoding-sniffer');
  const budget = new FileBudget(limits.chartBytes);
  const garbled: Diagnostic[] = [];
  const textOf = (source: ChartFile): string => {
    const text = decodeBuffer(budget.read(source), { defaultEncoding: 'utf-8' });
    garbled.push(...encodingWarnings(source, text));
    return text;
  };
  const { chart, warnings } =
    extensionOf(file) === TURTLE
      ? withLoader(await readTurtle(textOf(file), { file: file.name, limits }), file, limits)
      : readFile({ limits, textOf }, file, []);
  // Damage to a comment is harmless, but a damaged name or text would give wrong results.
  if (garbled.length > 0 && JSON.stringify(chart).includes('\uFFFD')) {
    throw new ChartError(garbled.map((warning) => ({ ...warning, severity: 'error' })));
  }
  return { chart, warnings: [...garbled, ...warnings] };
}

/** Decoding puts U+FFFD in place of bytes that it cannot read, which would change a name without a word. */
function encodingWarnings({ name: file }: ChartFile, text: string): Diagnostic[] {
  const offset = text.indexOf('\uFFFD');
  if (offset < 0) return [];
  const before = text.slice(0, offset);
  const [line, column] = [before.split('\n').length, offset - before.lastIndexOf('\n')];
  const message = 'a character here could not be decoded; save the file as UTF-8';
  return [{ file, line, column, severity: 'warning', code: 'bad-encoding', message }];
}

function extensionOf({ name }: ChartFile): string {
  return extname(name).toLowerCase();
}

/** `ancestors` are the real paths of the files that pulled this one in. */
function readFile(load: Load, file: ChartFile, ancestors: string[]): ReadResult {
  const { limits } = load;
  const reader = READERS.get(extensionOf(file));
  if (!reader) {
    const message = `cannot tell the format of ${JSON.stringify(file.name)}; end its name in one of ${[...READERS.keys(), TURTLE].join(', ')}`;
    throw new VertepError('unknown-format', message);
  }
  // Each file adds at least a chart and a state.
  if (2 * ancestors.length > limits.chartNesting) {
    const message = `With ${JSON.stringify(file.name)}, invoked charts nest deeper than the limit; raise \`limits.chartNesting\`.`;
    throw new LimitError('chartNesting', message);
  }
  const chain = [...ancestors, file.realPath];
  const result = reader(load.textOf(file), {
    file: file.name,
    limits,
    readSource: (src) => load.textOf(sourceFile(file, src)),
    readChart(src) {
      const child = sourceFile(file, src);
      if (chain.includes(child.realPath) || extensionOf(child) === TURTLE) {
        throw new VertepError('source-deferred', `${src} is loaded when it is invoked`);
      }
      return readFile(load, child, chain);
    },
  });
  return withLoader(result, file, limits);
}

function withLoader(result: ReadResult, file: ChartFile, limits: Limits): ReadResult {
  // The working directory may have changed by the time that an actor asks.
  const parent = { ...file, name: resolve(file.name) };
  registerLoader(result.chart, async (src) => (await loadFile(sourceFile(parent, src), limits)).chart);
  return result;
}

/** Gives a file's loader to its chart and to those written inline in it. One from another file has its own. */
function registerLoader(chart: Chart, loader: ChartLoader): void {
  if (chartLoaders.has(chart)) return;
  chartLoaders.set(chart, loader);
  for (const { invokes } of statesOf(chart)) {
    for (const invoke of invokes) if (invoke.chart) registerLoader(invoke.chart, loader);
  }
}

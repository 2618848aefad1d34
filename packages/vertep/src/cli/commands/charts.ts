import { extname } from 'node:path';
import { type Chart, ChartError, type Diagnostic, formatDiagnostic, messageOf } from '@vertep/core';
import { chartToMermaid, chartToSvg } from '@vertep/inspector';
import { chartVersion, writeTurtle } from '@vertep/rdf';
import { writeScxml } from '@vertep/scxml';
import { writeYaml } from '@vertep/yaml';
import { type Command, Option } from 'commander';
import { type OutputFlags, UsageError, each, subcommand } from '../terminal/arguments.js';
import { loadChartOrModule, readChart } from '../hosting/program-files.js';
import { EXIT, codeOf } from '../terminal/failure.js';
import { say, sayDocument, sayJson } from '../terminal/print.js';

interface WriteFlags extends OutputFlags {
  to?: string;
  output?: string;
  active?: string[];
}

type Formats = Record<
  string,
  { extensions: string[]; write(chart: Chart, flags: WriteFlags): string | Promise<string> }
>;

const CHART_FORMATS: Formats = {
  scxml: { extensions: ['.scxml', '.xml'], write: (chart) => writeScxml(chart) },
  yaml: { extensions: ['.yaml', '.yml'], write: (chart) => writeYaml(chart) },
  turtle: { extensions: ['.ttl'], write: (chart) => writeTurtle(chart) },
};

const DIAGRAM_FORMATS: Formats = {
  svg: { extensions: ['.svg'], write: (chart, { active }) => chartToSvg(chart, { active }) },
  mermaid: { extensions: ['.mmd', '.mermaid'], write: (chart) => chartToMermaid(chart) },
};

/** `validate`, `hash`, `convert` and `diagram`. */
export function addChartCommands(program: Command): void {
  subcommand(program, 'validate <files...>', 'Check charts, and list every problem with its line', [
    'vertep validate order.scxml',
    'vertep validate --strict charts/*.yaml',
  ])
    .option('--strict', 'fail on warnings too')
    .action(validate);
  subcommand(program, 'hash <files...>', 'Print the version of charts', ['vertep hash order.scxml']).action(
    hash,
  );
  writingCommand(program, 'convert', 'Write a chart as SCXML, YAML or Turtle', CHART_FORMATS, undefined, [
    'vertep convert order.scxml --to yaml',
    'vertep convert order.yaml -o order.ttl',
  ]);
  writingCommand(program, 'diagram', 'Draw a chart as SVG (the default) or Mermaid', DIAGRAM_FORMATS, 'svg', [
    'vertep diagram order.scxml -o order.svg --active paid',
    'vertep diagram order.scxml --to mermaid',
  ]).option('--active <state>', 'a state to light in the SVG; repeatable', each(String));
}

function writingCommand(
  program: Command,
  name: string,
  summary: string,
  formats: Formats,
  usual: string | undefined,
  examples: string[],
): Command {
  const names = Object.keys(formats);
  return subcommand(program, `${name} <file>`, summary, examples)
    .addOption(new Option('--to <format>', 'by default, as the output file is named').choices(names))
    .option('-o, --output <file>', 'write to a file, not to standard output')
    .action(async (file: string, flags: WriteFlags) => {
      const extension = extname(flags.output ?? '').toLowerCase();
      const named = names.find((format) => formats[format]!.extensions.includes(extension));
      const format = flags.to ?? named ?? (extension === '' ? usual : undefined);
      if (format === undefined) throw new UsageError(`Name the format with --to: ${names.join(', ')}.`);
      await sayDocument(await formats[format]!.write(await readChart(file), flags), flags);
    });
}

async function validate(files: string[], flags: OutputFlags & { strict?: boolean }): Promise<void> {
  const results = [];
  for (const file of files) {
    const diagnostics = await diagnose(file);
    const valid = diagnostics.every(({ severity }) => severity === 'warning' && !flags.strict);
    results.push({ file, valid, diagnostics });
    if (!valid) process.exitCode = EXIT.refused;
    if (flags.json) continue;
    for (const diagnostic of diagnostics) say(formatDiagnostic(diagnostic));
    if (valid) say(`${file}: ok`);
  }
  if (flags.json) sayJson(results);
}

/** A file that cannot be read is one more problem, and the others are still checked. */
async function diagnose(file: string): Promise<Diagnostic[]> {
  try {
    return (await loadChartOrModule(file)).warnings;
  } catch (error) {
    if (error instanceof ChartError) return error.diagnostics;
    const code = codeOf(error);
    if (code === undefined) throw error;
    return [{ file, line: 0, column: 0, severity: 'error', code, message: messageOf(error) }];
  }
}

async function hash(files: string[], flags: OutputFlags): Promise<void> {
  const results = [];
  for (const file of files) results.push({ file, version: chartVersion(await readChart(file)) });
  if (flags.json) return sayJson(results);
  for (const { file, version } of results) say(files.length > 1 ? `${version}  ${file}` : version);
}

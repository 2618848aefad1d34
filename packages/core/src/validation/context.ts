import { parseDuration } from '../chart/duration.js';
import type { Chart } from '../chart/model.js';
import type { CodeCheck } from './code.js';
import { quote, type Report, type Subject } from './report.js';
import type { Placed, StateTree } from './state-tree.js';

/** What the checks of one chart share. */
export interface Context {
  chart: Chart;
  tree: StateTree;
  report: Report;
  code: CodeCheck;
}

/** The keys of `T` that hold text. */
type TextField<T> = { [K in keyof T]-?: T[K] extends string | undefined ? K : never }[keyof T] & string;

function textOf<T extends object>(node: T, field: TextField<T>): string | undefined {
  return node[field] as string | undefined;
}

/** Reports fields that exclude each other. Messages use SCXML's spelling of the names. */
export function atMostOne<T extends object>(
  { report }: Context,
  node: T,
  ...fields: (keyof T & string)[]
): void {
  const [first, second] = fields.filter((field) => node[field] !== undefined);
  if (first === undefined || second === undefined) return;
  const message = `${spelt(first)} and ${spelt(second)} cannot be used together; remove one`;
  report.error([node, second], 'conflicting-attributes', message);
}

/** Reports an element that does not have exactly one of the fields. */
export function exactlyOne<T extends object>(
  context: Context,
  element: string,
  node: T,
  ...fields: (keyof T & string)[]
): void {
  atMostOne(context, node, ...fields);
  if (fields.some((field) => node[field] !== undefined)) return;
  context.report.error([node], 'missing-attribute', `${element} needs ${fields.map(spelt).join(' or ')}`);
}

function spelt(field: string): string {
  return `\`${field.toLowerCase()}\``;
}

/** Checks a name that may have to stand in a list separated by spaces. */
export function checkName({ report }: Context, at: Subject, what: string, name: string | undefined): void {
  if (name === '') report.error(at, 'invalid-name', `${what} cannot be empty`);
  else if (name !== undefined && /\s/.test(name)) {
    report.error(at, 'invalid-name', `${what} cannot have white space, as ${quote(name)} does`);
  }
}

/** Checks a list of event descriptors. */
export function checkDescriptors(context: Context, at: Subject, descriptors: string[]): void {
  for (const descriptor of descriptors) {
    checkName(context, at, 'an event descriptor', descriptor);
    if (descriptor === '*' || !descriptor.replace(/\.\*$/, '').includes('*')) continue;
    const message = `in ${quote(descriptor)}, \`*\` is no wildcard; it is one only alone or as a final \`.*\``;
    context.report.warning(at, 'misplaced-wildcard', message);
  }
}

/** Checks a field that holds a duration, and gives its milliseconds. */
export function checkDuration<T extends object>(
  { report }: Context,
  node: T,
  field: TextField<T>,
): number | undefined {
  const text = textOf(node, field);
  if (text === undefined) return undefined;
  const ms = parseDuration(text);
  if (ms === undefined) {
    const message = `${quote(text)} is not a duration; write a number and one of ms, s, min, h or d, as in \`30s\``;
    report.error([node, field], 'invalid-duration', message);
  }
  return ms;
}

/** Checks the fields that hold expressions. */
export function checkExpressions<T extends object>(
  context: Context,
  node: T,
  ...fields: TextField<T>[]
): void {
  for (const field of fields) context.code.addOptional([node, field], 'expression', textOf(node, field));
}

/** Reports something that a chart with the null datamodel cannot have. */
export function needsDatamodel({ chart, report }: Context, node: object, element: string): void {
  if (chart.datamodel !== 'null') return;
  const message = `the null datamodel has no \`${element}\`; use the \`ecmascript\` datamodel`;
  report.error([node], 'needs-datamodel', message);
}

/** The states that the ids name. Each id that names none is reported. */
export function resolveStates({ tree, report }: Context, at: Subject, ids: string[]): Placed[] {
  return ids.flatMap((id) => {
    const state = tree.byId.get(id);
    if (!state)
      report.error(at, 'unknown-state', `no state ${quote(id)}${report.suggest(id, tree.byId.keys())}`);
    return state ?? [];
  });
}

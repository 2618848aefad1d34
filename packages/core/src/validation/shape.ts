import type { Limits } from '../limits.js';
import { quote, type Report, type Subject } from './report.js';
import { ACTIONS, RECORDS, type Fields, type FieldType } from './schema.js';

type FieldTable = ReadonlyMap<string, { type: FieldType; optional: boolean }>;

function tableOf(fields: Fields): FieldTable {
  return new Map(
    Object.entries(fields).map(([key, type]) => [
      key.replace('?', ''),
      { type, optional: key.endsWith('?') },
    ]),
  );
}

const RECORD_TABLES = new Map(Object.entries(RECORDS).map(([name, fields]) => [name, tableOf(fields)]));
const ACTION_TABLES = new Map<unknown, FieldTable>(
  Object.entries(ACTIONS).map(([kind, fields]) => [kind, tableOf({ kind: 'string', ...fields })]),
);
const ACTION_KIND: FieldType = { oneOf: Object.keys(ACTIONS) };

/**
 * Checks that a value has the shape of a `Chart` and is within the limits. A wrong choice of value, such as
 * an unknown `binding`, is reported too, but leaves the chart safe to walk.
 */
export class ShapeCheck {
  /** Whether the other checks can walk the chart. */
  walkable = true;
  readonly #report: Report;
  readonly #limits: Limits;
  #stopped = false;
  #states = 0;
  #values = 0;

  constructor(report: Report, limits: Limits) {
    this.#report = report;
    this.#limits = limits;
  }

  /** `nesting` counts the states, `if`s, `foreach`es and invoked charts around the value. */
  value(value: unknown, type: FieldType, at: Subject, nesting: number): void {
    if (this.#stopped) return;
    // An object that is used in many places counts each time, as it would in a file.
    if (++this.#values > this.#limits.chartBytes) return this.#pastLimit(at, 'chartBytes', 'is larger than');
    if (typeof type === 'string') {
      if (typeof value !== type) this.#misshapen(at, `must be a ${type}`);
    } else if ('oneOf' in type) {
      this.#choice(value, type.oneOf, at);
    } else if ('listOf' in type) {
      if (!Array.isArray(value)) return this.#misshapen(at, 'must be a list');
      for (const item of value) this.value(item, type.listOf, at, nesting);
    } else if (typeof value !== 'object' || value === null || Array.isArray(value)) {
      this.#misshapen(at, 'must be an object');
    } else {
      this.#record(value as Record<string, unknown>, type.record, nesting);
    }
  }

  #record(node: Record<string, unknown>, name: string, outerNesting: number): void {
    const table = name === 'action' ? ACTION_TABLES.get(node.kind) : RECORD_TABLES.get(name);
    if (!table) {
      this.walkable = false;
      return this.value(node.kind, ACTION_KIND, [node, 'kind'], outerNesting);
    }
    const nests = name === 'state' || name === 'chart' || node.kind === 'if' || node.kind === 'foreach';
    const nesting = outerNesting + (nests ? 1 : 0);
    if (nesting > this.#limits.chartNesting)
      return this.#pastLimit([node], 'chartNesting', 'nests deeper than');
    if (name === 'state' && ++this.#states > this.#limits.states) {
      return this.#pastLimit([node], 'states', 'has more states than');
    }
    const outerStateId = this.#report.stateId;
    if (name === 'state' && typeof node.id === 'string') this.#report.stateId = node.id;
    for (const key of Object.keys(node)) {
      if (table.has(key)) continue;
      const mend = this.#report.suggest(key, table.keys());
      this.#report.error([node, key], 'invalid-shape', `${name} has no field ${quote(key)}${mend}`);
    }
    for (const [key, { type, optional }] of table) {
      if (!optional || node[key] !== undefined) this.value(node[key], type, [node, key], nesting);
    }
    this.#report.stateId = outerStateId;
  }

  #choice(value: unknown, choices: readonly string[], at: Subject): void {
    if (typeof value !== 'string') return this.#misshapen(at, `must be one of ${choices.join(', ')}`);
    if (choices.includes(value)) return;
    const mend = this.#report.suggest(value, choices) || `; use one of ${choices.map(quote).join(', ')}`;
    if (at[1] === 'datamodel') {
      this.#report.error(
        at,
        'unsupported-datamodel',
        `the datamodel ${quote(value)} is not supported${mend}`,
      );
    } else {
      this.#report.error(at, 'invalid-value', `\`${at[1]}\` cannot be ${quote(value)}${mend}`);
    }
  }

  #misshapen(at: Subject, problem: string): void {
    this.walkable = false;
    this.#report.error(at, 'invalid-shape', `${at[1] === undefined ? 'a chart' : `\`${at[1]}\``} ${problem}`);
  }

  #pastLimit(at: Subject, limit: keyof Limits, problem: string): void {
    this.walkable = false;
    this.#stopped = true;
    const message = `the chart ${problem} the limit of ${this.#limits[limit]}; split it, or raise \`limits.${limit}\``;
    this.#report.error(at, 'limit-exceeded', message);
  }
}

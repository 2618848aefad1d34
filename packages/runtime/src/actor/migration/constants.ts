import { type Machine, type StateNode, ValueError, statesOf, variablesOf, writeExactly } from '@vertep/core';
import { valueNamesOf } from '@vertep/ecmascript';
import { sameValue } from '../state/same-value.js';
import type { ActorState } from '../state/state.js';
import { type Data, initialData } from './initial-data.js';

/** What a value is, in terms that do not depend on its chart. */
interface Survey {
  /** The same for equal values. Absent if it cannot be stored, and so cannot be compared. */
  print: string | undefined;
  /** The objects, functions and symbols that it is made of, other than built-ins. */
  parts: Set<unknown>;
  hasCode: boolean;
}

/** A variable that belongs to the chart's text more than to the actor. */
interface Constant {
  name: string;
  /** Whether the actor's value is the one that the old chart gives. */
  isUntouched: boolean;
  /** Whether the new chart gives another value than the old. */
  isRedefined: boolean;
  hasCode: boolean;
}

/**
 * The constants and functions of an actor's top-level scripts, on their way to another chart. Each becomes the new
 * chart's, unless the actor has made it its own: a chart may fill a constant map, or set a constant from the clock.
 */
export class Constants {
  /** What the new chart's scripts give this actor. */
  readonly fresh: Data;
  readonly #from: Machine;
  readonly #live: Data;
  readonly #all: Constant[] = [];

  constructor(state: ActorState, to: Machine, declarations: StateNode['data']) {
    const from = (this.#from = state.version.machine);
    const live = (this.#live = state.session!.data);
    const run = ({ chart }: Machine, declared: StateNode['data']): Data =>
      chart.scripts.length === 0 ? {} : initialData(state, chart, declared, live);
    const bound = Array.from(statesOf(from.chart)).flatMap(({ data }) =>
      from.chart.binding === 'early' ? data : data.map(({ id }) => ({ id })),
    );
    const old = run(from, bound);
    this.fresh = run(to, declarations);
    for (const name of Object.keys(live)) {
      const isConstant = variablesOf(to).constants?.has(name) ?? false;
      const { print, hasCode } = survey(old[name], from);
      if (!isConstant && !hasCode) continue;
      const isUntouched = name in old && print !== undefined && print === survey(live[name], from).print;
      const isRedefined = !(name in this.fresh) || print !== survey(this.fresh[name], to).print;
      if (isConstant || isUntouched) this.#all.push({ name, isUntouched, isRedefined, hasCode });
    }
  }

  /** The names of what is only the old chart's code, which is no data to transform. */
  get code(): string[] {
    return this.#all.filter(({ isUntouched, hasCode }) => isUntouched && hasCode).map(({ name }) => name);
  }

  /**
   * Gives a copy of the actor's data the new chart's constants. One that is missing from it gets its new value, and one
   * that has been changed in it, or is in `kept`, stays.
   * @returns The names of those that both the actor and the new chart have a claim on. They stay too.
   */
  renew(data: Data, kept: readonly string[] = []): string[] {
    const disputed: string[] = [];
    const renewed = new Set<Constant>();
    for (const constant of this.#all) {
      const { name, isUntouched, isRedefined } = constant;
      if (!Object.hasOwn(data, name)) renewed.add(constant);
      else if (kept.includes(name) || !sameValue(data[name], this.#live[name])) continue;
      else if (isUntouched) renewed.add(constant);
      else if (isRedefined) disputed.push(name);
    }
    for (const { name, isRedefined } of this.#spare(data, renewed)) if (isRedefined) disputed.push(name);
    for (const { name } of renewed) {
      if (name in this.fresh) data[name] = this.fresh[name];
      else delete data[name];
    }
    return disputed;
  }

  /** Takes out of `renewed` those that a variable shares a part with, since `===` would not find it in the new value. */
  #spare(data: Data, renewed: Set<Constant>): Constant[] {
    const partsOf = (name: string): Set<unknown> => survey(data[name], this.#from).parts;
    const waiting = new Map(Array.from(renewed, (constant) => [constant, partsOf(constant.name)]));
    if ([...waiting.values()].every((parts) => parts.size === 0)) return [];
    const names = new Set(Array.from(renewed, ({ name }) => name));
    const staying = Object.keys(data)
      .filter((name) => !names.has(name))
      .map(partsOf);
    const spared: Constant[] = [];
    for (const held of staying) {
      for (const [constant, parts] of waiting) {
        if (!renewed.has(constant) || ![...parts].some((part) => held.has(part))) continue;
        renewed.delete(constant);
        spared.push(constant);
        staying.push(parts);
      }
    }
    return spared;
  }
}

function survey(value: unknown, machine: Machine): Survey {
  const references = valueNamesOf(machine);
  const found: Survey = { print: undefined, parts: new Set(), hasCode: false };
  const holder = [value];
  const nameOf = (part: object | symbol): string | undefined => {
    const name = references?.nameOf(part);
    if (name !== undefined && references!.valueNamed(name) === part) return name;
    if (part !== holder) found.parts.add(part);
    if (name === undefined) return undefined;
    found.hasCode = true;
    return typeof part === 'function' ? Function.prototype.toString.call(part) : name;
  };
  try {
    found.print = Array.from(writeExactly(holder, { nameOf })).join();
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
  }
  return found;
}

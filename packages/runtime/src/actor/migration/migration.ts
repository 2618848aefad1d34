import { checkOptions, invalidArgument, option } from '@vertep/core';
import { RegisterError } from '../../common/errors.js';

/** A checked way from one chart version to another. */
export interface Migration {
  iri: string;
  from: string;
  to: string;
  /** `{ old: new }`. A state that is not named keeps its id. */
  renameStates?: Record<string, string> | undefined;
  /** Maps the active atomic states. Where it gives undefined, `renameStates` applies. */
  mapConfiguration?: ((configuration: string[]) => readonly string[] | undefined) | undefined;
  /**
   * `{ old: new }`, by event name: what a pending timer, reminder or send to oneself becomes, or `null` to drop it. It
   * keeps its due time. An `after` timer is named `after.<state id>.<n>`.
   */
  mapTimers?: Record<string, string | null> | undefined;
  /** Constants that keep each actor's value, though the new chart gives them another. */
  keepConstants?: readonly string[] | undefined;
  /** Gives the new data from a copy of the old. If it returns nothing, the copy is used as it left it. */
  transform?: ((data: Record<string, unknown>) => Record<string, unknown> | void) | undefined;
}

/** The states that are active before a migration, and after it. */
export interface Move {
  before: readonly string[];
  after: readonly string[];
}

const isName = (value: unknown): boolean => typeof value === 'string' && value !== '';
const VERSION = option.required(option.satisfying('a version, which `await registerType(…)` gives', isName));

const MIGRATION = {
  iri: option.required(option.satisfying('an IRI', isName)),
  from: VERSION,
  to: VERSION,
  renameStates: option.recordOf(option.text),
  mapConfiguration: option.callback,
  mapTimers: option.recordOf(
    option.satisfying('an event name, or null', (name) => name === null || isName(name)),
  ),
  keepConstants: option.listOf(option.satisfying('a name', isName)),
  transform: option.callback,
};

export function checkShape(migration: Migration): void {
  checkOptions('registerMigration', migration ?? null, MIGRATION, (message, isValue) =>
    isValue ? new RegisterError('invalid-migration', message) : invalidArgument(message),
  );
}

export function renamed({ renameStates }: Migration, id: string): string {
  return renameStates && Object.hasOwn(renameStates, id) ? renameStates[id]! : id;
}

import { checkOptions } from '@vertep/core';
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

export function checkShape(migration: Migration): void {
  checkOptions('registerMigration', migration ?? null, [
    'iri',
    'from',
    'to',
    'renameStates',
    'mapConfiguration',
    'mapTimers',
    'keepConstants',
    'transform',
  ]);
  const { iri, from, to } = migration;
  if ([iri, from, to].some((field) => typeof field !== 'string' || field === '')) {
    throw new RegisterError(
      'invalid-migration',
      'A migration needs `iri`, `from` and `to`, each a string. Did you await registerType?',
    );
  }
  const { renameStates = {}, mapTimers = {}, keepConstants = [], mapConfiguration, transform } = migration;
  const refuse = (problem: string): never => {
    throw new RegisterError('invalid-migration', `In the migration ${iri}, ${problem}.`);
  };
  if (!isRecordOf(mapTimers, (name) => name === null || isName(name)))
    refuse("`mapTimers` must be an object of event names: { old: 'new', dropped: null }");
  if (!Array.isArray(keepConstants) || !keepConstants.every(isName))
    refuse('`keepConstants` must be an array of names');
  if (!isRecordOf(renameStates, (id) => typeof id === 'string'))
    refuse("`renameStates` must be an object of state ids: { old: 'new' }");
  for (const [name, value] of Object.entries({ mapConfiguration, transform }))
    if (value !== undefined && typeof value !== 'function') refuse(`\`${name}\` must be a function`);
}

function isName(value: unknown): boolean {
  return typeof value === 'string' && value !== '';
}

function isRecordOf(value: unknown, fits: (item: unknown) => boolean): boolean {
  return (
    typeof value === 'object' &&
    value !== null &&
    !(Symbol.iterator in value) &&
    Object.values(value).every(fits)
  );
}

export function renamed({ renameStates }: Migration, id: string): string {
  return renameStates && Object.hasOwn(renameStates, id) ? renameStates[id]! : id;
}

import {
  type Machine,
  VertepError,
  checkOptions,
  completeConfiguration,
  reachableConfigurations,
  reachableStates,
  statesOf,
} from '@vertep/core';
import type { Chart, StateNode } from '@vertep/core';
import { MigrateError, RegisterError, UnmappedError } from '../errors.js';

/** The most configurations that are listed for a check. Renames that keep the tree's shape need no list. */
const MOST_CONFIGURATIONS = 100_000;

/** A checked way from one chart version to another. */
export interface Migration {
  iri: string;
  from: string;
  to: string;
  /** `{ old: new }`. A state that is not named keeps its id. */
  renameStates?: Record<string, string> | undefined;
  /** Maps the active atomic states. Where it gives undefined, `renameStates` applies. */
  mapConfiguration?: ((configuration: string[]) => readonly string[] | undefined) | undefined;
  /** Gives the new data from a copy of the old. If it returns nothing, the copy is used as it left it. */
  transform?: ((data: Record<string, unknown>) => Record<string, unknown> | void) | undefined;
}

export function checkShape(migration: Migration): void {
  checkOptions('registerMigration', migration ?? null, [
    'iri',
    'from',
    'to',
    'renameStates',
    'mapConfiguration',
    'transform',
  ]);
  const { iri, from, to } = migration;
  if ([iri, from, to].some((field) => typeof field !== 'string' || field === '')) {
    throw new RegisterError(
      'invalid-migration',
      'A migration needs `iri`, `from` and `to`, each a string. Did you await registerType?',
    );
  }
  const { renameStates = {}, mapConfiguration, transform } = migration;
  const refuse = (problem: string): never => {
    throw new RegisterError('invalid-migration', `In the migration ${iri}, ${problem}.`);
  };
  if (
    typeof renameStates !== 'object' ||
    renameStates === null ||
    Symbol.iterator in renameStates ||
    Object.values(renameStates).some((id) => typeof id !== 'string')
  )
    refuse("`renameStates` must be an object of state ids: { old: 'new' }");
  for (const [name, value] of Object.entries({ mapConfiguration, transform }))
    if (value !== undefined && typeof value !== 'function') refuse(`\`${name}\` must be a function`);
}

export function renamed({ renameStates }: Migration, id: string): string {
  return renameStates && Object.hasOwn(renameStates, id) ? renameStates[id]! : id;
}

/** All the active states that a configuration becomes, or undefined if it becomes no legal one. */
export function mapStates(
  migration: Migration,
  to: Machine,
  configuration: readonly string[],
): string[] | undefined {
  const atomic =
    migration.mapConfiguration?.([...configuration]) ?? configuration.map((id) => renamed(migration, id));
  if (!Array.isArray(atomic)) {
    const message = `mapConfiguration of ${migration.iri} must return an array of state ids, or undefined.`;
    throw new MigrateError('invalid-migration', message);
  }
  try {
    return completeConfiguration(to, [...new Set(atomic)]);
  } catch (error) {
    if (error instanceof VertepError) return undefined;
    throw error;
  }
}

const passed = new WeakSet<Migration>();

/** Refuses a migration unless it maps every configuration that the old chart can reach, ignoring guards. */
export function checkMapping(migration: Migration, from: Machine, to: Machine): void {
  if (passed.has(migration)) return;
  const before = treeOf(from.chart);
  const stray = Object.keys(migration.renameStates ?? {}).find((id) => !before.has(id));
  if (stray !== undefined)
    throw new MigrateError(
      'invalid-migration',
      `${migration.iri} renames ${stray}, which the old chart does not have.`,
    );
  const unmapped =
    (migration.mapConfiguration ? undefined : checkRenames(migration, from, to)) ??
    reachableConfigurations(from, MOST_CONFIGURATIONS).filter(
      (configuration) => !mapStates(migration, to, configuration),
    );
  if (unmapped.length > 0) throw new UnmappedError(migration.iri, unmapped);
  passed.add(migration);
}

/** A state, and where it is in its chart. */
export interface Place {
  state: StateNode;
  parent: Place | undefined;
  atomic: boolean;
}

const trees = new WeakMap<Chart, Map<string, Place>>();

/** The states of a chart, by id. */
export function treeOf(chart: Chart): Map<string, Place> {
  const known = trees.get(chart);
  if (known) return known;
  const places = new Map<string, Place>();
  const parents = new Map<StateNode, Place>();
  for (const state of statesOf(chart)) {
    const place = { state, parent: parents.get(state), atomic: regionsOf(state).length === 0 };
    places.set(state.id, place);
    for (const child of state.states) parents.set(child, place);
  }
  trees.set(chart, places);
  return places;
}

function regionsOf(state: StateNode): StateNode[] {
  return state.states.filter(({ kind }) => kind !== 'history');
}

/**
 * Checks renames state by state, since configurations multiply with parallel regions. They are sound if every
 * atomic state lands on an atomic one, and the regions around it match one for one.
 * @returns The unmapped states, or undefined if only listing the configurations can tell.
 */
function checkRenames(migration: Migration, from: Machine, to: Machine): string[][] | undefined {
  const before = treeOf(from.chart);
  const after = treeOf(to.chart);
  const atomic = Array.from(reachableStates(from)).filter(
    (id) => before.get(id)!.atomic && before.get(id)!.state.kind !== 'history',
  );
  const lost = atomic.filter((id) => !after.get(renamed(migration, id))?.atomic);
  if (lost.length > 0) return lost.map((id) => [id]);

  const image = new Map<Place, Place>();
  const origin = new Map<Place, Place>();
  const pair = (a: Place, b: Place): boolean => {
    if ((image.get(a) ?? b) !== b || (origin.get(b) ?? a) !== a) return false;
    image.set(a, b);
    origin.set(b, a);
    return true;
  };
  for (const id of atomic) {
    const old = regionsAround(before.get(id)!);
    const next = regionsAround(after.get(renamed(migration, id))!);
    if (old.length !== next.length) return undefined;
    for (const [depth, region] of old.entries()) {
      const other = next[depth]!;
      const sameWidth = regionsOf(region.parent!.state).length === regionsOf(other.parent!.state).length;
      if (!sameWidth || !pair(region, other) || !pair(region.parent!, other.parent!)) return undefined;
    }
  }
  return [];
}

function regionsAround(place: Place): Place[] {
  const regions: Place[] = [];
  for (let at: Place | undefined = place; at; at = at.parent)
    if (at.parent?.state.kind === 'parallel') regions.push(at);
  return regions;
}

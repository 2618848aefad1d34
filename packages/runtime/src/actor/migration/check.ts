import {
  type Machine,
  VertepError,
  completeConfiguration,
  reachableConfigurations,
  reachableStates,
  variablesOf,
} from '@vertep/core';
import { MigrateError } from '../../common/errors.js';
import { UnmappedError } from '../../common/version-errors.js';
import { type Migration, type Move, renamed } from './migration.js';
import { TimerMap } from './timer-map.js';
import { type Place, lineOf, regionsOf, treeOf } from './tree.js';

/** The most configurations that are listed for a check. Renames that keep the tree's shape need no list. */
const MOST_CONFIGURATIONS = 100_000;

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

const passed = new WeakMap<Migration, TimerMap>();

/**
 * Refuses a migration unless it maps every configuration that the old chart can reach, ignoring guards, and every
 * timer that can be pending in one. It looks at no actor, so it refuses before any has moved.
 */
export function checkMapping(migration: Migration, from: Machine, to: Machine): TimerMap {
  const known = passed.get(migration);
  if (known) return known;
  checkNames(migration, from, to);
  const moves = movesOf(migration, from, to);
  const timers = new TimerMap(migration, from.chart, to.chart);
  timers.check(moves);
  passed.set(migration, timers);
  return timers;
}

function checkNames(
  { iri, renameStates = {}, keepConstants = [] }: Migration,
  from: Machine,
  to: Machine,
): void {
  const state = Object.keys(renameStates).find((id) => !treeOf(from.chart).has(id));
  if (state !== undefined)
    throw new MigrateError(
      'invalid-migration',
      `${iri} renames ${state}, which the old chart does not have.`,
    );
  const constant = keepConstants.find((name) => !variablesOf(to).constants?.has(name));
  if (constant !== undefined)
    throw new MigrateError(
      'invalid-migration',
      `${iri} keeps ${constant}, which is no constant of the new chart.`,
    );
}

/** The active states before and after, for each configuration; or, if renames alone map them, for each atomic state. */
function movesOf(migration: Migration, from: Machine, to: Machine): Move[] {
  const [before, after] = [treeOf(from.chart), treeOf(to.chart)];
  const lost = migration.mapConfiguration ? undefined : checkRenames(migration, from, to);
  if (lost?.length) throw new UnmappedError(migration.iri, lost);
  if (lost)
    return atomicStatesOf(from).map((id) => ({
      before: lineOf(before.get(id)),
      after: lineOf(after.get(renamed(migration, id))),
    }));
  const moves: Move[] = [];
  const unmapped: string[][] = [];
  for (const configuration of reachableConfigurations(from, MOST_CONFIGURATIONS)) {
    const states = mapStates(migration, to, configuration);
    if (states) moves.push({ before: completeConfiguration(from, configuration), after: states });
    else unmapped.push(configuration);
  }
  if (unmapped.length > 0) throw new UnmappedError(migration.iri, unmapped);
  return moves;
}

function atomicStatesOf(machine: Machine): string[] {
  const places = treeOf(machine.chart);
  return Array.from(reachableStates(machine)).filter(
    (id) => places.get(id)!.atomic && places.get(id)!.state.kind !== 'history',
  );
}

/**
 * Checks renames state by state, since configurations multiply with parallel regions. They are sound if every
 * atomic state lands on an atomic one, and the regions around it match one for one.
 * @returns The unmapped states, or undefined if only listing the configurations can tell.
 */
function checkRenames(migration: Migration, from: Machine, to: Machine): string[][] | undefined {
  const before = treeOf(from.chart);
  const after = treeOf(to.chart);
  const atomic = atomicStatesOf(from);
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

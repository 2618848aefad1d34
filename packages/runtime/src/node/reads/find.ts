import { checkOptions, invalidArgument, statesOf } from '@vertep/core';
import { type ActorQuery, ACTOR_STATUSES } from '@vertep/store';
import type { ChartVersion } from '../../actor/state/chart-version.js';
import { atLeast } from '../../common/checks.js';
import type { ActorView } from './view.js';
import type { Drivers } from '../wiring/wire.js';

const TEXT_FILTERS = ['type', 'version', 'status', 'inState', 'keyContains', 'after'] as const;

/** What `find` selects by. */
export interface FindQuery extends Omit<ActorQuery, 'limit' | 'enteredBefore'> {
  /** The actor entered `inState` before this time. */
  enteredBefore?: number | Date | undefined;
  /** 100, by default. */
  limit?: number | undefined;
}

/** An actor that `find` selected. */
export interface FoundActor extends Omit<ActorView, 'data'> {
  address: string;
  type: string;
  key: string;
  /** When it entered `inState`, or else its newest state. */
  enteredAtMs: number;
}

export async function find(drivers: Drivers, options: FindQuery = {}): Promise<FoundActor[]> {
  checkOptions('find', options, [...TEXT_FILTERS, 'enteredBefore', 'limit']);
  const wrong = TEXT_FILTERS.find((name) => options[name] !== undefined && typeof options[name] !== 'string');
  if (wrong) {
    const wanted = wrong === 'after' ? 'the last `address` of the page before' : 'a string';
    throw invalidArgument(`\`${wrong}\` of find must be ${wanted}.`);
  }
  if (options.status !== undefined && !ACTOR_STATUSES.includes(options.status))
    throw invalidArgument("`status` of find is 'running', 'paused', 'done' or 'terminated'.");
  const { limit = 100, enteredBefore, ...query } = options;
  if (enteredBefore !== undefined && (query.inState === undefined || Number.isNaN(+enteredBefore))) {
    throw invalidArgument('enteredBefore is a time, and needs inState.');
  }
  const actors = await drivers.storage.actors({
    ...query,
    enteredBefore: enteredBefore && +enteredBefore,
    limit: wholeLimit(limit),
  });
  await drivers.registry.require(Array.from(new Set(actors.map(({ version }) => version))));
  return actors.map(({ states, ...actor }) => {
    const places = placesOf(drivers.registry.version(actor.version));
    const ids = states.map(({ id }) => id).sort((a, b) => places.get(a)!.order - places.get(b)!.order);
    const entered = states.filter(({ id }) => id === (query.inState ?? id));
    const enteredAtMs = entered.reduce((latest, state) => Math.max(latest, state.enteredAtMs), -Infinity);
    const configuration = ids.filter((id) => places.get(id)!.atomic);
    return Object.assign(actor, { configuration, states: ids, enteredAtMs });
  });
}

/** A caller's `limit`, as a store takes it. */
export function wholeLimit(limit: number): number {
  return Math.min(Math.floor(atLeast(0, 'limit', limit)), 2 ** 31 - 1);
}

const placesByVersion = new WeakMap<ChartVersion, Map<string, { order: number; atomic: boolean }>>();

function placesOf(version: ChartVersion): Map<string, { order: number; atomic: boolean }> {
  let places = placesByVersion.get(version);
  if (!places) {
    const states = Array.from(statesOf(version.machine.chart));
    places = new Map(
      states.map((state, order) => [
        state.id,
        { order, atomic: state.states.every(({ kind }) => kind === 'history') },
      ]),
    );
    placesByVersion.set(version, places);
  }
  return places;
}

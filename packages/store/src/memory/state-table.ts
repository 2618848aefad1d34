import type { Quad } from '@rdfjs/types';
import type { QuadPattern, QuadSource } from '@vertep/rdf';
import { stateQuads } from '../graph/layout.js';
import type { Entry } from '../journal/entry.js';
import type { ActorCounts, ActorQuery, ActorSummary } from '../journal/journal-store.js';
import { enteredStates } from '../journal/state-times.js';
import type { ActorWrite, Scalar, StateChange } from '../journal/write.js';
import type { ActorSearch } from '../search/actor-search.js';
import { IndexedSearch } from '../search/indexed-search.js';
import { countsOf } from '../search/tallies.js';
import { type ActorState, StateIndexes } from './state-indexes.js';

/** The current state of every actor. */
export class StateTable implements QuadSource {
  readonly #actors = new Map<string, ActorState>();
  readonly #indexes = new StateIndexes(this.#actors);

  readonly search: ActorSearch = new IndexedSearch({
    partitions: [this.#indexes],
    types: async () => this.counts().map(({ type }) => type),
    hasFormat1: async () => false,
  });

  apply({ actor: address, entries = [], changes }: ActorWrite): void {
    if (entries.length === 0) return;
    const before = this.#actors.get(address);
    let actor = before ?? firstState(address, entries[0]!, changes?.[0]);
    entries.forEach((entry, index) => (actor = advance(actor, entry, changes?.[index])));
    this.#actors.set(address, actor);
    this.#indexes.update(before, actor);
  }

  remove(address: string): void {
    this.#indexes.update(this.#actors.get(address), undefined);
    this.#actors.delete(address);
  }

  async find({ after, limit, ...filter }: ActorQuery): Promise<ActorSummary[]> {
    const rows = await this.search.find(filter, {
      after: after === undefined ? after : { rank: after },
      limit,
    });
    return rows.map(({ address, type, key, version, status, position, states }) => {
      return { address, type, key, version, status, position, states: states.map((state) => ({ ...state })) };
    });
  }

  summary(address: string): ActorSummary | undefined {
    const actor = this.#actors.get(address);
    return actor && actor;
  }

  counts(): ActorCounts[] {
    return countsOf(this.#indexes.tallies);
  }

  statusOf(address: string): ActorSummary['status'] | undefined {
    return this.#actors.get(address)?.status;
  }

  async *match({ graph }: QuadPattern): AsyncIterable<Quad[]> {
    for (const address of graph ? [graph.value] : [...this.#actors.keys()]) {
      const actor = this.#actors.get(address);
      if (actor) yield stateQuads(actor, actor.variables);
    }
  }
}

function firstState(address: string, { version }: Entry, change: StateChange | undefined): ActorState {
  const { chartType: type, key } = change?.identity ?? { chartType: '', key: '' };
  const empty = { position: 0, lastEntryAtMs: 0, states: [], variables: new Map() };
  return { address, type, key, version, status: 'running', ...empty };
}

/** The state before stays as it is, since a search may be holding it. */
function advance(before: ActorState, { position, time }: Entry, change: StateChange | undefined): ActorState {
  const actor = { ...before, position, lastEntryAtMs: time };
  if (!change) return actor;
  actor.status = change.status ?? actor.status;
  actor.version = change.version ?? actor.version;
  if (change.version !== undefined || change.entered.length + change.exited.length > 0) {
    const times = new Map(before.states.map(({ id, enteredAtMs }) => [id, enteredAtMs]));
    const entered = enteredStates(change, time, times);
    if (change.version !== undefined) times.clear();
    for (const id of change.exited) times.delete(id);
    for (const [id, enteredAtMs] of entered) times.set(id, enteredAtMs);
    actor.states = Array.from(times, ([id, enteredAtMs]) => ({ id, enteredAtMs }));
  }
  if (change.variables.length === 0) return actor;
  const variables = new Map<string, Scalar>(before.variables);
  for (const [name, value] of change.variables) {
    if (value === null) variables.delete(name);
    else variables.set(name, value instanceof Date ? new Date(value) : value);
  }
  return { ...actor, variables };
}

import type { Quad } from '@rdfjs/types';
import type { QuadPattern, QuadSource } from '@vertep/rdf';
import { stateQuads } from '../graph/layout.js';
import { columnQuads, type StateCell, type StateColumn } from '../graph/state-columns.js';
import type { Entry } from '../journal/entry.js';
import type { ActorCounts, ActorQuery, ActorSummary } from '../journal/journal-store.js';
import { enteredStates } from '../journal/state-times.js';
import type { ActorWrite, Scalar, StateChange } from '../journal/write.js';
import type { ActorSearch } from '../search/actor-search.js';
import { IndexedSearch } from '../search/indexed-search.js';
import { countsOf } from '../search/tallies.js';
import { type ActorState, StateIndexes } from './state-indexes.js';

const PAGE_ACTORS = 1000;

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
    return rows.map(summaryOf);
  }

  summary(address: string): ActorSummary | undefined {
    const actor = this.#actors.get(address);
    return actor && summaryOf(actor);
  }

  counts(): ActorCounts[] {
    return countsOf(this.#indexes.tallies);
  }

  statusOf(address: string): ActorSummary['status'] | undefined {
    return this.#actors.get(address)?.status;
  }

  async *match(pattern: QuadPattern): AsyncIterable<Quad[]> {
    const { graph } = pattern;
    const quads = columnQuads(pattern, (column) => this.#column(column));
    if (quads) return yield* quads;
    for (const address of graph ? [graph.value] : [...this.#actors.keys()]) {
      const actor = this.#actors.get(address);
      if (actor) yield stateQuads(actor, actor.variables);
    }
  }

  async *#column(column: StateColumn): AsyncIterable<StateCell[]> {
    const addresses = [...this.#actors.keys()];
    for (let from = 0; from < addresses.length; from += PAGE_ACTORS) {
      const actors = addresses.slice(from, from + PAGE_ACTORS).map((address) => this.#actors.get(address));
      yield actors.flatMap((actor) => (actor ? cellsOf(actor, column) : []));
    }
  }
}

function summaryOf({ address, type, key, version, status, position, states }: ActorState): ActorSummary {
  return { address, type, key, version, status, position, states: states.map((state) => ({ ...state })) };
}

function cellsOf(actor: ActorState, column: StateColumn): StateCell[] {
  if (column === 'state') return actor.states.map(({ id }) => [actor.address, id, actor.version]);
  const value = typeof column === 'object' ? actor.variables.get(column.variable) : actor[column];
  return value === undefined ? [] : [[actor.address, value]];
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

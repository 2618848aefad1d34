import type { Quad } from '@rdfjs/types';
import type { QuadPattern, QuadSource } from '@vertep/rdf';
import { stateQuads } from '../graph/layout.js';
import type { Entry } from '../journal/entry.js';
import type { ActorCounts, ActorQuery, ActorSummary } from '../journal/journal-store.js';
import { enteredStates } from '../journal/state-times.js';
import type { Scalar, StateChange } from '../journal/write.js';
import { compareText, SortedSet } from './sorted-set.js';

interface ActorState extends Omit<ActorSummary, 'states'> {
  /** When each active state was entered. */
  states: Map<string, number>;
  variables: Map<string, Scalar>;
}

/** The current state of every actor, indexed by type, version and active state. */
export class StateTable implements QuadSource {
  readonly #actors = new Map<string, ActorState>();
  /** Addresses, under `all`, `type <iri>`, `version <iri>` and `state <id>`. */
  readonly #indexes = new Map<string, SortedSet<string>>();
  readonly #counts = new Map<string, { actors: number; states: Map<string, number> }>();

  apply(address: string, entry: Entry, change: StateChange | undefined): void {
    const actor = this.#actors.get(address) ?? this.#create(address, entry, change);
    actor.position = entry.position;
    if (!change) return;
    actor.status = change.status ?? actor.status;
    const entered = enteredStates(change, entry.time, actor.states);
    if (change.version !== undefined) {
      for (const id of actor.states.keys()) this.#exit(actor, id);
      this.#index(`version ${actor.version}`).delete(address);
      actor.version = change.version;
      this.#index(`version ${actor.version}`).add(address);
    }
    for (const id of change.exited) this.#exit(actor, id);
    for (const [id, time] of entered) this.#enter(actor, id, time);
    for (const [name, value] of change.variables) {
      if (value === null) actor.variables.delete(name);
      else actor.variables.set(name, value instanceof Date ? new Date(value) : value);
    }
  }

  find(query: ActorQuery): ActorSummary[] {
    const found: ActorSummary[] = [];
    for (const address of this.#indexes.get(narrowestIndex(query))?.after(query.after) ?? []) {
      if (found.length >= query.limit) break;
      const actor = this.#actors.get(address)!;
      if (isSelected(actor, query)) found.push(summarise(actor));
    }
    return found;
  }

  summary(address: string): ActorSummary | undefined {
    const actor = this.#actors.get(address);
    return actor && summarise(actor);
  }

  counts(): ActorCounts[] {
    return Array.from(this.#counts, ([type, { actors, states }]) => ({
      type,
      actors,
      states: Array.from(states, ([id, count]) => ({ id, actors: count })).filter(
        (state) => state.actors > 0,
      ),
    }));
  }

  async *match({ graph }: QuadPattern): AsyncIterable<Quad[]> {
    for (const address of graph ? [graph.value] : [...this.#actors.keys()]) {
      const actor = this.#actors.get(address);
      if (actor) yield stateQuads(summarise(actor), actor.variables);
    }
  }

  #create(address: string, { version }: Entry, change: StateChange | undefined): ActorState {
    const { chartType: type, key } = change?.identity ?? { chartType: '', key: '' };
    const actor: ActorState = {
      address,
      type,
      key,
      version,
      status: 'running',
      position: 0,
      states: new Map(),
      variables: new Map(),
    };
    this.#actors.set(address, actor);
    for (const name of ['all', `type ${type}`, `version ${version}`]) this.#index(name).add(address);
    const counts = this.#counts.get(type) ?? { actors: 0, states: new Map<string, number>() };
    counts.actors++;
    this.#counts.set(type, counts);
    return actor;
  }

  #enter(actor: ActorState, id: string, timeMs: number): void {
    if (!actor.states.has(id)) this.#count(actor, id, 1);
    actor.states.set(id, timeMs);
    this.#index(`state ${id}`).add(actor.address);
  }

  #exit(actor: ActorState, id: string): void {
    if (actor.states.delete(id)) this.#count(actor, id, -1);
    this.#index(`state ${id}`).delete(actor.address);
  }

  #count({ type }: ActorState, id: string, change: number): void {
    const { states } = this.#counts.get(type)!;
    states.set(id, (states.get(id) ?? 0) + change);
  }

  #index(name: string): SortedSet<string> {
    let index = this.#indexes.get(name);
    if (!index) this.#indexes.set(name, (index = new SortedSet(compareText)));
    return index;
  }
}

function narrowestIndex({ inState, version, type }: ActorQuery): string {
  if (inState !== undefined) return `state ${inState}`;
  if (version !== undefined) return `version ${version}`;
  return type === undefined ? 'all' : `type ${type}`;
}

function isSelected(actor: ActorState, query: ActorQuery): boolean {
  const { inState, enteredBefore = Infinity } = query;
  return (
    (query.type ?? actor.type) === actor.type &&
    (query.version ?? actor.version) === actor.version &&
    (query.status ?? actor.status) === actor.status &&
    actor.key.includes(query.keyContains ?? '') &&
    (inState === undefined || (actor.states.get(inState) ?? Infinity) < enteredBefore)
  );
}

function summarise({ address, type, key, version, status, position, states }: ActorState): ActorSummary {
  const active = Array.from(states, ([id, enteredAtMs]) => ({ id, enteredAtMs }));
  return { address, type, key, version, status, position, states: active };
}

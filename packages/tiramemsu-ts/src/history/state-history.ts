import type { Literal, NamedNode, Quad } from '@rdfjs/types';
import { literal, namedNode, quad, scalarLiteral, stateIri } from '@vertep/rdf';
import { matchesPattern, type QuadPattern } from '@vertep/sparql';
import { type Entry, entryIri, statePredicates, variablePredicate } from '@vertep/store';
import type { CommittedEntry } from '../journal/entry-rows.js';
import type { Lifetime } from '../statements/statement.js';
import { firstState } from './past-state.js';

/** A statement of an actor's current-state graph. It is valid from its entry's time to that of the one that ends it. */
export interface StateStatement extends Lifetime {
  quad: Quad;
  /** The IRI of the entry that added it. */
  support: string;
  /** That entry's position. */
  position: number;
}

/** A state statement that holds now, with the entry that it rests on. */
export interface StateCause extends StateStatement {
  entry: Entry;
}

/** Unfolds the changes in an actor's entries into statements. Give it the entries in order. */
export class StateLedger {
  readonly #actor: NamedNode;
  readonly #pattern: QuadPattern;
  /** What holds now, by what it is about. A later statement about the same thing retracts it. */
  readonly #facts = new Map<string, Held>();
  readonly #states = new Map<string, Held>();
  #version = '';

  constructor(actor: string, pattern: QuadPattern) {
    this.#actor = namedNode(actor);
    this.#pattern = pattern;
  }

  /** The matching statements that no entry has retracted. */
  get causes(): StateCause[] {
    return [...this.#facts.values(), ...this.#states.values()]
      .map(({ statement, entry }) => ({ ...statement, entry }))
      .sort((a, b) => a.position - b.position);
  }

  /** @returns The matching statements that the entry adds. Later entries fill in their retraction. */
  apply(committed: CommittedEntry): StateStatement[] {
    const added: StateStatement[] = [];
    const set = (
      held: Map<string, Held>,
      name: string,
      predicate: NamedNode,
      object?: NamedNode | Literal,
    ): void => {
      const statement = this.#replace(
        held,
        name,
        object && quad(this.#actor, predicate, object, this.#actor),
        committed,
      );
      if (statement) added.push(statement);
    };
    const fact = (predicate: NamedNode, object?: NamedNode | Literal): void =>
      set(this.#facts, predicate.value, predicate, object);
    const { entry, change } = committed;
    const first = entry.position === 1 ? firstState(this.#actor.value, committed) : undefined;
    if (first) {
      fact(statePredicates.chartType, namedNode(first.type));
      fact(statePredicates.key, literal(first.key));
    }
    const version = change?.version ?? first?.version;
    if (version !== undefined) {
      this.#version = version;
      fact(statePredicates.chartVersion, namedNode(version));
      for (const id of this.#states.keys()) set(this.#states, id, statePredicates.inState);
    }
    const status = change?.status ?? first?.status;
    if (status) fact(statePredicates.status, literal(status));
    for (const id of change?.exited ?? []) set(this.#states, id, statePredicates.inState);
    for (const id of change?.entered ?? []) {
      set(this.#states, id, statePredicates.inState, namedNode(stateIri(this.#version, id)));
    }
    for (const [name, value] of change?.variables ?? []) fact(variablePredicate(name), scalarLiteral(value));
    return added;
  }

  #replace(
    held: Map<string, Held>,
    name: string,
    next: Quad | undefined,
    { entry, tx }: CommittedEntry,
  ): StateStatement | undefined {
    const old = held.get(name)?.statement;
    if (old?.quad.equals(next)) return undefined;
    if (old) [old.retractedTx, old.validToMs] = [tx, entry.time];
    held.delete(name);
    if (!next || !matchesPattern(next, this.#pattern)) return undefined;
    const statement: StateStatement = {
      quad: next,
      addedTx: tx,
      retractedTx: undefined,
      validFromMs: entry.time,
      validToMs: undefined,
      support: entryIri(this.#actor.value, entry.position),
      position: entry.position,
    };
    held.set(name, { statement, entry });
    return statement;
  }
}

interface Held {
  statement: StateStatement;
  entry: Entry;
}

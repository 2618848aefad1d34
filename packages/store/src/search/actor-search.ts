import type { ActorQuery, ActorSummary } from '../journal/journal-store.js';
import type { Scalar } from '../journal/write.js';

/** A test of one variable's `sortKey`: it is one of some keys, or lies in a range. */
export type Condition = { name: string } & (
  | { keys: readonly string[]; /** Whether an actor that has no key for it passes too. */ orAbsent?: boolean }
  | { keys?: undefined; orAbsent?: undefined; from: string; below: string }
);

/** Which actors a search is for. All of it must hold. */
export interface SearchFilter extends Omit<ActorQuery, 'after' | 'limit'> {
  address?: string | undefined;
  /** Text that the key contains, in any letter case. */
  keyLike?: string | undefined;
  /** At most one for each variable. */
  where?: readonly Condition[] | undefined;
  /** Only those whose last entry is of format 1, which stored no BigInt and no string of over 256 characters. */
  fromFormat1?: boolean | undefined;
  /** The actors as they were at this time. A store that keeps no past states throws an `UnsupportedError`. */
  asOfMs?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** Where an actor comes in a search's order. */
export interface Place {
  /** The `sortKey` of its `orderBy` variable. Actors that have none come last, by rising rank. */
  sortKey?: string | undefined;
  /** Text that orders the store's actors, and never changes for an actor. It breaks ties. */
  rank: string;
}

/** Which of the selected actors to give. */
export interface SearchPage {
  /** A variable. Without one, the order is by rank. */
  orderBy?: string | undefined;
  /** It has no effect without `orderBy`. */
  descending?: boolean | undefined;
  after?: Place | undefined;
  limit: number;
  /** The variables that each row must have. It may have others. */
  select?: readonly string[] | undefined;
}

/** An actor that a search found. */
export interface SearchRow extends ActorSummary, Place {
  lastEntryAtMs: number;
  variables: ReadonlyMap<string, Scalar>;
}

/** Finds actors by their state and their variables. The first search by a variable of a type builds its index. */
export interface ActorSearch {
  find(filter: SearchFilter, page: SearchPage): Promise<SearchRow[]>;
  /** How many actors `find` would give in all, or `atMost` if that is less. */
  count(filter: SearchFilter, atMost: number): Promise<number>;
  /** The rank that an actor has, or had until it was erased. Undefined if the store cannot tell. */
  rankOf(address: string): Promise<string | undefined>;
}

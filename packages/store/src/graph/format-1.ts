import type { QuadPattern, QuadSource } from '@vertep/rdf';
import type { JournalStore } from '../journal/journal-store.js';
import type { ActorSearch, SearchFilter, SearchRow } from '../search/actor-search.js';
import { DATA_NAMESPACE } from './layout.js';
import { variableColumn } from './state-columns.js';

const PAGE_SIZE = 500;
const MOST_REMEMBERED = 1000;

type Store = Pick<JournalStore, 'versions'> & { search: ActorSearch };

/**
 * Format 1 stored no BigInt and no string of over 256 characters, and an actor stores them only at its next turn. A
 * store cannot replay, so this has a query say when it may have missed one.
 */
export function warningOfFormat1(source: QuadSource, store: Store): QuadSource {
  /** For each variable, an actor that lacks it, or null if none does. No actor can come to lack one. */
  const examples = new Map<string | undefined, string | null>();

  async function exampleFor(name: string | undefined): Promise<string | null> {
    const known = examples.get(name);
    if (known === null || (known && (await firstLacking(store, { address: known }, name)))) return known;
    const found = await lackingAnywhere(store, name);
    if (examples.size < MOST_REMEMBERED || examples.has(name)) examples.set(name, found);
    return found;
  }

  return {
    match: (pattern) => source.match(pattern),
    async warningFor({ subject, predicate, object, graph }: QuadPattern) {
      if (predicate && !predicate.value.startsWith(DATA_NAMESPACE)) return undefined;
      if (object && object.termType !== 'Literal') return undefined;
      if (!(await exampleFor(undefined))) return undefined;
      const name = predicate && variableColumn(predicate.value)?.variable;
      const address = (graph ?? subject)?.value;
      if (!(await exampleFor(name))) return undefined;
      if (address !== undefined && !(await firstLacking(store, { address }, name))) return undefined;
      const what = predicate ? `data:${predicate.value.slice(DATA_NAMESPACE.length)}` : 'A variable';
      return `${what} is missing wherever it is a BigInt or a string of over 256 characters in an actor that has had no turn since release 0.1. find() is exact for such values.`;
    },
  };
}

/** Only an actor whose chart names a variable is taken to lack it. */
async function lackingAnywhere(store: Store, name: string | undefined): Promise<string | null> {
  if (name === undefined) return firstLacking(store, {}, name);
  for (const { version, chart } of await store.versions()) {
    const found = chart.includes(name) && (await firstLacking(store, { version }, name));
    if (found) return found;
  }
  return null;
}

/** An actor of format 1 for which the store has no value of a variable. With no name, any actor of format 1. */
async function firstLacking(
  { search }: Store,
  filter: SearchFilter,
  name: string | undefined,
): Promise<string | null> {
  const page = name === undefined ? { limit: 1 } : { limit: PAGE_SIZE, select: [name] };
  for (let rows: SearchRow[] | undefined; !rows || rows.length === page.limit;) {
    rows = await search.find({ ...filter, fromFormat1: true }, { ...page, after: rows?.at(-1) });
    const found = rows.find(({ variables }) => name === undefined || !variables.has(name));
    if (found) return found.address;
  }
  return null;
}

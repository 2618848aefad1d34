import type { Quad } from '@rdfjs/types';
import { type QuadPattern, vt } from '@vertep/rdf';
import type { Entry } from '../journal/entry.js';
import type { StoredDeadLetter } from '../journal/write.js';
import { entryActorQuad, entryQuads, eventNameQuads } from './layout.js';

/** About how many entries can be turned into quads in a millisecond. */
const ENTRIES_PER_PAGE = 200;

type Pages<Record> = AsyncIterable<readonly (readonly [actor: string, record: Record])[]>;

/** Reads the records of all actors in any order, for a store in which that is quicker than actor by actor. */
export interface RecordScanner {
  /** The position of every entry. */
  positions(): Pages<number>;
  /** At least the entries whose bodies, as `encodeEntry` writes them, contain a text. */
  entries(containing: string): Pages<Entry>;
  /** The dead letters that are not retired. */
  deadLetters(): Pages<StoredDeadLetter>;
}

/** At least the quads of an entry that a pattern matches. */
export function entryQuadsFor({ predicate }: QuadPattern): (actor: string, entry: Entry) => Quad[] {
  if (vt('actor').equals(predicate)) return (actor, { position }) => [entryActorQuad(actor, position)];
  return vt('eventName').equals(predicate) ? eventNameQuads : entryQuads;
}

/** At least the quads of all entries that a pattern matches. */
export async function* scanEntries(scanner: RecordScanner, pattern: QuadPattern): AsyncIterable<Quad[]> {
  const { predicate, object } = pattern;
  if (vt('actor').equals(predicate)) {
    for await (const page of scanner.positions())
      yield page.map(([actor, position]) => entryActorQuad(actor, position));
    return;
  }
  const quadsOf = entryQuadsFor(pattern);
  const containing = object && vt('eventName').equals(predicate) ? JSON.stringify(object.value) : '';
  for await (const page of scanner.entries(containing)) {
    for (let from = 0; from === 0 || from < page.length; from += ENTRIES_PER_PAGE)
      yield page.slice(from, from + ENTRIES_PER_PAGE).flatMap(([actor, entry]) => quadsOf(actor, entry));
  }
}

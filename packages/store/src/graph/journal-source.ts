import type { Quad } from '@rdfjs/types';
import type { Chart } from '@vertep/core';
import { chartToQuads, vt, matchesPattern, type QuadPattern, type QuadSource } from '@vertep/rdf';
import { readKept } from '../deletion/read-kept.js';
import type { JournalStore } from '../journal/journal-store.js';
import {
  deadLetterQuads,
  deadLetterVocabulary,
  entryVocabulary,
  isStatePredicate,
  type Vocabulary,
} from './layout.js';
import { entryQuadsFor, type RecordScanner, scanEntries } from './record-scanner.js';

/** What `journalQuadSource` reads. */
export interface JournalReader extends Pick<JournalStore, 'read' | 'actors' | 'deadLetters' | 'versions'> {
  /**
   * Pages through the actors that have a dead letter that is not retired, in an order that is stable.
   * `actors` cannot stand in for it: an actor whose first message failed has no entries.
   * @param after The last address of the page before.
   */
  actorsWithDeadLetters(after: string | undefined, limit: number): Promise<string[]>;
}

/** About how many records can be read in a millisecond. */
const PAGE_SIZE = 100;
const VERSION_PREFIX = 'urn:vertep:chart:';
const ENTRY_OR_PART = /^(.+)\/entry\/([1-9]\d{0,14})(?:\/(?:send|timer)\/\d+(?:\.[\w-]+)?)?$/;
const DEAD_LETTER = /^(.+)\/dead-letter\/[^/]*$/;

/**
 * All that a store holds, as quads. It reads only the records that a pattern can match.
 * @param stateSource The current-state statements. It is asked only for patterns that can match one, and if
 * the pattern names an actor, both `graph` and `subject` are set to it.
 */
export function journalQuadSource(
  store: JournalReader,
  stateSource: QuadSource,
  scanner?: RecordScanner,
): QuadSource {
  const charts = new Map<string, Quad[]>();
  return {
    async *match(pattern) {
      const named = [pattern.subject, pattern.predicate, pattern.graph];
      if (named.some((term) => term && term.termType !== 'NamedNode')) return;
      const parts = [
        matchState(stateSource, pattern),
        matchEntries(store, pattern, scanner),
        matchDeadLetters(store, pattern, scanner),
        matchCharts(store, pattern, charts),
      ];
      const subjects = pattern.subjects && new Set(pattern.subjects);
      const isWanted = (quad: Quad): boolean =>
        matchesPattern(quad, pattern) && (subjects?.has(quad.subject.value) ?? true);
      for (const part of parts) {
        // An empty page is given too: between pages is where the reader lets other work have the thread.
        for await (const page of part) yield page.filter(isWanted);
      }
    },
  };
}

async function* matchState(source: QuadSource, pattern: QuadPattern): AsyncIterable<readonly Quad[]> {
  if (pattern.predicate && !isStatePredicate(pattern.predicate.value)) return;
  const actor = pattern.graph ?? pattern.subject;
  yield* source.match({ ...pattern, graph: actor, subject: actor });
}

async function* matchEntries(
  store: JournalReader,
  pattern: QuadPattern,
  scanner?: RecordScanner,
): AsyncIterable<Quad[]> {
  if (!canMatch(entryVocabulary, pattern) || !mayBeAbout(ENTRY_OR_PART, pattern)) return;
  const entryQuads = entryQuadsFor(pattern);
  const named = pattern.graph ?? pattern.subject;
  if (named) {
    const [, actor, position] = ENTRY_OR_PART.exec(named.value) ?? [];
    if (actor === undefined) return;
    for (const entry of await readKept(store, actor, Number(position), 1))
      if (entry.position === Number(position)) yield entryQuads(actor, entry);
    return;
  }
  const owner = namedOwner(pattern);
  if (!owner && scanner) return yield* scanEntries(scanner, pattern);
  const actors = owner
    ? [owner]
    : paged(async (after) => (await store.actors({ after, limit: PAGE_SIZE })).map(({ address }) => address));
  for await (const actor of actors) {
    for (let from = 1; ;) {
      const entries = await readKept(store, actor, from, PAGE_SIZE);
      if (entries.length === 0) break;
      for (const entry of entries) yield entryQuads(actor, entry);
      from = entries.at(-1)!.position + 1;
    }
  }
}

async function* matchDeadLetters(
  store: JournalReader,
  pattern: QuadPattern,
  scanner?: RecordScanner,
): AsyncIterable<Quad[]> {
  if (!canMatch(deadLetterVocabulary, pattern) || !mayBeAbout(DEAD_LETTER, pattern)) return;
  const holder = pattern.subject && DEAD_LETTER.exec(pattern.subject.value)?.[1];
  if (pattern.subject && holder === undefined) return;
  const owner = pattern.graph?.value ?? holder ?? namedOwner(pattern);
  if (!owner && scanner) {
    for await (const page of scanner.deadLetters())
      yield page.flatMap(([actor, letter]) => deadLetterQuads(actor, letter));
    return;
  }
  const actors = owner ? [owner] : paged((after) => store.actorsWithDeadLetters(after, PAGE_SIZE));
  for await (const actor of actors) {
    for (const letter of await store.deadLetters(actor)) yield deadLetterQuads(actor, letter);
  }
}

/** A version names its chart for good, so its quads are worked out once. */
async function* matchCharts(
  store: JournalReader,
  pattern: QuadPattern,
  cache: Map<string, Quad[]>,
): AsyncIterable<Quad[]> {
  const named = (pattern.graph ?? pattern.subject)?.value;
  if (named !== undefined && !named.startsWith(VERSION_PREFIX)) return;
  const known = named === undefined ? undefined : cache.get(named.replace(/#.*/s, ''));
  if (known) return yield known;
  const charts = new Map((await store.versions()).map(({ version, chart }) => [version, chart]));
  for (const [version, chart] of charts) {
    if (named !== undefined && !named.startsWith(version)) continue;
    const quads = cache.get(version) ?? chartToQuads(JSON.parse(chart) as Chart, version);
    cache.set(version, quads);
    yield quads;
  }
}

function canMatch({ predicates, classes }: Vocabulary, { predicate, object }: QuadPattern): boolean {
  if (!predicate) return true;
  if (!predicates.has(predicate.value)) return false;
  return !(object && predicate.value.endsWith('#type')) || classes.has(object.value);
}

function mayBeAbout(subjectForm: RegExp, { subjects }: QuadPattern): boolean {
  return subjects?.some((subject) => subjectForm.test(subject)) ?? true;
}

/** The actor in a pattern such as `?entry vt:actor <actor>`. */
function namedOwner({ predicate, object }: QuadPattern): string | undefined {
  return predicate?.value === vt('actor').value ? object?.value : undefined;
}

async function* paged(pageAfter: (after: string | undefined) => Promise<string[]>): AsyncIterable<string> {
  for (let page = await pageAfter(undefined); ; page = await pageAfter(page.at(-1))) {
    yield* page;
    if (page.length < PAGE_SIZE) return;
  }
}

import type { Quad } from '@rdfjs/types';
import type { QuadPattern, QuadSource } from '@vertep/sparql';
import {
  columnQuads,
  type Entry,
  ENTRY_PAGE_BYTES,
  entryLength,
  journalQuadSource,
  type JournalReader,
  narrowingOf,
  stateQuads,
} from '@vertep/store';
import { readDeadLetters, readLetterHolders } from '../journal/dead-letters.js';
import { recordScanner } from '../journal/record-scans.js';
import type { ShardJournal } from '../journal/shard-journal.js';
import { findStates, type GraphState, readState } from '../state/current-state.js';
import { readPastState } from '../history/past-state.js';
import { type Cut, LATEST } from '../statements/cut.js';
import { statementSource } from '../statements/statement-rows.js';
import { readColumn } from './state-columns.js';

const PAGE_SIZE = 100;

/** All the quads of one shard at a cut: states, entries, dead letters, charts and asserted statements. */
export function shardSource(
  journal: ShardJournal,
  cut: Cut,
  versions: JournalReader['versions'],
): QuadSource {
  const sql = journal.file.scanner;
  const reader: JournalReader = {
    versions,
    // An actor that came after the cut is listed too, and then has no entries to read.
    actors: (query) => findStates(sql, query, false),
    deadLetters: (actor) => readDeadLetters(sql, actor, cut),
    actorsWithDeadLetters: (after, limit) => readLetterHolders(sql, after, limit, cut),
    async read(actor, from, limit) {
      const entries: Entry[] = [];
      let length = 0;
      for await (const { entry } of journal.replay(actor, cut, from, from + limit - 1)) {
        entries.push(entry);
        length += entryLength(entry);
        if (length >= ENTRY_PAGE_BYTES) break;
      }
      return entries;
    },
  };
  const states: QuadSource = { match: (pattern) => matchStates(journal, cut, pattern) };
  return joinSources([
    journalQuadSource(reader, states, recordScanner(sql, journal.names, cut)),
    statementSource(sql, cut),
  ]);
}

/** The quads of several sources. */
export function joinSources(sources: readonly QuadSource[]): QuadSource {
  return {
    async *match(pattern) {
      for (const source of sources) yield* source.match(pattern);
    },
  };
}

async function stateAt(journal: ShardJournal, address: string, cut: Cut): Promise<GraphState | undefined> {
  return cut === LATEST ? readState(journal.file.scanner, address) : readPastState(journal, address, cut);
}

async function* matchStates(journal: ShardJournal, cut: Cut, pattern: QuadPattern): AsyncIterable<Quad[]> {
  const quadsOf = (state: GraphState | undefined): Quad[] =>
    state ? stateQuads(state, state.variables) : [];
  if (pattern.graph) return yield quadsOf(await stateAt(journal, pattern.graph.value, cut));
  const quads =
    cut === LATEST &&
    columnQuads(pattern, (...column) => readColumn(journal.file.scanner, journal.names, ...column));
  if (quads) return yield* quads;
  // The indexes know only the present, but an actor's type never changes.
  const filter = cut === LATEST ? narrowingOf(pattern) : { type: narrowingOf(pattern).type };
  for (let after: string | undefined; ;) {
    const page = await findStates(
      journal.file.scanner,
      { ...filter, after, limit: PAGE_SIZE },
      cut === LATEST,
    );
    if (cut === LATEST) yield page.flatMap(quadsOf);
    else for (const { address } of page) yield quadsOf(await readPastState(journal, address, cut));
    if (page.length < PAGE_SIZE) return;
    after = page[page.length - 1]!.address;
  }
}

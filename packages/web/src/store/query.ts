import type { Quad } from '@rdfjs/types';
import { type QuadPattern, type QueryOptions, type QueryResult, answerQuery } from '@vertep/sparql';
import {
  type ActorSearch,
  type JournalReader,
  journalQuadSource,
  stateQuads,
  warningOfFormat1,
} from '@vertep/store';
import { summaryOf } from './actor-state.js';
import type { Reading } from './schema.js';

const PAGE_SIZE = 500;

type ReadActors = <Result>(use: (tx: Reading) => Promise<Result>) => Promise<Result>;

/** Answers SPARQL over current states, entries, dead letters and charts. */
export function queryStore(
  store: JournalReader & { search: ActorSearch },
  read: ReadActors,
  sparql: string,
  options: QueryOptions | undefined,
): Promise<QueryResult> {
  const quads = journalQuadSource(store, { match: (pattern) => matchStates(read, pattern) });
  return answerQuery(warningOfFormat1(quads, store), sparql, options);
}

async function* matchStates(read: ReadActors, { graph }: QuadPattern): AsyncIterable<Quad[]> {
  if (graph) {
    const row = await read((tx) => tx.objectStore('actors').get(graph.value));
    if (row) yield stateQuads(summaryOf(row), row.variables);
    return;
  }
  for (let after: string | undefined, more = true; more;) {
    const rows = await read((tx) =>
      tx.objectStore('actors').getAll(IDBKeyRange.lowerBound(after ?? '', true), PAGE_SIZE),
    );
    yield rows.flatMap((row) => stateQuads(summaryOf(row), row.variables));
    after = rows.at(-1)?.address;
    more = rows.length === PAGE_SIZE;
  }
}

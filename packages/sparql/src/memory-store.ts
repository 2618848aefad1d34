import { MemoryStore as MemoryJournals, type QueryOptions, type QueryResult } from '@vertep/store';
import { answerQuery } from './answer.js';

/** The memory store of `@vertep/store`, which also answers SPARQL. */
export class MemoryStore extends MemoryJournals {
  override query(sparql: string, options?: QueryOptions): Promise<QueryResult> {
    return answerQuery(this.quads, sparql, options);
  }
}

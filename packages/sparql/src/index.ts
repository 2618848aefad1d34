export { answerQuery, prepareQuery, QueryPool, readAnswer } from './answer.js';
export { evaluateQuery, loadQuery, type QueryJob } from './engine/evaluate.js';
export { HeldQuads } from './held-quads.js';
export { MemoryStore } from './memory-store.js';
export { QueryError } from './query/errors.js';
export type { PreparedQuery } from './query/prepare.js';
export type { QueryLimits } from './threads/pool.js';
export { TimeSlice } from './threads/time-slice.js';
export {
  copyQuad,
  copyTerm,
  matchesPattern,
  quadLine,
  termKey,
  termText,
  tripleText,
  type QuadPattern,
  type QuadSource,
} from '@vertep/rdf';
export type { QueryOptions, QueryResult } from '@vertep/store';

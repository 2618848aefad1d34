export { answerQuery, evaluateQuery, loadQuery, type QueryJob } from './answer.js';
export { readJsonResults } from './engine/json-results.js';
export {
  createEngineStore,
  queryEngineStore,
  readTurtleResults,
  type EngineStore,
} from './engine/oxigraph.js';
export { QueryError } from './errors.js';
export { prepareQuery, type PreparedQuery } from './query/prepare.js';
export type * from './source.js';
export { quadLine, termText, tripleText } from './term-text.js';
export { copyQuad, copyTerm, matchesPattern, termKey } from './terms.js';

import type { Quad } from '@rdfjs/types';
import { messageOf } from '@vertep/core';
import { copyQuad } from '@vertep/rdf';
import type { QueryResult } from '@vertep/store';
import { QueryError } from '../query/errors.js';
import type { PreparedQuery } from '../query/prepare.js';
import { readJsonResults } from './json-results.js';

/** What we use of an Oxigraph store. Oxigraph's own declarations do not compile, so ours must not import them. */
export interface EngineStore {
  load(text: string, options: { format: string; lenient?: boolean }): void;
  update(sparql: string): void;
  query(sparql: string, options: { use_default_graph_as_union: boolean; results_format?: string }): unknown;
  /** The store's memory belongs to WebAssembly. This gives it back at once. */
  free(): void;
}

/** An empty Oxigraph store. The first call loads the engine. */
export async function createEngineStore(): Promise<EngineStore> {
  const engine = await loadEngine();
  // The declarations leave `free` out.
  return new engine.Store() as InstanceType<typeof engine.Store> & Pick<EngineStore, 'free'>;
}

/** Answers a query on all that a store holds. */
export function queryEngineStore(
  store: EngineStore,
  { sparql, form, hasDataset }: PreparedQuery,
): QueryResult {
  const options = { use_default_graph_as_union: !hasDataset };
  try {
    if (form === 'construct') {
      return { form, variables: [], rows: [], quads: (store.query(sparql, options) as Quad[]).map(copyQuad) };
    }
    // As text, the solutions cross out of WebAssembly once rather than term by term.
    return readJsonResults(store.query(sparql, { ...options, results_format: 'json' }) as string);
  } catch (cause) {
    throw new QueryError('query-failed', `Oxigraph could not answer the query: ${messageOf(cause)}`, {
      cause,
    });
  }
}

/** Reads the answer to a CONSTRUCT or a DESCRIBE from Turtle. */
export async function readTurtleResults(turtle: string): Promise<Quad[]> {
  const { parse } = await loadEngine();
  return parse(turtle, { format: 'text/turtle', lenient: true }).map(copyQuad);
}

async function loadEngine(): Promise<typeof import('oxigraph')> {
  const engine = await import('oxigraph');
  // The browser build exports a function that fetches its WebAssembly. The Node build needs none.
  const { default: initialise } = engine as { default?: unknown };
  if (typeof initialise === 'function') await initialise();
  return engine;
}

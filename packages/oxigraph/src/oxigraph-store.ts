import { checkOptions, messageOf } from '@vertep/core';
import {
  createEngineStore,
  prepareQuery,
  queryEngineStore,
  type EngineStore,
  type QueryOptions,
  type QueryResult,
} from '@vertep/sparql';
import { StorageError } from '@vertep/store';
import { UpdatedStore } from './updated-store.js';

/** Settings of an `OxigraphStore`. */
export interface OxigraphStoreOptions {
  /** Set to false to hold triple terms as a store with only RDF 1.1 would. */
  rdf12?: boolean | undefined;
}

const BATCH_QUADS = 10_000;

/** A graph store in this process's memory, with every quad indexed. The engine loads on first use. */
export class OxigraphStore extends UpdatedStore implements AsyncDisposable {
  #engine: Promise<EngineStore> | undefined;
  #isClosed = false;

  constructor(options: OxigraphStoreOptions = {}) {
    checkOptions('OxigraphStore', options, ['rdf12']);
    super({ rdf12: options.rdf12 ?? true, batchQuads: BATCH_QUADS });
  }

  /** The quads are already loaded, so `maxQuads` does not apply. */
  async query(sparql: string, options?: QueryOptions): Promise<QueryResult> {
    const query = await prepareQuery(sparql, options);
    return queryEngineStore(await this.#open(), query);
  }

  /** Drops the quads, and gives their memory back to the engine. */
  async close(): Promise<void> {
    const engine = this.#engine;
    this.#isClosed = true;
    this.#engine = undefined;
    (await engine)?.free();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  protected async update(requests: readonly string[]): Promise<void> {
    const engine = await this.#open();
    try {
      for (const request of requests) engine.update(request);
    } catch (cause) {
      throw new StorageError(`Oxigraph refused an update: ${messageOf(cause)}`, { cause });
    }
  }

  #open(): Promise<EngineStore> {
    if (this.#isClosed) throw new StorageError('This OxigraphStore is closed. Make a new one.');
    return (this.#engine ??= createEngineStore());
  }
}

import { checkOptions, messageOf, option } from '@vertep/core';
import { HeldQuads, type QueryOptions, type QueryResult } from '@vertep/sparql';
import { StorageError } from '@vertep/store';
import { UpdatedStore } from './updated-store.js';

/** Settings of an `OxigraphStore`. */
export interface OxigraphStoreOptions {
  /** Set to false to hold triple terms as a store with only RDF 1.1 would. */
  rdf12?: boolean | undefined;
}

const BATCH_QUADS = 2000;

/** A graph store in this process's memory, with every quad indexed. Its thread starts on first use. */
export class OxigraphStore extends UpdatedStore implements AsyncDisposable {
  readonly #quads = new HeldQuads();
  #isClosed = false;

  constructor(options: OxigraphStoreOptions = {}) {
    checkOptions('OxigraphStore', options, { rdf12: option.flag });
    super({ rdf12: options.rdf12 ?? true, batchQuads: BATCH_QUADS });
  }

  /** The quads are already loaded, so `maxQuads` does not apply. */
  async query(sparql: string, options?: QueryOptions): Promise<QueryResult> {
    return this.#open().query(sparql, options);
  }

  /** Waits for the calls in flight, then drops the quads and gives their memory back. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#quads.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  protected async update(requests: readonly string[]): Promise<void> {
    const quads = this.#open();
    try {
      await quads.update(requests);
    } catch (cause) {
      throw new StorageError(`Oxigraph refused an update: ${messageOf(cause)}`, { cause });
    }
  }

  #open(): HeldQuads {
    if (this.#isClosed) throw new StorageError('This OxigraphStore is closed. Make a new one.');
    return this.#quads;
  }
}

import { LimitError, VertepError } from '@vertep/core';
import * as Y from 'yjs';
import type { Replica } from './replica.js';
import type { DocumentBinding } from './shared-document.js';

/** Edits made during a commit share the next, up to these bounds. The time to merge them is quadratic in their count. */
const BATCH_EDITS = 64;
const BATCH_BYTES = 1 << 20;
/** With more unsaved edits than this, it is cheaper to compare the whole documents. */
const QUEUE_EDITS = 10_000;
const QUEUE_BYTES = 16 << 20;

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 30_000;

/** Stores the edits of a `Y.Doc` in a replica, and applies the replica's to it. */
export class Binding implements DocumentBinding {
  readonly #replica: Replica;
  readonly #doc: Y.Doc;
  readonly #onError: (error: unknown) => void;
  #unsaved: Uint8Array[] = [];
  #unsavedBytes = 0;
  /** Set while either side may lack something that neither `#unsaved` nor the watch will bring it. */
  #mustCompare = true;
  /** The last save, and the one that waits for it, if any. */
  #saving: Promise<unknown> = Promise.resolve();
  #nextSave: Promise<void> | undefined;
  #watch: { unsubscribe(): void } | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #retryMs = FIRST_RETRY_MS;
  #isClosed = false;
  /** Once set, nothing is saved: a comparison would store the erased content again. */
  #erasure: unknown;

  private constructor(replica: Replica, doc: Y.Doc, onError: (error: unknown) => void) {
    this.#replica = replica;
    this.#doc = doc;
    this.#onError = onError;
    doc.on('update', this.#edited);
    doc.on('destroy', this.#destroyed);
  }

  /** Resolves once each side has all that the other had. */
  static async open(replica: Replica, doc: Y.Doc, onError: (error: unknown) => void): Promise<Binding> {
    const binding = new Binding(replica, doc, onError);
    await binding.saved().catch((error: unknown) => {
      binding.#end();
      throw error;
    });
    return binding;
  }

  saved(): Promise<void> {
    if (this.#nextSave) return this.#nextSave;
    this.#nextSave = this.#saving.then(() => {
      this.#nextSave = undefined;
      return this.#save();
    });
    this.#saving = this.#nextSave.catch((error: unknown) => this.#failed(error));
    return this.#nextSave;
  }

  close(): Promise<void> {
    this.#end();
    return this.saved();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  readonly #edited = (update: Uint8Array, origin: unknown): void => {
    if (origin === this) return;
    this.#unsavedBytes += update.length;
    if (this.#unsaved.push(update) > QUEUE_EDITS || this.#unsavedBytes > QUEUE_BYTES) {
      this.#takeUnsaved();
      this.#mustCompare = true;
    }
    if (!this.#retry) this.#saveInBackground();
  };

  readonly #destroyed = (): void => void this.close().catch(this.#onError);

  #saveInBackground(): void {
    if (!this.#nextSave) this.saved().catch(this.#onError);
  }

  async #save(): Promise<void> {
    if (this.#erasure) throw this.#erasure;
    clearTimeout(this.#retry);
    this.#retry = undefined;
    if (!this.#mustCompare) await this.#sendUnsaved();
    if (this.#mustCompare) await this.#compare();
    this.#retryMs = FIRST_RETRY_MS;
  }

  async #sendUnsaved(): Promise<void> {
    try {
      for (const batch of batchesOf(this.#takeUnsaved())) await this.#replica.send('edit', batch);
    } catch (error) {
      if (!hasCode(error, 'refused')) throw error;
      // A replica that was rewound or restored lacks what these edits build on.
      this.#mustCompare = true;
    }
  }

  /** Gives each side what it lacks, and follows the replica from there. */
  async #compare(): Promise<void> {
    this.#watch?.unsubscribe();
    const stored = new Y.Doc();
    const position = await this.#replica.mergeInto(stored, undefined);
    this.#mustCompare = false;
    this.#takeUnsaved();
    const lacking = Y.encodeStateAsUpdate(this.#doc, Y.encodeStateVector(stored));
    const isAhead = !Y.snapshotContainsUpdate(Y.snapshot(stored), lacking);
    if (!this.#isClosed) {
      this.#apply(Y.encodeStateAsUpdate(stored, Y.encodeStateVector(this.#doc)));
      this.#watch = this.#replica.follow(position, {
        next: (update) => this.#apply(update),
        error: (error) => this.#lostTrack(error),
      });
    }
    if (isAhead) await this.#replica.send('edit', lacking);
  }

  /** The document's observers run inside this call, and one that throws must not end the watch. */
  #apply(update: Uint8Array): void {
    try {
      Y.applyUpdate(this.#doc, update, this);
    } catch (error) {
      this.#onError(error);
    }
  }

  #lostTrack(error: unknown): void {
    if (hasCode(error, 'erased')) {
      this.#erasure = error;
      this.#end();
    }
    this.#failed(error);
    // If retention has overtaken the watch, the next comparison makes up for it.
    if (!hasCode(error, 'compacted')) this.#onError(error);
  }

  #failed(error: unknown): void {
    this.#mustCompare = true;
    if (this.#isClosed || this.#retry || isFinal(error)) return;
    this.#retry = setTimeout(() => this.#saveInBackground(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }

  #takeUnsaved(): Uint8Array[] {
    this.#unsavedBytes = 0;
    return this.#unsaved.splice(0);
  }

  #end(): void {
    this.#isClosed = true;
    this.#doc.off('update', this.#edited);
    this.#doc.off('destroy', this.#destroyed);
    this.#watch?.unsubscribe();
    clearTimeout(this.#retry);
  }
}

/** Whether waiting cannot help. The next edit tries again all the same. */
function isFinal(error: unknown): boolean {
  if (error instanceof LimitError) return error.limit === 'payloadBytes';
  return hasCode(error, 'closed', 'simulated-crash', 'refused', 'erased');
}

function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof VertepError && codes.includes(error.code);
}

function* batchesOf(edits: Uint8Array[]): Generator<Uint8Array> {
  let batch: Uint8Array[] = [];
  let bytes = 0;
  for (const edit of edits) {
    if (batch.length === BATCH_EDITS || (batch.length > 0 && bytes + edit.length > BATCH_BYTES)) {
      yield Y.mergeUpdates(batch);
      [batch, bytes] = [[], 0];
    }
    batch.push(edit);
    bytes += edit.length;
  }
  if (batch.length > 0) yield Y.mergeUpdates(batch);
}

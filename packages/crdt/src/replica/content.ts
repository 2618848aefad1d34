import { VertepError, fromBase64, messageOf, toBase64 } from '@vertep/core';
import * as Y from 'yjs';
import type { Turn } from './turn.js';

/** The most that edits may grow a document to, as base64: 12 MiB of Yjs's encoding. One turn must be able to send it. */
const DOCUMENT_LENGTH = 16 << 20;
/** A log is not folded for less than this. */
const SHORTEST_TAIL = 16 << 10;

/** What an update did to a document. */
export interface Merged {
  /** The part of it that was new. */
  update: string;
  /** The top-level shared types that it changed. */
  names: string[];
  /** Whether Yjs made edits of its own in return, as it does to tidy formatting. Its sender lacks those. */
  isAmended: boolean;
}

/** The document of each log that is in memory. It goes when the actor does. */
const contents = new WeakMap<string[], Content>();

/** Applies a log to a document, in one transaction. */
export function mergeLog(doc: Y.Doc, log: readonly string[], origin?: unknown): void {
  Y.transact(doc, () => log.forEach((update) => Y.applyUpdate(doc, fromBase64(update))), origin, false);
}

/** The document that a replica's log adds up to, kept so that a turn need not build it. */
export class Content {
  readonly doc: Y.Doc = new Y.Doc();
  /** The log that `doc` matches. After a turn that had no effect, it differs from the actor's. */
  #count: number;
  #last: string | undefined;
  #tailLength = 0;

  private constructor(log: string[]) {
    mergeLog(this.doc, log);
    this.#count = log.length;
    this.#last = log.at(-1);
    for (const update of log.slice(1)) this.#tailLength += update.length;
  }

  static of({ data: { log } }: Turn): Content {
    const known = contents.get(log);
    if (known && known.#count === log.length && known.#last === log.at(-1)) return known;
    const content = new Content(log);
    contents.set(log, content);
    return content;
  }

  /** Whether an update builds on an edit that neither it nor the document has. */
  hasGapBefore(update: Uint8Array): boolean {
    const { structs, ds } = Y.decodeUpdate(update);
    const ends = new Map<number, number>();
    const endOf = (client: number): number => ends.get(client) ?? Y.getState(this.doc.store, client);
    for (const struct of structs) {
      const { client, clock } = struct.id;
      if (struct instanceof Y.Skip) continue;
      if (clock > endOf(client)) return true;
      ends.set(client, Math.max(endOf(client), clock + struct.length));
    }
    const isMissing = (id: unknown): boolean => id instanceof Y.ID && id.clock >= endOf(id.client);
    return (
      structs.some(
        (item) => item instanceof Y.Item && [item.origin, item.rightOrigin, item.parent].some(isMissing),
      ) ||
      Array.from(ds.clients).some(([client, ranges]) =>
        ranges.some(({ clock, len }) => clock + len > endOf(client)),
      )
    );
  }

  /**
   * Merges an update that has no gap before it, and records what was new, if anything. A peer's update is merged
   * whatever the size of the result, since the replicas could not converge otherwise.
   */
  merge(turn: Turn, update: Uint8Array, source: 'edit' | 'peer'): Merged | undefined {
    const { log } = turn.data;
    // If this turn throws, the next builds the document again.
    contents.delete(log);
    const merged = this.#apply(update);
    if (merged) {
      const mayGrow = source === 'peer' || Y.decodeUpdate(update).structs.length === 0;
      this.#store(turn, merged.update, mayGrow);
    }
    contents.set(log, this);
    return merged;
  }

  #apply(update: Uint8Array): Merged | undefined {
    const { doc } = this;
    const updates: Uint8Array[] = [];
    const names = new Set<string>();
    const note = (made: Uint8Array, _origin: unknown, _doc: Y.Doc, { changed }: Y.Transaction): void => {
      updates.push(made);
      for (let type of changed.keys()) {
        while (type.parent) type = type.parent;
        names.add(Y.findRootTypeKey(type));
      }
    };
    doc.on('update', note);
    try {
      Y.applyUpdate(doc, update);
      // Yjs would keep such parts for later, when they could make a good update fail.
      if (doc.store.pendingStructs || doc.store.pendingDs) throw new Error('its parts build on each other');
    } catch (cause) {
      throw new VertepError('invalid-update', `Yjs cannot apply the update: ${messageOf(cause)}`, { cause });
    } finally {
      doc.off('update', note);
    }
    if (updates.length === 0) return undefined;
    return { update: toBase64(Y.mergeUpdates(updates)), names: [...names], isAmended: updates.length > 1 };
  }

  /**
   * Appends to the log, or folds it into one update once its tail outweighs its first item. Folding drops what was
   * deleted, and costs no more than the updates since the last one did.
   */
  #store(turn: Turn, update: string, mayGrow: boolean): void {
    const { log } = turn.data;
    const firstLength = log[0]?.length ?? 0;
    turn.record(['=', { update }, 'latest']);
    this.#tailLength += update.length;
    const mayBeFull = !mayGrow && firstLength + this.#tailLength > DOCUMENT_LENGTH;
    if (log.length > 0 && !mayBeFull && this.#tailLength <= Math.max(firstLength, SHORTEST_TAIL)) {
      turn.record(['~', [log.length, 0, [update]], 'log']);
      [this.#count, this.#last] = [log.length + 1, update];
      return;
    }
    const whole = toBase64(Y.encodeStateAsUpdate(this.doc));
    if (!mayGrow && whole.length > DOCUMENT_LENGTH)
      throw new VertepError('document-full', 'The update would make the document larger than 12 MiB.');
    turn.record(['~', [0, log.length, [whole]], 'log']);
    [this.#count, this.#last, this.#tailLength] = [1, whole, 0];
  }
}

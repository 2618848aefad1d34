import { VertepError, fromBase64, invalidArgument } from '@vertep/core';
import type { Node } from '@vertep/runtime';
import * as Y from 'yjs';
import { mergeLog } from '../replica/content.js';
import type { ReplicaData } from '../replica/turn.js';

/** A replica's actor, as a program reaches it. */
export class Replica {
  readonly #node: Node;
  readonly #address: string;

  constructor(node: Node, address: string) {
    this.#node = node;
    this.#address = address;
  }

  /** Gives the position of the event's entry, and rejects if the actor refuses it. */
  async send(name: string, data: unknown): Promise<number | undefined> {
    const { outcome, position, errors } = await this.#node.send(this.#address, { name, data });
    if (outcome !== 'dead-letter') return position;
    const reason = errors?.[0]?.message ?? 'Its dead letters say why.';
    throw new VertepError('refused', `${this.#address} refused the event ${name}: ${reason}`);
  }

  /** Merges its content into a document, in a transaction of this origin. Gives the position that it read. */
  async mergeInto(doc: Y.Doc, origin: unknown, at?: number): Promise<number> {
    const { data, position } = await (at === undefined
      ? this.#node.state(this.#address)
      : this.#node.stateAt(this.#address, at));
    mergeLog(doc, (data as Partial<ReplicaData>).log ?? [], origin);
    return position;
  }

  /** Gives each update that it stores after a position. It ends with an error if retention or erasure removes one first. */
  follow(
    position: number,
    observer: { next(update: Uint8Array): void; error(error: unknown): void },
  ): { unsubscribe(): void } {
    let previous: string | undefined;
    return this.#node.watch(this.#address, { from: position + 1, select: ['latest'] }).subscribe({
      next: ({ data, status }) => {
        if (status === 'erased')
          return observer.error(new VertepError('erased', `${this.#address} was erased.`));
        const update = (data as Partial<ReplicaData>).latest?.update;
        if (update !== undefined && update !== previous) observer.next(fromBase64((previous = update)));
      },
      error: (error) => observer.error(error),
    });
  }
}

/** Refuses anything but a document of the Yjs that this package loaded. */
export function asDoc(call: string, doc: unknown): Y.Doc {
  if (doc instanceof Y.Doc) return doc;
  throw invalidArgument(`${call} takes a Y.Doc. If this is one, the program has loaded two copies of yjs.`);
}

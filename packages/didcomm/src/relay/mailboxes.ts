import type { Logger } from '@vertep/runtime';
import type { FencingToken, JobWrite, Storage } from '@vertep/store';
import { Refusal } from '../common/refusal.js';
import { Rows, digestOf } from '../common/rows.js';

const WRITES_PER_COMMIT = 2000;
const BYTES_PER_COMMIT = 8 * 1024 * 1024;

/** What is known of a message without reading it. */
export interface Held {
  id: string;
  /** Digests of the name of the client that it waits for, and of the DID that it was sent to. */
  client: string;
  to: string;
  bytes: number;
  arrivedAtMs: number;
  expiresAtMs: number;
}

/** One client's messages. `count` and `bytes` include those that are being committed. */
interface Mailbox {
  messages: Map<string, Held>;
  count: number;
  bytes: number;
}

interface Change {
  writes: JobWrite[];
  bytes: number;
  settle(error?: unknown): void;
}

interface Ports {
  storage: Storage;
  fencing: FencingToken;
  quota: { maxMessages: number; maxBytes: number };
  logger: Logger;
}

/** The messages that wait, in the order of their arrival. Their envelopes are in the store, and only an index is here. */
export class Mailboxes {
  readonly #ports: Ports;
  readonly #rows: Rows<Omit<Held, 'id'>>;
  readonly #mailboxes = new Map<string, Mailbox>();
  readonly #changes: Change[] = [];
  /** The ids in commits that failed. The store may have them, and nobody needs them, so the next commit removes them. */
  readonly #strays = new Set<string>();
  #committing: Promise<void> | undefined;
  #nextExpiryMs = Infinity;

  static async open(ports: Ports): Promise<Mailboxes> {
    const mailboxes = new Mailboxes(ports);
    // After this write the store refuses those of an earlier relay, so the list misses nothing.
    await mailboxes.#rows.commit([], ports.fencing);
    for (const { id, value } of await mailboxes.#rows.list({ withBodies: true })) {
      mailboxes.#count({ id, ...value }, 1);
      mailboxes.#index({ id, ...value });
    }
    return mailboxes;
  }

  private constructor(ports: Ports) {
    this.#ports = ports;
    this.#rows = new Rows(ports.storage, 'urn:vertep:relay:mail');
  }

  /** A client's messages, oldest first. With `to`, only those that were sent to that DID. */
  *waiting(client: string, to?: string): Iterable<Held> {
    const wanted = to === undefined ? undefined : digestOf(to);
    for (const held of this.#mailbox(digestOf(client)).messages.values())
      if (wanted === undefined || held.to === wanted) yield held;
  }

  /** How much `waiting` gives, and the first of it. */
  summary(client: string, to?: string): { count: number; bytes: number; oldest: Held | undefined } {
    const { messages, bytes } = this.#mailbox(digestOf(client));
    if (to === undefined) return { count: messages.size, bytes, oldest: messages.values().next().value };
    const some = [...this.waiting(client, to)];
    return { count: some.length, bytes: some.reduce((sum, held) => sum + held.bytes, 0), oldest: some[0] };
  }

  /** Undefined if it has just been removed. */
  envelopeOf({ id }: Held): Promise<string | undefined> {
    return this.#rows.body(id);
  }

  /** Resolves once the envelope is durable. One that is held already is not held twice. @throws Refusal */
  async put(client: string, to: string, envelope: string, expiresAtMs: number): Promise<void> {
    const { maxMessages, maxBytes } = this.#ports.quota;
    const id = digestOf(`${client} ${envelope}`);
    const bytes = Buffer.byteLength(envelope);
    const value = { client: digestOf(client), to: digestOf(to), bytes, arrivedAtMs: Date.now(), expiresAtMs };
    const held = { id, ...value };
    const mailbox = this.#mailbox(held.client);
    if (mailbox.messages.has(id)) return;
    if (bytes > maxBytes)
      throw new Refusal('oversized', `The relay holds ${maxBytes} bytes for a recipient.`);
    if (mailbox.count >= maxMessages || mailbox.bytes + bytes > maxBytes)
      throw new Refusal('quota-exceeded', "The recipient's mailbox is full. Send again later.");
    this.#count(held, 1);
    await this.#change([this.#rows.put({ id, value }, envelope)], bytes, (hasFailed) => {
      if (hasFailed || mailbox.messages.has(id)) this.#count(held, -1);
      else this.#index(held);
      if (hasFailed && !mailbox.messages.has(id)) this.#strays.add(id);
    });
  }

  /** Removes those of these messages that wait for this client. */
  remove(client: string, ids: readonly string[]): Promise<void> {
    const { messages } = this.#mailbox(digestOf(client));
    return this.#remove(ids.flatMap((id) => messages.get(id) ?? []));
  }

  /** Removes the messages whose time is up, and logs which of these clients they were for. */
  async expire(clients: readonly string[]): Promise<void> {
    const nowMs = Date.now();
    if (this.#strays.size > 0) await this.#change([], 0, () => {});
    if (nowMs < this.#nextExpiryMs) return;
    const expired: Held[] = [];
    this.#nextExpiryMs = Infinity;
    const names = new Map(clients.map((client) => [digestOf(client), client]));
    for (const [key, { messages }] of this.#mailboxes) {
      const before = expired.length;
      for (const held of messages.values()) {
        if (held.expiresAtMs <= nowMs) expired.push(held);
        else this.#nextExpiryMs = Math.min(this.#nextExpiryMs, held.expiresAtMs);
      }
      if (expired.length === before) continue;
      const client = names.get(key) ?? 'a former client';
      this.#ports.logger.error(
        `Messages for ${client} expired before they were picked up: ${expired.length - before}.`,
      );
    }
    await this.#remove(expired);
  }

  /** Resolves once no commit is under way. */
  async settled(): Promise<void> {
    await this.#committing;
  }

  async #remove(all: Held[]): Promise<void> {
    const changes: Promise<void>[] = [];
    while (all.length > 0) {
      const some = all.splice(0, WRITES_PER_COMMIT);
      const ended = (hasFailed: boolean): void => {
        for (const held of some) {
          if (this.#mailbox(held.client).messages.delete(held.id)) this.#count(held, -1);
          if (hasFailed) this.#strays.add(held.id);
        }
      };
      changes.push(
        this.#change(
          some.map(({ id }) => this.#rows.remove(id)),
          0,
          ended,
        ),
      );
    }
    await Promise.all(changes);
  }

  /** @param ended Called before any later change ends, so that the index changes in the order that the store does. */
  #change(writes: JobWrite[], bytes: number, ended: (hasFailed: boolean) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      const settle = (error?: unknown): void => {
        ended(error !== undefined);
        if (error === undefined) resolve();
        else reject(error);
      };
      this.#changes.push({ writes, bytes, settle });
      this.#committing ??= this.#commitAll();
    });
  }

  /** Whatever arrives during one commit goes into the next. */
  async #commitAll(): Promise<void> {
    while (this.#changes.length > 0) {
      const writes = Array.from(this.#strays, (id) => this.#rows.remove(id));
      const batch: Change[] = [];
      let bytes = 0;
      do {
        const change = this.#changes.shift()!;
        batch.push(change);
        writes.push(...change.writes);
        bytes += change.bytes;
      } while (this.#changes.length > 0 && writes.length < WRITES_PER_COMMIT && bytes < BYTES_PER_COMMIT);
      const error = await this.#rows.commit(writes, this.#ports.fencing).catch((thrown: unknown) => thrown);
      if (error === undefined) this.#strays.clear();
      for (const change of batch) change.settle(error);
    }
    this.#committing = undefined;
  }

  #index(held: Held): void {
    this.#mailbox(held.client).messages.set(held.id, held);
    this.#nextExpiryMs = Math.min(this.#nextExpiryMs, held.expiresAtMs);
  }

  #count({ client, bytes }: Held, sign: 1 | -1): void {
    const mailbox = this.#mailbox(client);
    mailbox.count += sign;
    mailbox.bytes += sign * bytes;
  }

  #mailbox(key: string): Mailbox {
    const mailbox = this.#mailboxes.get(key) ?? { messages: new Map(), count: 0, bytes: 0 };
    this.#mailboxes.set(key, mailbox);
    return mailbox;
  }
}

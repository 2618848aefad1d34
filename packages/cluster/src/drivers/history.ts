import { messageOf } from '@vertep/core';
import type { Logger } from '@vertep/runtime';
import { type ClusterEvent, KEPT_CLUSTER_EVENTS, type Storage } from '@vertep/store';
import { Chronicle } from '../machines/chronicle.js';
import type { TableMember, TableReader } from '../machines/lease-table.js';

/** Writes to the store who joined, left or failed, and which shards moved. No lease waits for it. */
export class History {
  readonly #storage: Storage;
  readonly #logger: Logger;
  readonly #chronicle: Chronicle;
  #unwritten: ClusterEvent[] = [];
  #writing: Promise<void> | undefined;
  #isFailing = false;

  constructor(selfId: string, storage: Storage, logger: Logger) {
    this.#storage = storage;
    this.#logger = logger;
    this.#chronicle = new Chronicle(selfId);
  }

  /** The table has been read again. What could not be written before is tried again too. */
  observe(table: TableReader, isAfterOutage: boolean): void {
    this.#add(this.#chronicle.observe(table, isAfterOutage));
  }

  evicting(member: TableMember): void {
    this.#add(this.#chronicle.evicting(member));
  }

  /** Resolves when the write in flight has ended, well or badly. */
  async written(): Promise<void> {
    await this.#writing;
  }

  #add(events: readonly ClusterEvent[]): void {
    if (!this.#storage.triage) return;
    this.#unwritten.push(...events.slice(0, KEPT_CLUSTER_EVENTS - this.#unwritten.length));
    if (this.#unwritten.length > 0) this.#writing ??= this.#write();
  }

  async #write(): Promise<void> {
    try {
      const triage = await this.#storage.triage!();
      while (this.#unwritten.length > 0) {
        const events = [...this.#unwritten];
        await triage.addClusterEvents(events);
        this.#unwritten = this.#unwritten.slice(events.length);
      }
      this.#isFailing = false;
    } catch (error) {
      if (!this.#isFailing)
        this.#logger.warn(
          `The cluster's history could not be written, and will be tried again: ${messageOf(error)}`,
        );
      this.#isFailing = true;
    }
    this.#writing = undefined;
  }
}

import type { FeedStore, FeedTransaction, StoredSubscription } from '@vertep/store';
import type { Shell } from '../../shell/shell.js';
import { type Failure, type Note, noteOf } from './note.js';

/** How long a node may run a subscription without renewing its lease. */
export const LEASE_MS = 6000;

interface Ports {
  store: Pick<FeedStore, 'list' | 'save'>;
  shell: Pick<Shell, 'now'>;
  nodeId: string;
  newId: () => string;
}

/** What a write changes. */
interface Step {
  cursor?: string;
  failure?: Failure | undefined;
  releases?: boolean;
  /** A handler's transaction, which commits with the write or not at all. */
  within?: FeedTransaction | undefined;
}

/**
 * One node's lease on a subscription. Every write replaces the stored row only if nobody else has changed it, so
 * whatever clocks say, a node that has been replaced cannot move the cursor.
 */
export class SubscriptionLease {
  readonly #ports: Ports;
  #row: StoredSubscription;
  #note: Note;
  /** False after a write whose outcome is unknown. */
  #isRowKnown = true;
  #isLost = false;
  #lastWrite: Promise<unknown> = Promise.resolve();

  private constructor(ports: Ports, row: StoredSubscription) {
    this.#ports = ports;
    this.#row = row;
    this.#note = noteOf(row);
  }

  /** Takes a subscription as it was last read. Gives undefined if it has changed since. */
  static async take(ports: Ports, row: StoredSubscription): Promise<SubscriptionLease | undefined> {
    const lease = new SubscriptionLease(ports, row);
    return (await lease.renew()) ? lease : undefined;
  }

  get cursor(): string {
    return this.#row.cursor;
  }

  get failure(): Failure | undefined {
    return this.#note.failure;
  }

  /** Whether the stored row has turned out to be another node's, or at another cursor. */
  get isLost(): boolean {
    return this.#isLost;
  }

  /** How much of the lease is left. */
  get leftMs(): number {
    return this.#isLost ? 0 : (this.#note.lease?.untilMs ?? 0) - this.#ports.shell.now();
  }

  renew(): Promise<boolean> {
    return this.#write({});
  }

  advance(cursor: string, within: FeedTransaction | undefined): Promise<boolean> {
    return this.#write({ cursor, failure: undefined, within });
  }

  noteFailure(failure: Failure): Promise<boolean> {
    return this.#write({ failure });
  }

  release(): Promise<boolean> {
    return this.#write({ releases: true });
  }

  /** Writes go one at a time, since each needs the revision of the one before. */
  #write(step: Step): Promise<boolean> {
    const write = this.#lastWrite.then(() => this.#swap(step));
    this.#lastWrite = Promise.allSettled([write]);
    return write;
  }

  async #swap(step: Step): Promise<boolean> {
    const { store, shell, nodeId, newId } = this.#ports;
    if (!this.#isRowKnown && !this.#isLost) await this.#readAgain();
    if (this.#isLost) return false;
    const { name, revision } = this.#row;
    const note: Note = {
      lease: step.releases ? undefined : { node: nodeId, untilMs: shell.now() + LEASE_MS },
      failure: 'failure' in step ? step.failure : this.#note.failure,
    };
    const next = { cursor: step.cursor ?? this.cursor, revision: newId(), note: JSON.stringify(note) };
    this.#isRowKnown = false;
    const isSaved = await (step.within?.commit(name, revision, next) ?? store.save(name, revision, next));
    this.#isRowKnown = true;
    this.#isLost = !isSaved || step.releases === true;
    if (isSaved) [this.#row, this.#note] = [{ ...this.#row, ...next }, note];
    return isSaved;
  }

  async #readAgain(): Promise<void> {
    const [row] = await this.#ports.store.list(this.#row.name);
    this.#isLost = !row || row.cursor !== this.cursor || noteOf(row).lease?.node !== this.#ports.nodeId;
    this.#row = row ?? this.#row;
    this.#isRowKnown = true;
  }
}

import { messageOf } from '@vertep/core';
import type { PlacementHost } from '@vertep/runtime';
import type { Lease, LeaseStore } from '@vertep/store';
import type { Identity } from '../membership/membership.js';
import { termMs, type ClusterTimings } from '../options.js';
import { LeaseTable, type Card } from './lease-table.js';
import { plan } from './plan.js';

/** How ownership reaches the other parts of a member. */
export interface OwnershipEvents {
  isGone: (id: string) => boolean;
  /** The table has been read again. `moved` says whether any lease had changed. */
  viewed(moved: boolean): void;
  /** This node has changed the store's tables. */
  announce(): void;
  evicted(id: string): Promise<void>;
  /** Further work for each round in which this node may act. Gives whether it changed the tables. */
  review(): Promise<boolean>;
}

/** Keeps this node's term running, its copy of the tables fresh, and its share of the shards in hand. */
export class Ownership {
  readonly table: LeaseTable;
  readonly #host: PlacementHost;
  readonly #leases: LeaseStore;
  readonly #self: Identity;
  readonly #timings: ClusterTimings;
  readonly #events: OwnershipEvents;
  /** Scopes that the table still shows as this node's, but that it is giving up. */
  readonly #releasing = new Set<string>();
  /** On the local clock: when the last renewal that succeeded began, and the last that a view has followed. */
  #renewedAtMs = -Infinity;
  #confirmedAtMs = -Infinity;
  /** Whether the node may run actors. It holds until a heartbeat finds that the term has run out. */
  #isServing = false;
  #patientRenewals = 0;
  #renewal: Promise<void> | undefined;
  #round: Promise<void> = Promise.resolve();
  #nextRound: Promise<void> | undefined;
  #cancelAlarm: (() => void) | undefined;
  #status: 'joining' | 'member' | 'resigned' | 'stopped' = 'joining';
  #isFailing = false;

  constructor(
    host: PlacementHost,
    leases: LeaseStore,
    self: Identity,
    settings: { shardCount: number; timings: ClusterTimings },
    events: OwnershipEvents,
  ) {
    this.table = new LeaseTable(settings.shardCount);
    this.#host = host;
    this.#leases = leases;
    this.#self = self;
    this.#timings = settings.timings;
    this.#events = events;
  }

  /** Whether this node runs the actors under a lease. If it is wrong, the fence refuses their writes. */
  holds(lease: Lease | undefined): boolean {
    return this.#isServing && lease?.holder === this.#self.id && !this.#releasing.has(lease.scope);
  }

  /** Writes this node's row in the member table with no term, so that a seed can look it up. @throws StorageError */
  signIn(): Promise<void> {
    return this.#leases.renew(this.#row(), 0);
  }

  /** Whether the member table has a row for a node, as of now. @throws StorageError */
  async isListed(memberId: string): Promise<boolean> {
    const { members } = await this.#leases.view(this.table.revision);
    return members.some(({ id }) => id === memberId);
  }

  /** Enters the member table and takes what is free. @throws StorageError */
  async start(): Promise<void> {
    await this.#renew(termMs(this.#timings));
    if (this.#status === 'joining') this.#status = 'member';
    await this.refresh();
    // Even if nothing was free, the others now have shards to hand over.
    this.#events.announce();
  }

  /** One heartbeat interval has passed. */
  tick(): void {
    if (this.#status !== 'member') return void this.refresh();
    if (this.#isServing && !this.#isWithinTerm(this.#confirmedAtMs)) {
      this.#host.logger.warn(
        'The leases of this node have run out. It runs no actor until it has renewed them.',
      );
      this.#isServing = false;
      void this.#host.release();
    }
    this.#renewal ??= this.#renew(termMs(this.#timings))
      .then(
        () => void this.refresh(),
        (error: unknown) => this.#failed(error),
      )
      .finally(() => (this.#renewal = undefined));
  }

  /** Reads the tables and acts on them. Calls share a round. A failure is logged, and the next round tries again. */
  refresh(): Promise<void> {
    return (this.#nextRound ??= this.#round.then(() => {
      this.#nextRound = undefined;
      return (this.#round = this.#reconcile().catch((error: unknown) => this.#failed(error)));
    }));
  }

  /** Stops running the actors under these leases, lets their commits settle, and frees the leases. For use in a round. */
  async giveUp(scopes: readonly string[]): Promise<void> {
    for (const scope of scopes) this.#releasing.add(scope);
    await this.#host.release();
    await this.#leases.release(this.#self.id, scopes);
  }

  /** Stops running actors, and ends this node's term, which frees all its leases at once. */
  async resign(): Promise<void> {
    const wasMember = this.#status === 'member';
    this.#status = 'resigned';
    if (!wasMember) return;
    this.#isServing = false;
    await Promise.all([this.#host.release(), this.#renewal]);
    await this.#renew(0);
    this.#events.announce();
  }

  /** No more rounds begin. */
  stop(): void {
    this.#status = 'stopped';
    this.#isServing = false;
    this.#cancelAlarm?.();
  }

  #row(): { id: string; card: string } {
    const { id, name, address } = this.#self;
    const card: Card = { name, address, abilities: this.#host.abilities() };
    return { id, card: JSON.stringify(card) };
  }

  async #renew(forMs: number): Promise<void> {
    const startedAtMs = this.#host.shell.now();
    await this.#leases.renew(this.#row(), forMs);
    const gapMs = this.#host.shell.now() - this.#renewedAtMs;
    const wasCutOff = gapMs > this.#timings.suspectAfterMs && gapMs < Infinity;
    this.#patientRenewals = wasCutOff ? 2 : Math.max(0, this.#patientRenewals - 1);
    this.#renewedAtMs = startedAtMs;
  }

  async #reconcile(): Promise<void> {
    // Each change that this node makes is followed by a look at the result.
    for (let passes = 0; passes < 4 && this.#status !== 'stopped'; passes++) {
      await this.#view();
      this.#isFailing = false;
      if (this.#status !== 'member' || !(await this.#act())) return;
      this.#events.announce();
    }
  }

  async #view(): Promise<void> {
    const renewedAtMs = this.#renewedAtMs;
    const view = await this.#leases.view(this.table.revision);
    // An actor that comes here may have left mail in the store, and that goes ahead of what it sends next.
    if (view.leases.length > 0) await this.#host.syncMail();
    if (this.#status === 'stopped') return;
    const isServing = this.#status === 'member' && this.#isWithinTerm(renewedAtMs);
    const moved = view.leases.length > 0 || this.#releasing.size > 0 || isServing !== this.#isServing;
    this.table.apply(view);
    this.#releasing.clear();
    this.#confirmedAtMs = renewedAtMs;
    this.#isServing = isServing;
    if (moved) void this.#host.release();
    this.#events.viewed(moved);
    if (moved) this.#host.wake();
  }

  async #act(): Promise<boolean> {
    const isPatient = this.#patientRenewals > 0;
    const situation = {
      selfId: this.#self.id,
      timings: this.#timings,
      isGone: this.#events.isGone,
      isPatient,
    };
    const { acquire, release, evict, nextInMs } = plan(this.table, situation);
    this.#cancelAlarm?.();
    if (nextInMs < this.#timings.heartbeatMs) {
      this.#cancelAlarm = this.#host.shell.setTimer(nextInMs, () => void this.refresh(), {
        background: true,
      });
    }
    for (const { id, renewedAtMs } of evict) {
      await this.#leases.evict(id, renewedAtMs);
      if (!this.table.isInTerm(id)) await this.#events.evicted(id);
    }
    const claims = acquire.map((scope) => ({ scope }));
    const granted = claims.length > 0 ? await this.#leases.acquire(this.#self.id, claims) : [];
    if (release.length > 0) await this.giveUp(release);
    if (evict.length + granted.length + release.length > 0) return true;
    return this.#isServing && !isPatient && this.#events.review();
  }

  #isWithinTerm(sinceMs: number): boolean {
    return this.#host.shell.now() - sinceMs < termMs(this.#timings);
  }

  #failed(error: unknown): void {
    if (!this.#isFailing && this.#status !== 'stopped') {
      this.#host.logger.warn(
        `This node cannot keep its leases up to date, and will go on trying: ${messageOf(error)}`,
      );
    }
    this.#isFailing = true;
  }
}

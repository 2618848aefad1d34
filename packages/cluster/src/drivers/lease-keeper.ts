import { messageOf } from '@vertep/core';
import type { PlacementHost } from '@vertep/runtime';
import { type Lease, type LeaseStore, StorageError } from '@vertep/store';
import type { Identity } from '../common/identity.js';
import { type ClusterTimings, termMs } from '../common/timings.js';
import { type Card, LeaseTable, type TableReader, membersIn } from '../machines/lease-table.js';
import { plan } from '../machines/plan.js';
import { Term } from '../machines/term.js';
import type { History } from './history.js';

/** After this many changes in a row, the rest waits for the next heartbeat. */
const MOST_PASSES = 4;

interface Ports {
  self: Identity;
  secret: string;
  shardCount: number;
  timings: ClusterTimings;
  leases: LeaseStore;
  host: Pick<PlacementHost, 'shell' | 'logger' | 'release' | 'wake' | 'syncMail' | 'runsActors'>;
  /** Whether nothing listens at a member's address any more. */
  isGone: (memberId: string) => boolean;
  /** The table has been read again. `moved` says whether any actor may have a new owner. */
  tableRead: (moved: boolean) => void;
  /** Tells the other members that this one has changed the leases or the member table. */
  announce: () => void;
  history: Pick<History, 'observe' | 'evicting'>;
  evicted: (memberId: string) => Promise<void>;
  /** Called within a round when the shards need nothing. Gives whether it changed any lease. */
  reviewPlacedActors: () => Promise<boolean>;
}

/**
 * Renews this member's term, keeps its copy of the leases fresh, and takes its share of the shards. It works in
 * rounds, one at a time: a round reads the store, and then makes the changes that follow from what it read.
 */
export class LeaseKeeper {
  readonly #ports: Ports;
  readonly #table: LeaseTable;
  readonly #term: Term;
  #status: 'joining' | 'member' | 'resigned' | 'stopped' = 'joining';
  #renewal: Promise<void> | undefined;
  #round: Promise<void> = Promise.resolve();
  #nextRound: Promise<void> | undefined;
  #cancelAlarm: (() => void) | undefined;
  #isFailing = false;
  #left: Card['left'];

  constructor(ports: Ports) {
    this.#ports = ports;
    this.#table = new LeaseTable(ports.shardCount);
    this.#term = new Term(ports.self.id, ports.timings);
  }

  get table(): TableReader {
    return this.#table;
  }

  /** Whether this node runs the actors under a lease. */
  holds(lease: Lease | undefined): boolean {
    return this.#term.holds(lease);
  }

  /** Writes this member's row with no term, so that peers can check its handshakes. @throws StorageError */
  signIn(): Promise<void> {
    return this.#ports.leases.renew(this.#row(), 0);
  }

  /** A member's row. One that is new since the last round is looked up in the store. @throws StorageError */
  async cardOf(memberId: string): Promise<Card | undefined> {
    const known = this.#table.members.get(memberId);
    if (known) return known;
    return membersIn(await this.#ports.leases.view(this.#table.revision)).find(({ id }) => id === memberId);
  }

  /** Begins this member's term, and takes the shards that are free. @throws StorageError */
  async start(): Promise<void> {
    await this.#renew(termMs(this.#ports.timings));
    if (this.#status === 'joining') this.#status = 'member';
    await this.refresh();
    // Even if nothing was free, the others now have shards to hand over.
    this.#ports.announce();
  }

  /** One heartbeat interval has passed. */
  tick(): void {
    const { host, timings } = this.#ports;
    if (this.#status !== 'member') return void this.refresh();
    if (this.#term.expire(host.shell.now())) {
      host.logger.warn('The leases of this node have run out. It runs no actor until it has renewed them.');
      void host.release();
    }
    this.#renewal ??= this.#renew(termMs(timings))
      .then(
        () => void this.refresh(),
        (error: unknown) => this.#failed(error),
      )
      .finally(() => (this.#renewal = undefined));
  }

  /** Runs a round, which calls made meanwhile share. A failure is logged, and the next round tries again. */
  refresh(): Promise<void> {
    return (this.#nextRound ??= this.#round.then(() => {
      this.#nextRound = undefined;
      return (this.#round = this.#runRound().catch((error: unknown) => this.#failed(error)));
    }));
  }

  /** Resolves once the table has every lease that was granted before this call. @throws StorageError */
  async catchUp(): Promise<void> {
    const { revision } = await this.#ports.leases.view(this.#table.revision);
    if (revision > this.#table.revision) await this.refresh();
    if (revision > this.#table.revision) throw new StorageError('The leases could not be read.');
  }

  /** Stops the actors under these leases, waits for their commits, and frees the leases. Call it within a round. */
  async giveUp(scopes: readonly string[]): Promise<void> {
    const { host, leases, self } = this.#ports;
    this.#term.release(scopes);
    await host.release();
    await leases.release(self.id, scopes);
  }

  /** Stops running actors, and ends this member's term, which frees all its leases at once. */
  async resign(reason: Card['left']): Promise<void> {
    const wasMember = this.#status === 'member';
    this.#status = 'resigned';
    if (!wasMember) return;
    this.#term.end();
    await Promise.all([this.#ports.host.release(), this.#renewal]);
    this.#left = reason;
    await this.#renew(0);
    this.#ports.announce();
  }

  /** No more rounds begin. */
  stop(): void {
    this.#status = 'stopped';
    this.#term.end();
    this.#cancelAlarm?.();
  }

  #row(): { id: string; card: string } {
    const { self, host, secret } = this.#ports;
    const card: Card = {
      name: self.name,
      address: self.address,
      jobsOnly: host.runsActors ? undefined : true,
      left: this.#left,
      secret,
    };
    return { id: self.id, card: JSON.stringify(card) };
  }

  async #renew(forMs: number): Promise<void> {
    const { host, leases } = this.#ports;
    const startedAtMs = host.shell.now();
    await leases.renew(this.#row(), forMs);
    this.#term.renewed(startedAtMs, host.shell.now());
  }

  async #runRound(): Promise<void> {
    for (let passes = 0; passes < MOST_PASSES && this.#status !== 'stopped'; passes++) {
      await this.#read();
      this.#isFailing = false;
      if (this.#status !== 'member' || !(await this.#change())) return;
      this.#ports.announce();
    }
  }

  async #read(): Promise<void> {
    const { host, leases, timings, history, tableRead } = this.#ports;
    const { renewedAtMs } = this.#term;
    const view = await leases.view(this.#table.revision);
    // An actor that comes here may have put mail in stored mailboxes, and that goes ahead of what it sends next.
    if (view.leases.length > 0) await host.syncMail();
    if (this.#status === 'stopped') return;
    this.#table.apply(view);
    // A member that has not renewed since the store came back cannot yet tell an outage from a failure.
    const mayFollowOutage =
      this.#term.isAfterOutage || host.shell.now() - renewedAtMs > timings.suspectAfterMs;
    history.observe(this.#table, mayFollowOutage);
    const hasTermChanged = this.#term.confirm(renewedAtMs, host.shell.now(), this.#status === 'member');
    const moved = view.leases.length > 0 || hasTermChanged;
    if (moved) void host.release();
    tableRead(moved);
    if (moved) host.wake();
  }

  /** Gives whether it changed anything in the store. */
  async #change(): Promise<boolean> {
    const { self, timings, host, leases, isGone, evicted, reviewPlacedActors } = this.#ports;
    const { isAfterOutage } = this.#term;
    const { acquire, release, evict, nextInMs } = plan(this.#table, {
      selfId: self.id,
      timings,
      isGone,
      isAfterOutage,
    });
    this.#cancelAlarm?.();
    if (nextInMs < timings.heartbeatMs)
      this.#cancelAlarm = host.shell.setTimer(nextInMs, () => void this.refresh(), { background: true });
    for (const member of evict) {
      const { id, renewedAtMs } = member;
      this.#ports.history.evicting(member);
      await leases.evict(id, renewedAtMs);
      if (!this.#table.isInTerm(id)) await evicted(id);
    }
    const claims = acquire.map((scope) => ({ scope }));
    const granted = claims.length > 0 ? await leases.acquire(self.id, claims) : [];
    if (release.length > 0) await this.giveUp(release);
    if (evict.length + granted.length + release.length > 0) return true;
    return this.#term.isRunning && !isAfterOutage && reviewPlacedActors();
  }

  #failed(error: unknown): void {
    if (!this.#isFailing && this.#status !== 'stopped') {
      this.#ports.host.logger.warn(
        `This node cannot keep its leases up to date, and will go on trying: ${messageOf(error)}`,
      );
    }
    this.#isFailing = true;
  }
}

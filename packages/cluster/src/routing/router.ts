import { UndeliverableError, type Envelope, type Location, type Receipt } from '@vertep/runtime';
import type { Channel } from '../links/channel.js';
import { termMs } from '../options.js';
import type { Parts } from '../parts.js';
import { isDown } from '../placing/notes.js';
import { Lane } from './lane.js';

/** After an owner has said that it is not one, both ends get this long to catch up. */
const RETRY_DELAY_MS = 20;

/** Where an actor's messages should go now. */
type Route = 'here' | 'store' | 'wait' | 'down' | { memberId: string; channel: Channel };

/** Takes messages to the nodes that run their actors: over a link if there is one, or else through the store. */
export class Router {
  readonly #parts: Parts;
  readonly #lanes = new Map<string, Lane>();
  readonly #remote: Location = { kind: 'remote', deliver: (envelope) => this.#deliver(envelope) };
  /** On the store's clock: since when each member in term has had no link. */
  #unlinkedSinceMs = new Map<string, number>();
  /** The members that have looked for stored mail since this node last had cause to think there was some. */
  #synced = new Set<string>();
  #whenDrained: (() => void) | undefined;
  #isRetryDue = false;
  #isStopped = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** An actor stays remote while it has a lane, even once it is this node's, so that no message overtakes. */
  locate(actor: string): Location {
    const lease = this.#parts.ownership.table.leaseOf(actor);
    const isHere = this.#parts.ownership.holds(lease) && !isDown(lease) && !this.#lanes.has(actor);
    return isHere ? { kind: 'local', fencing: { scope: lease!.scope, epoch: lease!.epoch } } : this.#remote;
  }

  /** Keeps an actor's messages waiting until a promise settles. Whoever made the promise handles its failure. */
  hold(actor: string, until: Promise<unknown>): void {
    const lane = this.#laneOf(actor);
    lane.holds++;
    const release = (): void => {
      lane.holds--;
      const holder = this.#parts.ownership.table.leaseOf(actor)?.holder;
      if (holder !== undefined) this.#parts.peers.channelTo(holder)?.send({ type: 'wake' });
      this.#advance(lane);
      if (holder === this.#parts.self.id) this.#parts.host.wake();
    };
    until.then(release, release);
  }

  /** The actor may have moved away while its mail was being stored, and then its owner has not seen that mail. */
  mailStored(actor: string): void {
    if (this.locate(actor).kind !== 'local') this.#synced = new Set();
  }

  /** The tables or the links have changed. `moved` says that actors may have come here. */
  reconsider(moved = false): void {
    const { table } = this.#parts.ownership;
    const unlinked = [...table.members.keys()].filter((id) => !this.#parts.peers.channelTo(id));
    this.#unlinkedSinceMs = new Map(unlinked.map((id) => [id, this.#unlinkedSinceMs.get(id) ?? table.nowMs]));
    if (moved) this.#synced = new Set();
    for (const lane of this.#lanes.values()) {
      // An owner that has lost the store may never answer, though its link is sound.
      const asked = lane.attempt?.memberId;
      const isStuck = lane.stalledMs > this.#parts.timings.heartbeatMs;
      if (asked !== undefined && isStuck && table.leaseOf(lane.actor)?.holder !== asked)
        lane.attempt = undefined;
      this.#advance(lane);
    }
  }

  /** One heartbeat interval has passed. */
  tick(): void {
    for (const lane of this.#lanes.values()) lane.stalledMs += this.#parts.timings.heartbeatMs;
    this.reconsider();
  }

  /** Resolves once no message waits. */
  drained(): Promise<void> {
    return this.#lanes.size === 0
      ? Promise.resolve()
      : new Promise((resolve) => (this.#whenDrained = resolve));
  }

  /** From now on, every message goes to its stored mailbox. */
  stop(): void {
    this.#isStopped = true;
    this.reconsider();
  }

  #laneOf(actor: string): Lane {
    let lane = this.#lanes.get(actor);
    if (!lane) this.#lanes.set(actor, (lane = new Lane(actor)));
    return lane;
  }

  #deliver(envelope: Envelope): Promise<Receipt> {
    const lane = this.#laneOf(envelope.to);
    const receipt = lane.add(envelope);
    this.#advance(lane);
    return receipt;
  }

  #routeOf(lane: Lane): Route {
    const { ownership, peers, timings } = this.#parts;
    const { table } = ownership;
    const lease = table.leaseOf(lane.actor);
    if (isDown(lease)) return 'down';
    const memberId = lease?.holder;
    if (ownership.holds(lease)) return 'here';
    if (this.#isStopped || lane.isOversized) return 'store';
    if (lane.stalledMs > termMs(timings) + timings.suspectAfterMs) return 'store';
    if (memberId === undefined || !table.isInTerm(memberId)) {
      return table.renewing(Infinity).length > 0 || table.members.size === 0 ? 'wait' : 'store';
    }
    const channel = peers.channelTo(memberId);
    if (channel) return { memberId, channel };
    // An owner that goes on renewing will not be replaced, so there is nothing to wait for.
    const renewedForMs =
      table.members.get(memberId)!.renewedAtMs - (this.#unlinkedSinceMs.get(memberId) ?? Infinity);
    return renewedForMs > timings.heartbeatMs && memberId !== this.#parts.self.id ? 'store' : 'wait';
  }

  #advance(lane: Lane): void {
    if (lane.attempt || lane.holds > 0) return;
    if (lane.isEmpty) return this.#close(lane);
    const route = this.#routeOf(lane);
    if (route === 'here') this.#handBack(lane);
    else if (route === 'store') void this.#store(lane);
    else if (route === 'down') {
      const advice = 'it was spawned with resume: false, and its node was lost. Fork it to go on.';
      lane.rejectAll(new UndeliverableError(`${lane.actor} is down: ${advice}`));
      this.#close(lane);
    } else if (route !== 'wait') this.#forward(lane, route.memberId, route.channel);
  }

  #close(lane: Lane): void {
    if (this.#lanes.get(lane.actor) === lane) this.#lanes.delete(lane.actor);
    if (this.#lanes.size === 0) this.#whenDrained?.();
  }

  /** On a fresh turn of the event loop, where no other promise job can slip a newer message in first. */
  #handBack(lane: Lane): void {
    lane.attempt = { memberId: undefined };
    this.#parts.host.shell.defer(() => {
      lane.attempt = undefined;
      if (lane.holds > 0 || this.#routeOf(lane) !== 'here') return this.#advance(lane);
      this.#close(lane);
      lane.rejectAll();
    });
  }

  async #store(lane: Lane): Promise<void> {
    lane.attempt = { memberId: undefined };
    const results = await Promise.allSettled(
      lane.batch().map((envelope) => this.#parts.host.enqueue(envelope)),
    );
    this.#synced = new Set();
    lane.attempt = undefined;
    lane.settleStored(results);
    this.#advance(lane);
  }

  #forward(lane: Lane, memberId: string, channel: Channel): void {
    const attempt = (lane.attempt = { memberId });
    const envelopes = lane.batch();
    const synced = this.#synced;
    void channel
      .call({ type: 'deliver', envelopes, afterStoredMail: !synced.has(memberId) })
      // The link has closed, and said why. The same ids are sent again, so nothing is applied twice.
      .catch(() => [])
      .then((outcomes) => {
        if (lane.attempt !== attempt) return;
        lane.attempt = undefined;
        if (outcomes.some(({ receipt }) => receipt)) synced.add(memberId);
        if (lane.settle(envelopes.length, outcomes) || this.#isStopped) this.#advance(lane);
        else this.#retrySoon();
      });
  }

  #retrySoon(): void {
    if (this.#isRetryDue) return;
    this.#isRetryDue = true;
    this.#parts.host.shell.setTimer(RETRY_DELAY_MS, () => {
      this.#isRetryDue = false;
      void this.#parts.ownership.refresh();
    });
  }
}

import {
  type Envelope,
  type Location,
  MovedError,
  type PlacementHost,
  type Receipt,
  UndeliverableError,
  isAskAddress,
} from '@vertep/runtime';
import type { ClusterTimings } from '../common/timings.js';
import { type Delivery, Lane, type Load } from '../machines/lane.js';
import { isDown } from '../machines/notes.js';
import { type RouteFacts, routeOf } from '../machines/route.js';
import { errorOf, isMoved } from '../protocol/failures.js';
import type { Outcome } from '../protocol/frames.js';
import type { LeaseKeeper } from './lease-keeper.js';
import type { Peers } from './peers.js';

/** After an owner has said that it is not one, both ends get this long to read the leases again. */
const RETRY_DELAY_MS = 20;

interface Ports {
  selfId: string;
  /** The scope of a lease as the store knows it. */
  storedScope(scope: string): string;
  timings: ClusterTimings;
  host: Pick<PlacementHost, 'shell' | 'enqueue' | 'wake'>;
  keeper: Pick<LeaseKeeper, 'table' | 'holds' | 'refresh'>;
  peers: Pick<Peers, 'channelTo'>;
}

/** One lane of an actor's waiting messages, and what is being done about it. */
interface Forwarding {
  lane: Lane;
  /** Set while a batch is on its way: to this member or, with none, to the store or back to this node. */
  attempt: { memberId?: string } | undefined;
}

/**
 * All that waits for one actor. An actor with a full outbox holds callers' messages back, but lets those of charts
 * pass. In one lane they would wait behind a held batch, and two actors that send to each other would never move.
 */
interface Receiver {
  lanes: [fromCallers: Forwarding, fromCharts: Forwarding];
  /** How many spawns of the actor the messages wait for. */
  spawns: number;
}

/**
 * Takes messages to the nodes that run their actors: over a link if there is one, or else through the store. For
 * each lane, one batch is on its way at a time.
 */
export class Router {
  readonly #ports: Ports;
  readonly #facts: RouteFacts;
  readonly #byActor = new Map<string, Receiver>();
  readonly #load: Load = { messages: 0, bytes: 0 };
  readonly #remote: Location = { kind: 'remote', deliver: (envelope) => this.#deliver(envelope) };
  #unlinkedSinceMs = new Map<string, number>();
  /**
   * The members that have read their stored mailboxes since mail may last have been put there. A batch for
   * any other member asks it to read them first, so that the batch overtakes nothing.
   */
  #upToDate = new Set<string>();
  #whenDrained: (() => void) | undefined;
  #isRetryDue = false;
  #isStopped = false;

  constructor(ports: Ports) {
    const { selfId, timings, keeper, peers } = (this.#ports = ports);
    this.#facts = {
      selfId,
      timings,
      table: keeper.table,
      term: keeper,
      hasLeft: () => this.#isStopped,
      isLinked: (id) => peers.channelTo(id) !== undefined,
      unlinkedSinceMs: (id) => this.#unlinkedSinceMs.get(id),
    };
  }

  /** An actor stays remote while messages wait for it here, even once it is this node's, so that none overtakes. */
  locate(actor: string): Location {
    const { keeper } = this.#ports;
    const lease = keeper.table.leaseOf(actor);
    const isHere = keeper.holds(lease) && !isDown(lease) && !this.#byActor.has(actor);
    return isHere
      ? { kind: 'local', fencing: { scope: this.#ports.storedScope(lease!.scope), epoch: lease!.epoch } }
      : this.#remote;
  }

  /** Keeps an actor's messages waiting until its spawn has ended. The spawn's caller handles a failure. */
  holdMail(actor: string, spawned: Promise<unknown>): void {
    const { keeper, peers, host, selfId } = this.#ports;
    const receiver = this.#receiverOf(actor);
    receiver.spawns++;
    const release = (): void => {
      receiver.spawns--;
      const holder = keeper.table.leaseOf(actor)?.holder;
      if (holder !== undefined) peers.channelTo(holder)?.send({ type: 'wake' });
      this.#advance(receiver);
      if (holder === selfId) host.wake();
    };
    spawned.then(release, release);
  }

  /** The actor may have moved away while its mail was being stored, and then its owner has not seen that mail. */
  mailStored(actor: string): void {
    if (this.locate(actor).kind !== 'local') this.#upToDate = new Set();
  }

  /** The leases or the links have changed. `moved` says that actors may have new owners. */
  reroute(moved = false): void {
    const { keeper, peers, timings } = this.#ports;
    const { table } = keeper;
    const unlinked = [...table.members.keys()].filter((id) => !peers.channelTo(id));
    this.#unlinkedSinceMs = new Map(unlinked.map((id) => [id, this.#unlinkedSinceMs.get(id) ?? table.nowMs]));
    if (moved) this.#upToDate = new Set();
    for (const receiver of this.#byActor.values()) {
      for (const forwarding of receiver.lanes) {
        const { lane, attempt } = forwarding;
        // A former owner that has lost the store may never answer, though its link is sound.
        const isStuck = attempt?.memberId !== undefined && lane.stalledMs > timings.heartbeatMs;
        if (isStuck && table.leaseOf(lane.actor)?.holder !== attempt.memberId) forwarding.attempt = undefined;
      }
      this.#advance(receiver);
    }
  }

  /** One heartbeat interval has passed. */
  tick(): void {
    for (const { lanes } of this.#byActor.values())
      for (const { lane } of lanes) if (!lane.isEmpty) lane.age(this.#ports.timings.heartbeatMs);
    this.reroute();
  }

  /** Resolves once no message waits. */
  drained(): Promise<void> {
    return this.#byActor.size === 0
      ? Promise.resolve()
      : new Promise((resolve) => (this.#whenDrained = resolve));
  }

  /** From now on, every message goes to its stored mailbox. */
  stop(): void {
    this.#isStopped = true;
    this.reroute();
  }

  #receiverOf(actor: string): Receiver {
    let receiver = this.#byActor.get(actor);
    if (!receiver) {
      const newLane = (): Forwarding => ({ lane: new Lane(actor, this.#load), attempt: undefined });
      receiver = { lanes: [newLane(), newLane()], spawns: 0 };
      this.#byActor.set(actor, receiver);
    }
    return receiver;
  }

  #deliver(envelope: Envelope): Promise<Receipt> {
    const receiver = this.#receiverOf(envelope.to);
    const { origin } = envelope.message;
    const isCallers = origin === undefined || isAskAddress(origin);
    const receipt = receiver.lanes[isCallers ? 0 : 1].lane.add(envelope);
    this.#advance(receiver);
    return receipt;
  }

  #advance(receiver: Receiver): void {
    if (receiver.spawns > 0) return;
    let isHere = false;
    for (const forwarding of receiver.lanes) {
      const { lane, attempt } = forwarding;
      if (attempt || lane.isEmpty) continue;
      const route = routeOf(lane, this.#facts);
      if (route === 'here') isHere = true;
      else if (route === 'store') void this.#store(receiver, forwarding);
      else if (route === 'down') {
        const advice = 'it was spawned with resume: false, and its node was lost. Fork it to go on.';
        lane.rejectAll(new UndeliverableError(`${lane.actor} is down: ${advice}`));
      } else if (route !== 'wait') this.#forward(receiver, forwarding, route.memberId);
    }
    if (receiver.lanes.some(({ attempt }) => attempt)) return;
    if (isHere) this.#handBack(receiver);
    else if (receiver.lanes.every(({ lane }) => lane.isEmpty)) this.#forget(receiver);
  }

  #forget(receiver: Receiver): void {
    const { actor } = receiver.lanes[0].lane;
    if (this.#byActor.get(actor) === receiver) this.#byActor.delete(actor);
    if (this.#byActor.size === 0) this.#whenDrained?.();
  }

  /**
   * A `MovedError` has the runtime locate each message again. That happens in a fresh task of the event loop,
   * where no other promise job can slip a newer message in first. Both lanes go together, since the actor counts as
   * remote while either is here.
   */
  #handBack(receiver: Receiver): void {
    const { lanes } = receiver;
    for (const forwarding of lanes) forwarding.attempt = {};
    this.#ports.host.shell.defer(() => {
      for (const forwarding of lanes) forwarding.attempt = undefined;
      if (receiver.spawns > 0 || routeOf(lanes[0].lane, this.#facts) !== 'here')
        return this.#advance(receiver);
      this.#forget(receiver);
      for (const { lane } of lanes) lane.rejectAll(new MovedError(lane.actor));
    });
  }

  async #store(receiver: Receiver, forwarding: Forwarding): Promise<void> {
    const { lane } = forwarding;
    forwarding.attempt = {};
    const results = await Promise.allSettled(
      lane.batchToStore().map((envelope) => this.#ports.host.enqueue(envelope)),
    );
    this.#upToDate = new Set();
    forwarding.attempt = undefined;
    lane.finishBatch(
      results.map((each) => (each.status === 'fulfilled' ? { receipt: each.value } : { error: each.reason })),
    );
    this.#advance(receiver);
  }

  #forward(receiver: Receiver, forwarding: Forwarding, memberId: string): void {
    const { lane } = forwarding;
    const attempt = (forwarding.attempt = { memberId });
    const envelopes = lane.batch();
    const upToDate = this.#upToDate;
    // A sender outside the cluster may have sent its previous message through another member, which had to
    // store it. That one must go first.
    const afterStoredMail =
      !upToDate.has(memberId) || envelopes.some(({ message }) => message.verifiedSender !== undefined);
    void this.#ports.peers
      .channelTo(memberId)!
      .call({ type: 'deliver', envelopes, afterStoredMail })
      // The link is closed or overloaded. The same ids are sent again, so nothing is applied twice.
      .catch((): Outcome[] => [])
      .then((outcomes) => {
        if (forwarding.attempt !== attempt) return;
        forwarding.attempt = undefined;
        if (outcomes.some(({ receipt }) => receipt)) upToDate.add(memberId);
        const isFinished = lane.finishBatch(envelopes.map((_, index) => deliveryOf(outcomes[index])));
        if (isFinished || this.#isStopped) this.#advance(receiver);
        else this.#retrySoon();
      });
  }

  #retrySoon(): void {
    if (this.#isRetryDue) return;
    this.#isRetryDue = true;
    this.#ports.host.shell.setTimer(RETRY_DELAY_MS, () => {
      this.#isRetryDue = false;
      void this.#ports.keeper.refresh();
    });
  }
}

function deliveryOf({ receipt, failure }: Outcome = {}): Delivery {
  if (receipt) return { receipt };
  return failure && !isMoved(failure) ? { error: errorOf(failure) } : undefined;
}

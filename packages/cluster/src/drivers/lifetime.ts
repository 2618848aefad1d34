import { messageOf } from '@vertep/core';
import type { PlacementHost } from '@vertep/runtime';
import type { ClusterTimings } from '../common/timings.js';
import { Quorum } from '../machines/quorum.js';
import type { EmissionRelay } from './emission-relay.js';
import type { Gossip } from './gossip.js';
import type { History } from './history.js';
import type { LeaseKeeper } from './lease-keeper.js';
import type { Router } from './router.js';

/** Why a node is no longer a member. */
export interface Departure {
  reason: 'left' | 'no-quorum';
  message: string;
}

interface Ports {
  name: string;
  timings: ClusterTimings;
  expectedNodes: number;
  host: Pick<PlacementHost, 'shell' | 'logger' | 'isStopped' | 'drainJobs'>;
  keeper: Pick<LeaseKeeper, 'resign' | 'refresh' | 'stop'>;
  router: Pick<Router, 'drained' | 'stop'>;
  emissions: Pick<EmissionRelay, 'sent'>;
  history: Pick<History, 'written'>;
  gossip: Pick<Gossip, 'reachable' | 'sayGoodbye'>;
  /** Called once in each heartbeat interval, until the member has left. */
  heartbeat: () => void;
  /** Stops listening, and closes every link. */
  disconnect: () => void;
}

/** Runs a member's heartbeat, and makes it leave in good order: on request, or when it loses its quorum or its node. */
export class Lifetime {
  /** Resolves once the member has left. */
  readonly ended: Promise<Departure>;
  readonly #ports: Ports;
  readonly #quorum: Quorum;
  #cancelTick: (() => void) | undefined;
  #leaving: Promise<void> | undefined;
  #end!: (departure: Departure) => void;

  constructor(ports: Ports) {
    this.#ports = ports;
    this.#quorum = new Quorum(ports.expectedNodes, ports.timings);
    this.ended = new Promise((resolve) => (this.#end = resolve));
    this.#scheduleTick();
  }

  /** News has come that may complete a quorum. */
  countMembers(): void {
    this.#quorum.observe(this.#ports.gossip.reachable());
  }

  leave(drainMs?: number): Promise<void> {
    return (this.#leaving ??= this.#depart(
      {
        reason: 'left',
        message: `${this.#ports.name} has left the cluster.`,
      },
      drainMs,
    ));
  }

  #scheduleTick(): void {
    const { host, timings } = this.#ports;
    this.#cancelTick = host.shell.setTimer(timings.heartbeatMs, () => this.#tick());
  }

  #tick(): void {
    const { name, expectedNodes, host, gossip, heartbeat } = this.#ports;
    this.#scheduleTick();
    // A member that kept its leases with a closed node would keep others from running its actors.
    if (host.isStopped()) void this.leave();
    heartbeat();
    const reachable = gossip.reachable();
    if (!this.#quorum.tick(reachable) || this.#leaving) return;
    const message = `${name} reaches ${reachable} of ${expectedNodes} expected nodes, which is no majority, and downs itself.`;
    host.logger.error(message);
    this.#leaving = this.#depart({ reason: 'no-quorum', message });
  }

  async #depart(departure: Departure, drainMs?: number): Promise<void> {
    const { host, keeper, router, emissions, history, gossip, disconnect } = this.#ports;
    const resigned = keeper.resign(departure.reason).catch((error: unknown) => {
      host.logger.warn(`The leases could not be handed over, and will run out instead: ${messageOf(error)}`);
    });
    await this.#waitBriefly(resigned);
    if (drainMs !== undefined) await this.#waitBriefly(host.drainJobs(drainMs), drainMs);
    await this.#waitBriefly(
      Promise.all([
        keeper.refresh().then(() => Promise.all([router.drained(), history.written()])),
        emissions.sent(),
      ]),
    );
    this.#cancelTick?.();
    keeper.stop();
    gossip.sayGoodbye();
    router.stop();
    disconnect();
    await this.#waitBriefly(router.drained());
    this.#end(departure);
  }

  /** Leaving must end even if the store and the peers do not answer. */
  async #waitBriefly(step: Promise<unknown>, extraMs = 0): Promise<void> {
    const { host, timings } = this.#ports;
    let cancel: (() => void) | undefined;
    await Promise.race([
      step,
      new Promise<void>(
        (resolve) => (cancel = host.shell.setTimer(timings.suspectAfterMs + extraMs, resolve)),
      ),
    ]);
    cancel?.();
  }
}

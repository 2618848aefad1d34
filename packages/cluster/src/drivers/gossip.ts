import type { Logger, Shell } from '@vertep/runtime';
import type { Identity } from '../common/identity.js';
import type { ClusterTimings } from '../common/timings.js';
import { Membership } from '../machines/membership.js';
import type { Rumour } from '../protocol/frames.js';
import { MemberLog } from './member-log.js';
import type { Peers } from './peers.js';

interface Ports {
  self: Identity;
  timings: ClusterTimings;
  shell: Pick<Shell, 'random'>;
  logger: Logger;
  peers: Pick<Peers, 'linked' | 'channelTo'>;
}

/** Exchanges news of who is alive with the other members, and logs what changes. */
export class Gossip {
  readonly #ports: Ports;
  readonly #membership: Membership;
  readonly #log: MemberLog;

  constructor(ports: Ports) {
    this.#ports = ports;
    this.#membership = new Membership(ports.self, ports.timings);
    this.#log = new MemberLog(ports.logger);
  }

  /** This member's opinion of every member, itself included. */
  rumours(): Rumour[] {
    return this.#membership.rumours();
  }

  /** How many members count towards a quorum. */
  reachable(): number {
    return this.#membership.reachable();
  }

  /** Whether a member has said goodbye. */
  hasLeft(memberId: string): boolean {
    return this.#log.hasLeft(memberId);
  }

  /** The store lists these members as renewing their leases. */
  introduce(members: readonly Identity[]): void {
    for (const member of members) this.#membership.introduce(member);
  }

  hear(rumours: readonly Rumour[]): void {
    this.#membership.hear(rumours);
    this.#logChanges();
  }

  /** One heartbeat interval has passed. */
  tick(): void {
    const { peers, shell } = this.#ports;
    this.#membership.tick();
    this.#logChanges();
    const linked = peers.linked();
    // Gossip must be answered, so sending it to a peer that owes a result keeps a call from hanging on a dead link.
    const busy = linked.filter((id) => peers.channelTo(id)!.isBusy);
    this.tell(new Set([...this.#membership.targets(linked, () => shell.random()), ...busy]));
  }

  tell(memberIds: Iterable<string>): void {
    const rumours = this.rumours();
    for (const id of memberIds) this.#ports.peers.channelTo(id)?.send({ type: 'gossip', rumours });
  }

  sayGoodbye(): void {
    this.#membership.sayGoodbye();
    this.tell(this.#ports.peers.linked());
  }

  #logChanges(): void {
    this.#log.update(this.rumours().filter(({ id }) => id !== this.#ports.self.id));
  }
}

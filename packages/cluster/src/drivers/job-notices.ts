import type { Shell } from '@vertep/runtime';
import type { Peers } from './peers.js';

interface Ports {
  shell: Pick<Shell, 'defer'>;
  peers: Pick<Peers, 'broadcast'>;
}

/** Tells the other members whose jobs have changed, so that they need not wait for their next poll. */
export class JobNotices {
  readonly #ports: Ports;
  readonly #workers = new Set<string | null>();

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** The changes of one round of the event loop go in one frame. */
  changed(worker: string | undefined): void {
    if (this.#workers.size === 0) this.#ports.shell.defer(() => this.#send());
    this.#workers.add(worker ?? null);
  }

  #send(): void {
    const workers = [...this.#workers];
    this.#workers.clear();
    this.#ports.peers.broadcast({ type: 'jobs', workers });
  }
}

import type { Batch, Outgoing } from '../../activation/outbox.js';
import { type Shell, sleep } from '../../shell/shell.js';
import type { Work } from '../../shell/work.js';
import type { Life } from '../life.js';
import type { Resident } from '../residents/resident.js';
import type { Scheduler } from '../scheduler.js';
import { isAskAddress } from './asks.js';
import type { ActorTarget, Directory } from './directory.js';
import { type Router, addressed } from './router.js';
import { AddressError } from '../../common/errors.js';

interface Ports {
  shell: Shell;
  work: Work;
  life: Life;
  scheduler: Scheduler;
  directory: Directory;
  router: Router;
  /** Drops a resident whose actor another process has erased, and says whether it did. */
  dropIfErased(resident: Resident): Promise<boolean>;
}

/** Delivers the batches that outboxes hand it, and tells them how each went. */
export class Courier {
  readonly #ports: Ports;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  carry(sender: Resident, batch: Batch): void {
    const { shell, work, scheduler } = this.#ports;
    const go = (): void => scheduler.soon('sends', () => work.detach(this.#deliver(sender, batch)));
    if (batch.afterMs === 0) go();
    else work.detach(sleep(shell, batch.afterMs, sender.signal).then(go));
  }

  async #deliver(sender: Resident, batch: Batch): Promise<void> {
    const { shell, life, directory } = this.#ports;
    const { address, transport } = batch.sends[0]!.destination;
    if (!life.isStarted || !sender.activation.awaitsDelivery(batch)) return;
    let results: PromiseSettledResult<unknown>[];
    try {
      // A send that is tried again and again makes no commit, which is how a node otherwise learns of an erasure.
      if (batch.afterMs > 0 && (await this.#ports.dropIfErased(sender))) return;
      if (transport !== undefined)
        results = await Promise.allSettled([this.#byTransport(sender, transport, batch.sends[0]!)]);
      else if (isAskAddress(address))
        results = await Promise.allSettled(
          batch.sends.map(({ unsent }) =>
            this.#ports.router.deliver({ to: address, message: unsent.message }),
          ),
        );
      else {
        const target = directory.known(address) ?? (await this.#find(batch));
        if (target === 'worker') return sender.activation.makeJobs(batch, shell.now());
        results = await Promise.allSettled(
          batch.sends.map(({ unsent, commit }) =>
            this.#ports.router.deliverTo(target.actor, addressed(target, unsent.message), commit),
          ),
        );
      }
    } catch (reason) {
      results = [{ status: 'rejected', reason }];
    }
    const refused = results.findIndex(({ status }) => status === 'rejected');
    const { reason } = (results[refused] ?? {}) as { reason?: unknown };
    if (life.isStarted)
      sender.activation.delivered(batch, refused < 0 ? results.length : refused, reason, shell.now());
  }

  /** Format 1 did not note which workers there are. A send of that time whose target nobody knows waits as a job. */
  async #find({ sends }: Batch): Promise<ActorTarget | 'worker'> {
    const { unsent, destination } = sends[0]!;
    try {
      return await this.#ports.directory.requireAny(destination.address);
    } catch (error) {
      const isOfFormat1 =
        unsent.stamp === undefined && unsent.message.messageId.endsWith(`/entry/${unsent.id}`);
      if (isOfFormat1 && error instanceof AddressError && error.code === 'unknown-type') return 'worker';
      throw error;
    }
  }

  #byTransport(sender: Resident, type: string, { unsent, destination }: Outgoing): Promise<unknown> {
    const transport = this.#ports.directory.transport(type);
    if (!transport) throw new Error(`no transport named ${type} is registered`);
    const envelope = { to: destination.address, message: unsent.message, fromContent: unsent.fromContent };
    const delivery = transport.deliver(envelope, { signal: sender.signal });
    return transport.waitsForPeer ? delivery : this.#ports.work.track(delivery);
  }
}

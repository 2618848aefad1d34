import { messageOf } from '@vertep/core';
import { type Logger, UndeliverableError } from '@vertep/runtime';
import type { Storage } from '@vertep/store';
import { Rows, digestOf } from '../common/rows.js';
import { backOff, pause } from '../common/waiting.js';
import type { Plaintext } from '../envelope/library.js';
import type { Outbound } from './outbound.js';

/** What may wait for one peer, which is some 20,000 reports. */
const BYTES_PER_PEER = 16 * 1024 * 1024;
/** How soon one member of a cluster takes up the reports that another has left. */
const RELOAD_MS = 60_000;

interface Ports {
  storage: Storage;
  outbound: Pick<Outbound, 'send'>;
  isPeer: (did: string) => boolean;
  logger: Logger;
  closing: AbortSignal;
}

interface Queue {
  /** By the id of its row. */
  reports: Map<string, Plaintext>;
  bytes: number;
  sending: Promise<void> | undefined;
}

/**
 * The problem reports that peers are owed. A peer whose message came through a relay learns of its refusal in no other
 * way, so each report stays in the store until it has been sent.
 */
export class Reports {
  readonly #ports: Ports;
  readonly #rows: Rows<{ peer: string; report: Plaintext }>;
  readonly #queues = new Map<string, Queue>();
  /** Resolves once it has stopped, after `closing`. */
  readonly stopped: Promise<void>;

  constructor(ports: Ports) {
    this.#ports = ports;
    this.#rows = new Rows(ports.storage, 'urn:vertep:didcomm:reports');
    this.stopped = this.#run();
  }

  /** Resolves once the report is durable. */
  async add(peer: string, report: Plaintext): Promise<void> {
    const id = digestOf(`${peer} ${report.id}`);
    if ((this.#queues.get(peer)?.bytes ?? 0) >= BYTES_PER_PEER)
      return this.#ports.logger.warn(`${peer} will not be told of a refusal, since too many wait for it.`);
    await this.#rows.commit([this.#rows.put({ id, value: { peer, report } })]);
    this.#enqueue(id, peer, report);
  }

  async #run(): Promise<void> {
    const { isPeer, logger, closing } = this.#ports;
    while (!closing.aborted) {
      try {
        for (const { id, value } of await this.#rows.list())
          if (isPeer(value.peer)) this.#enqueue(id, value.peer, value.report);
      } catch (error) {
        logger.warn(`The refusals that peers are yet to be told of cannot be read: ${messageOf(error)}`);
      }
      await pause(RELOAD_MS, closing);
    }
    for (const { sending } of this.#queues.values()) await sending;
  }

  #enqueue(id: string, peer: string, report: Plaintext): void {
    const queue = this.#queues.get(peer) ?? { reports: new Map(), bytes: 0, sending: undefined };
    if (queue.reports.has(id) || this.#ports.closing.aborted) return;
    this.#queues.set(peer, queue);
    queue.reports.set(id, report);
    queue.bytes += JSON.stringify(report).length;
    queue.sending ??= this.#sendAll(peer, queue);
  }

  async #sendAll(peer: string, queue: Queue): Promise<void> {
    for (const [id, report] of queue.reports) {
      await this.#send(id, peer, report);
      if (this.#ports.closing.aborted) return;
      queue.reports.delete(id);
      queue.bytes -= JSON.stringify(report).length;
    }
    queue.sending = undefined;
  }

  async #send(id: string, peer: string, report: Plaintext): Promise<void> {
    const { outbound, logger, closing } = this.#ports;
    for (let failures = 0; !closing.aborted; failures++) {
      try {
        await outbound.send(peer, report, closing).catch((error: unknown) => {
          if (!(error instanceof UndeliverableError)) throw error;
          logger.warn(`${peer} cannot be told of a refusal: ${error.message}`);
        });
        return await this.#rows.commit([this.#rows.remove(id)]);
      } catch (error) {
        if (failures === 0 && !closing.aborted)
          logger.warn(`${peer} will be told of a refusal later: ${messageOf(error)}`);
      }
      await backOff(failures, closing);
    }
  }
}

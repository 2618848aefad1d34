import { type Limits, VertepError, decodeValue, encodeValue, messageOf, withInstances } from '@vertep/core';
import type { Logger } from '../common/logger.js';
import type { EncodedEmission, Locator } from './placement.js';

/** What a job's handler gave to `emit`. */
export interface Emission {
  /** The id of the job. */
  job: string;
  /** From 1. A higher one means that the job has begun again, so what it emitted before is void. */
  attempt: number;
  data: unknown;
}

/** Who hears an actor's emissions. */
export interface EmissionListener {
  next(emission: Emission): void;
  /** Some were lost on the way, so what would follow has a gap before it. */
  error(error: Error): void;
}

interface Ports {
  limits: Limits;
  logger: Logger;
  locator: Pick<Locator, 'placement'>;
}

/** Takes what jobs emit to those who listen, here and on other nodes. It keeps and stores nothing. */
export class Emissions {
  readonly #ports: Ports;
  readonly #listeners = new Map<string, Set<EmissionListener>>();
  #lastRefusedJob: string | undefined;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** The actors that have a listener on this node. */
  listenedTo(): string[] {
    return [...this.#listeners.keys()];
  }

  /** @returns A function that ends the listening. */
  listen(actor: string, listener: EmissionListener): () => void {
    const { locator } = this.#ports;
    const listeners = this.#listeners.get(actor) ?? new Set();
    this.#listeners.set(actor, listeners.add(listener));
    if (listeners.size === 1) locator.placement?.emissions?.listen(actor, true);
    return () => {
      if (!listeners.delete(listener) || listeners.size > 0) return;
      this.#listeners.delete(actor);
      locator.placement?.emissions?.listen(actor, false);
    };
  }

  /** Never throws, since a job must end the same way whether or not anybody listens. */
  emit(actor: string, { job, attempt, data }: Emission): void {
    const { locator, limits, logger } = this.#ports;
    const elsewhere = locator.placement?.emissions;
    if (!this.#listeners.has(actor) && !elsewhere?.isWanted(actor)) return;
    let payload: string;
    try {
      payload = encodeValue(data, limits);
    } catch (error) {
      if (this.#lastRefusedJob !== job)
        logger.warn(`What the job ${job} emitted is dropped: ${messageOf(error)}`, { actor, error });
      this.#lastRefusedJob = job;
      return;
    }
    const emission = { job, attempt, payload };
    elsewhere?.send(actor, emission);
    this.hear(actor, emission);
  }

  /** Gives each listener on this node a copy or, if emissions were `lost`, an error. */
  hear(actor: string, emission: EncodedEmission | 'lost'): void {
    for (const listener of Array.from(this.#listeners.get(actor) ?? [])) {
      if (emission === 'lost') {
        const message = `A job of ${actor} emitted faster than this node could hear, and some was lost. Listen again.`;
        listener.error(new VertepError('emissions-lost', message));
      } else {
        listener.next({
          job: emission.job,
          attempt: emission.attempt,
          data: withInstances(decodeValue(emission.payload)),
        });
      }
    }
  }
}

import type { EndedActor } from '@vertep/store';
import type { DeletionPorts } from './ports.js';

/** A subscription that keeps up is a little behind all the time. One that is this late holds retention back. */
const USUAL_LAG_MS = 5000;
const WARNING_INTERVAL_MS = 600_000;

/** Keeps retention away from what a subscription has yet to read, and tells of those that are late. */
export class HoldBacks {
  readonly #ports: DeletionPorts;
  /** By type and subscription. */
  readonly #warnedAtMs = new Map<string, number>();

  constructor(ports: DeletionPorts) {
    this.#ports = ports;
  }

  /** Those of the actors that every subscription has read. @param untilMs Actors that ended by then are due. */
  async passEnded(type: string, actors: EndedActor[], untilMs: number): Promise<EndedActor[]> {
    if (actors.length === 0) return actors;
    const unread = await this.#ports.storage.feeds.firstUnread(actors.map(({ actor }) => actor));
    return actors.filter(({ endedAtMs }, index) => {
      const subscription = unread[index]?.subscription;
      if (subscription !== undefined && endedAtMs <= untilMs - USUAL_LAG_MS) this.#report(type, subscription);
      return subscription === undefined;
    });
  }

  /** The first entry to keep: the one that is wanted, or else the last that every subscription has read. */
  async passEntries(
    type: string,
    actor: string,
    wanted: number,
  ): Promise<{ keepFrom: number; isLate: boolean }> {
    const { storage, shell } = this.#ports;
    const [unread] = await storage.feeds.firstUnread([actor]);
    if (!unread || unread.position > wanted) return { keepFrom: wanted, isLate: false };
    const [entry] = await storage.read(actor, unread.position, 1);
    const isLate = entry !== undefined && entry.time <= shell.now() - USUAL_LAG_MS;
    if (isLate) this.#report(type, unread.subscription);
    return { keepFrom: unread.position - 1, isLate };
  }

  #report(type: string, subscription: string): void {
    const { shell, logger } = this.#ports;
    this.#ports.countHeldBack(type, subscription);
    const key = `${type} ${subscription}`;
    if (Math.abs(shell.now() - (this.#warnedAtMs.get(key) ?? -Infinity)) < WARNING_INTERVAL_MS) return;
    this.#warnedAtMs.set(key, shell.now());
    logger.warn(
      `The subscription ${subscription} holds back the retention of ${type}. Run it, or remove it with \`vertep drop-subscription\`.`,
      { subscription, type },
    );
  }
}

import { messageOf } from '@vertep/core';
import type { StoredTrouble, TriageStore } from '@vertep/store';
import type { Logger } from '../../common/logger.js';
import type { Shell } from '../../shell/shell.js';
import type { Work } from '../../shell/work.js';
import type { Life } from '../life.js';
import type { Residents } from '../residents/residents.js';

/** Past this many, a trouble is only in the log until it is found again. */
const MOST_HELD = 10_000;
const TROUBLES_PER_WRITE = 256;
const LONGEST_MESSAGE = 1000;
const REVIEW_MS = 5000;
/** A runaway stays listed for this long after it was last seen, which also covers a node that has crashed. */
const RUNAWAY_MS = 6 * REVIEW_MS;

/** What the log needs of its node. */
export interface TroublePorts {
  shell: Shell;
  work: Work;
  life: Life;
  logger: Logger;
  residents: Pick<Residents, 'find'>;
}

/** Tells the store which actors this node has found in trouble, so that an operator can list them from any node. */
export class TroubleLog {
  readonly #triage: TriageStore;
  readonly #ports: TroublePorts;
  readonly #unwritten = new Map<string, Omit<StoredTrouble, 'position'>>();
  /** The warning of each actor in memory that has run away. */
  readonly #runaways = new Map<string, string>();
  #isWriting = false;
  #isReviewDue = false;

  constructor(triage: TriageStore, ports: TroublePorts) {
    this.#triage = triage;
    this.#ports = ports;
  }

  note(actor: string, kind: StoredTrouble['kind'], text: string): void {
    const key = `${kind} ${actor}`;
    const message = text.slice(0, LONGEST_MESSAGE);
    const foundAtMs = Math.floor(this.#ports.shell.now());
    const untilMs = kind === 'runaway' ? foundAtMs + RUNAWAY_MS : null;
    if (this.#unwritten.size < MOST_HELD)
      this.#unwritten.set(key, { actor, kind, message, foundAtMs, untilMs });
    if (kind === 'runaway' && this.#runaways.size < MOST_HELD) this.#runaways.set(actor, message);
    this.#beginWriting();
  }

  #beginWriting(): void {
    if (this.#isWriting) return;
    this.#isWriting = true;
    this.#ports.work.run(this.#write());
  }

  async #write(): Promise<void> {
    const { life, logger, shell } = this.#ports;
    try {
      while (this.#unwritten.size > 0 && !life.isStopped) {
        const batch = [...this.#unwritten].slice(0, TROUBLES_PER_WRITE);
        await this.#triage.putTroubles(batch.map(([, trouble]) => trouble));
        for (const [key, trouble] of batch)
          if (this.#unwritten.get(key) === trouble) this.#unwritten.delete(key);
      }
    } catch (error) {
      logger.warn(
        `The list of actors in trouble could not be written, and will be tried again: ${messageOf(error)}`,
      );
    }
    this.#isWriting = false;
    if (this.#isReviewDue || life.isStopped || this.#unwritten.size + this.#runaways.size === 0) return;
    this.#isReviewDue = true;
    shell.setTimer(REVIEW_MS, () => this.#review(), { background: true });
  }

  #review(): void {
    this.#isReviewDue = false;
    for (const [actor, message] of this.#runaways) {
      const activation = this.#ports.residents.find(actor)?.activation;
      if (!activation) this.#runaways.delete(actor);
      else if (activation.isRunaway) this.note(actor, 'runaway', message);
    }
    this.#beginWriting();
  }
}

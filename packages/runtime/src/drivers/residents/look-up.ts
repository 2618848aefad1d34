import type { KnownMessage } from '@vertep/store';
import type { Answer } from '../../activation/effects.js';
import type { Mail } from '../../activation/mail.js';
import type { Work } from '../../shell/work.js';
import type { Request } from '../batcher.js';
import type { Resident } from './resident.js';

/** Asks the store whether an actor already has a message's id. Most messages need one, so it is one object and no promise. */
export class LookUp implements Request<LookUp, KnownMessage | undefined> {
  readonly actor: string;
  readonly messageId: string;
  readonly bytes = 0;
  readonly #resident: Resident;
  readonly #epoch: number;
  readonly #mail: Mail;
  readonly #work: Work;

  constructor(resident: Resident, epoch: number, mail: Mail, work: Work) {
    this.actor = resident.address;
    this.messageId = mail.id;
    this.#resident = resident;
    this.#epoch = epoch;
    this.#mail = mail;
    this.#work = work;
  }

  get item(): LookUp {
    return this;
  }

  resolve(known: KnownMessage | undefined): void {
    this.#tell({ kind: 'look-up', mail: this.#mail, known });
  }

  reject(error: unknown): void {
    this.#tell({ kind: 'failure', of: 'look-up', error });
  }

  #tell(answer: Answer): void {
    try {
      this.#resident.hear(this.#epoch, answer);
    } catch (error) {
      this.#work.report(error);
    }
  }
}

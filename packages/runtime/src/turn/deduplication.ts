import type { KnownMessage } from '@vertep/store';
import type { Activation } from '../activation/activation.js';
import type { Mail } from '../messaging/mail.js';
import type { Parts } from '../parts.js';
import { Batcher } from './batcher.js';

/** Asks the store's index whether an actor already has a message id. */
export class Deduplicator {
  readonly #lookUps: Batcher<{ actor: string; messageId: string }, KnownMessage | undefined>;

  constructor(parts: Parts) {
    this.#lookUps = new Batcher(parts, (ids) => parts.storage.known(ids));
  }

  lookUp(actor: string, messageId: string): Promise<KnownMessage | undefined> {
    return this.#lookUps.ask(actor, { actor, messageId });
  }

  /**
   * Looks mail up for a loaded activation. The answer stays true for as long as its appends succeed: whoever
   * else journals the id moves the head, and a reload has all mail looked up again.
   */
  check(activation: Activation, mail: Mail): void {
    const { generation } = activation;
    activation.heardAtCommit = activation.parts.committer.begun;
    this.lookUp(activation.address, mail.message.messageId).then(
      (known) => {
        if (activation.generation !== generation) return;
        // It is stored, but not by this activation. Only the store knows its place among the rest.
        if (known?.as === 'mail' && !mail.stored && !mail.parked) return activation.reload(0);
        mail.checked = true;
        mail.known = known;
        activation.pump();
      },
      (error: unknown) => activation.generation === generation && activation.storageFailed(error),
    );
  }
}

/**
 * Whether an actor cannot have a send that this node has just committed and is delivering for the first time.
 * Before that commit began the id was nowhere. Since then, a copy could only have reached the activation through a
 * load or a look-up, and one that another node has journaled makes the append fail.
 */
export function cannotHave(activation: Activation, commit: number): boolean {
  return activation.state !== undefined && activation.heardAtCommit < commit;
}

import { decodeValue, withInstances } from '@vertep/core';
import type { Message } from '@vertep/store';
import { AskFailedError, AskTimeoutError } from '../../common/errors.js';
import type { Envelope, Receipt } from '../../common/envelope.js';
import type { Waiter } from '../../activation/mail.js';
import type { Life } from '../life.js';
import { follow } from '../../shell/abort.js';
import type { Work } from '../../shell/work.js';
import { isAnswer } from '../../actor/turn/sends.js';
import { OnFirstUse } from '../../actor/state/on-first-use.js';
import { isKeptAddress, keptAddress } from './kept-address.js';
import type { Reply, KeptAnswers, KeptPorts } from './kept-answers.js';

const PREFIX = 'urn:vertep:ask:';
/** How often an `ask` with an id looks whether another node has stored its answer. */
const POLL_MS = 100;

const keeping = new OnFirstUse(() => import('./kept-answers.js'));

/** Whether an address is that of a caller's `ask`, and so of no actor. */
export function isAskAddress(address: string): boolean {
  return address.startsWith(PREFIX);
}

interface Ports extends KeptPorts {
  life: Life;
  work: Work;
  nodeId: string;
  /** An id that begins with `nodeId` and a dot. */
  newId(): string;
  /** Carries an answer to the node that asked. */
  forward(nodeId: string, envelope: Envelope): Promise<void> | undefined;
}

interface Asker extends Waiter<unknown> {
  to: string;
  /** Looks in the store for its answer. */
  look(): void;
}

/** The callers outside the actor system that wait for a reply, by the address that it will come to. */
export class Asks {
  readonly #ports: Ports;
  readonly #open = new Map<string, Set<Asker>>();

  constructor(ports: Ports) {
    this.#ports = ports;
    follow(ports.life.signal, () => {
      for (const askers of this.#open.values())
        for (const asker of askers) asker.reject(ports.life.refusal());
    });
  }

  /** @param keptFor The actor that is asked, if the caller chose the message's id and may ask again. */
  async ask(
    to: string,
    message: Message,
    timeoutMs: number,
    send: (request: Message) => Promise<Receipt>,
    keptFor?: string,
  ): Promise<unknown> {
    const { shell } = this.#ports;
    const origin =
      keptFor === undefined ? PREFIX + this.#ports.newId() : keptAddress(keptFor, message.messageId);
    const askers = this.#open.get(origin) ?? new Set();
    let asker: Asker | undefined;
    let cancelTimeout: (() => void) | undefined;
    let cancelPoll: (() => void) | undefined;
    try {
      return await new Promise((resolve, reject) => {
        const look = (): void => {
          if (keptFor === undefined || !askers.has(asker!)) return;
          cancelPoll?.();
          cancelPoll = shell.setTimer(POLL_MS, look, { background: true });
          this.#withKept((kept) => kept.find(origin))
            .then((answer) => answer && answerAsker(asker!, answer))
            .catch(reject);
        };
        this.#open.set(origin, askers.add((asker = { to, resolve, reject, look })));
        cancelTimeout = shell.setTimer(timeoutMs, () => reject(new AskTimeoutError(to, timeoutMs)));
        send({ ...message, origin, correlationId: origin }).then(look, reject);
      });
    } finally {
      cancelTimeout?.();
      cancelPoll?.();
      if (askers.delete(asker!) && askers.size === 0) this.#open.delete(origin);
    }
  }

  /** Unless its `ask` has an id, an answer that nobody waits for is dropped: its caller has timed out, or is gone. */
  async answer(envelope: Envelope): Promise<Receipt> {
    const { to, message } = envelope;
    const receipt: Receipt = { messageId: message.messageId, outcome: 'journaled' };
    if (!isAnswer(message.name)) return receipt;
    if (isKeptAddress(to)) {
      await this.#withKept((kept) => kept.keep(to, message));
      for (const asker of this.#open.get(to) ?? []) asker.look();
      return receipt;
    }
    const nodeId = to.slice(PREFIX.length, to.lastIndexOf('.'));
    if (nodeId !== this.#ports.nodeId) await this.#ports.forward(nodeId, envelope);
    for (const asker of this.#open.get(to) ?? []) answerAsker(asker, message);
    return receipt;
  }

  #withKept<Result>(use: (kept: KeptAnswers) => Promise<Result>): Promise<Result> {
    return this.#ports.work.track(
      keeping.load().then(({ KeptAnswers }) => use(new KeptAnswers(this.#ports))),
    );
  }
}

function answerAsker(asker: Asker, { name, payload }: Reply): void {
  const data = payload === undefined ? undefined : withInstances(decodeValue(payload));
  if (name === 'vt:reply') return asker.resolve(data);
  const text = (data as { message?: unknown } | undefined)?.message;
  asker.reject(new AskFailedError(asker.to, typeof text === 'string' ? `${name}: ${text}` : name));
}

import type { Task } from '@vertep/store';
import type { AgendaItem } from '../actor/state/agenda.js';
import { deferrableBy, isDeferred, mayDefer } from '../actor/state/deferral.js';
import type { ActorState } from '../actor/state/state.js';
import type { Commits } from './commits.js';
import type { Context } from './context.js';
import type { Answer, Questions } from './effects.js';
import type { Inbox } from './inbox.js';
import type { Mail } from './mail.js';
import { type Horizon, MailChecks, deferralMarksIn } from './mail-checks.js';
import type { Outbox } from './outbox.js';
import { leadsBackTo, ownSendBefore, sentBefore } from './own-sends.js';
import type { Write } from './write.js';

/**
 * Puts an actor's mail and its agenda in one order, by arrival and due time, and lets no input go before the store has
 * said what must be known of it.
 */
export class Intake {
  readonly #context: Context;
  readonly #inbox: Inbox;
  readonly #questions: Questions;
  #arrivalsAtLoad = 0;
  /** Made on demand, since most actors never store mail. */
  #checks: MailChecks | undefined;
  /** Timers that are due by this time may fire. */
  #firesUntilMs = -Infinity;
  #isCheckingTimers = false;

  constructor(context: Context, inbox: Inbox, questions: Questions) {
    this.#context = context;
    this.#inbox = inbox;
    this.#questions = questions;
  }

  get isBusy(): boolean {
    return this.#checks?.isBusy ?? false;
  }

  /** A load begins, after which nothing that was heard from the store before counts. */
  beginLoad(): void {
    this.#arrivalsAtLoad = this.#inbox.arrivals;
    this.#checks = undefined;
    this.#isCheckingTimers = false;
    this.#inbox.distrust();
  }

  /** Takes in the stored mail that the load found. */
  loaded(tasks: readonly Task[]): void {
    const marks = deferralMarksIn(tasks);
    if (marks.length > 0) this.#needChecks().know(marks);
    this.#merge(tasks);
  }

  /** The inbox has accepted mail. Says whether its turn must wait for the look-up of its id. */
  accepted(mail: Mail): boolean {
    if (mail.stored) this.#needChecks().acceptedStored(mail.arrival);
    const mustLookUp = this.#inbox.beginLookUp(mail);
    if (mustLookUp) this.#questions.ask({ kind: 'look-up', mail });
    return mustLookUp;
  }

  /** The store has mail that the inbox may lack. With `fromSelf`, the actor has just sent it through a transport. */
  missMail(fromSelf: boolean = false): void {
    this.#needChecks().wantRead(this.#horizon(!fromSelf));
  }

  sawRelease(id: string): void {
    this.#needChecks().sawRelease(id);
  }

  allowTimers(untilMs: number): void {
    this.#firesUntilMs = Math.max(this.#firesUntilMs, untilMs);
  }

  forbidTimers(): void {
    this.#firesUntilMs = -Infinity;
  }

  /** Adds to a write that is about to be committed. */
  mark(write: Write): void {
    (write.defers || write.frees ? this.#needChecks() : this.#checks)?.mark(write);
  }

  /**
   * Takes the store's answer to a question.
   * @returns The ids of release marks, the tasks that have an actor woken after a deferral has ended, for
   * which the inbox now holds all the mail.
   */
  hear(answer: Answer): string[] {
    if (answer.kind === 'check-mail') return this.#checks!.checked(answer.work, this.#horizon());
    if (answer.kind === 'read-mail') {
      this.#merge(answer.tasks);
      return this.#checks!.merged();
    }
    if (answer.kind === 'look-up' && !this.#inbox.endLookUp(answer.mail, answer.known)) this.missMail();
    if (answer.kind === 'check-timers') {
      this.#isCheckingTimers = false;
      this.allowTimers(answer.untilMs);
    }
    return [];
  }

  /**
   * The next input, if it may go now. Mail that a state defers is given too, to be set aside.
   * @param item The agenda's first item that is due, if the actor may take one.
   * @param urgent A send to itself that goes before older mail and timers.
   */
  next(
    state: ActorState,
    item: AgendaItem | undefined,
    urgent: AgendaItem | undefined,
  ): Mail | AgendaItem | undefined {
    const input = urgent && this.#mayTake(state, urgent, true) ? urgent : this.#choose(state, item);
    const question = this.#checks?.nextQuestion(this.#inbox.arrivals, this.#canDefer(state));
    if (question) this.#questions.ask(question);
    return input;
  }

  /** Whether an item must wait for something that the actor sent to itself before, through a transport. */
  awaitsOwnSend(address: string, item: AgendaItem, outbox: Outbox | undefined, commits: Commits): boolean {
    const underWay = outbox?.oldestToSelf;
    if (underWay && sentBefore(underWay.id, item.id)) return true;
    for (const { id } of this.#inbox.fromSelf) if (sentBefore(id, item.id)) return true;
    return (
      commits.sendCount > 0 &&
      commits
        .sends()
        .some((unsent) => leadsBackTo(address, unsent, this.#context) && sentBefore(unsent.id, item.id))
    );
  }

  #choose(state: ActorState, item: AgendaItem | undefined): Mail | AgendaItem | undefined {
    const mail = this.#inbox.peek(state);
    if (mail?.lookUp === 'done' && !mail.isDuplicate && isDeferred(state, mail.message)) {
      if (!mail.stored || mail.storedAsDeferred || this.#nothingOlderIsMissing(state, mail)) return mail;
    }
    const earlier = mail && !state.paused && ownSendBefore(state, mail);
    if (earlier) return this.#nothingOlderIsMissing(state, mail) ? earlier : undefined;
    if (item && (!mail || item.dueAtMs <= mail.arrivedAtMs || item.action.kind === 'migrate'))
      return this.#mayTake(state, item, mail !== undefined) ? item : undefined;
    return mail?.lookUp === 'done' && this.#nothingOlderIsMissing(state, mail) ? mail : undefined;
  }

  /** Another process may have stored mail before a timer was due, so a timer waits until the node has looked. */
  #mayTake(state: ActorState, item: AgendaItem, holdsUpMail: boolean): boolean {
    const horizon = this.#checks?.horizon;
    if (!item.delayed) return horizon?.ownSends ?? true;
    if (item.dueAtMs <= this.#firesUntilMs) return item.dueAtMs <= (horizon?.firesUntilMs ?? Infinity);
    // A timer that holds up no other input waits for the node's scan of the wake index, which fires the
    // timers of all actors in due order.
    if (!this.#isCheckingTimers && (holdsUpMail || state.agenda!.undelayed > 0)) {
      this.#isCheckingTimers = true;
      this.#questions.ask({ kind: 'check-timers', atLeastUntilMs: item.dueAtMs });
    }
    return false;
  }

  /** Whether the inbox holds all the stored mail that could be older than this. If it cannot tell, it checks. */
  #nothingOlderIsMissing(state: ActorState, mail: Mail): boolean {
    if (mail.arrival > (this.#checks?.horizon?.arrivals ?? Infinity)) return false;
    if (mail.arrival <= (this.#checks?.checkedArrivals ?? this.#arrivalsAtLoad)) return true;
    const { child, name } = mail.message;
    const isDueInStore = mail.stored && !mail.storedAsDeferred;
    if (!isDueInStore && !child && !mayDefer(state.version, name)) return true;
    this.#needChecks().wantCheck();
    return false;
  }

  #canDefer(state: ActorState): boolean {
    return state.paused || state.children !== undefined || deferrableBy(state.version).length > 0;
  }

  #merge(tasks: readonly Task[]): void {
    this.#inbox.merge(tasks);
    for (const mail of this.#inbox.held())
      if (this.#inbox.beginLookUp(mail)) this.#questions.ask({ kind: 'look-up', mail });
  }

  #horizon(ownSends: boolean = true): Horizon {
    return { arrivals: this.#inbox.arrivals, firesUntilMs: this.#firesUntilMs, ownSends };
  }

  #needChecks(): MailChecks {
    return (this.#checks ??= new MailChecks(this.#arrivalsAtLoad, this.#context.newId));
  }
}

import { type Limits, messageOf } from '@vertep/core';
import type { Agenda, AgendaItem } from '../actor/state/agenda.js';
import { ChartNotLoaded } from '../actor/state/on-first-use.js';
import type { ActorState } from '../actor/state/state.js';
import { Brake } from './brake.js';
import type { Commits } from './commits.js';
import type { Context } from './context.js';
import { followDeploy } from './deploys.js';
import type { Questions } from './effects.js';
import { type Failure, failureAfter } from './failures.js';
import type { Inbox } from './inbox.js';
import type { Intake } from './intake.js';
import { timeFor } from './journal.js';
import { Mail } from './mail.js';
import type { Outbox } from './outbox.js';
import { takeItem, takeMail } from './turn.js';

/** An agenda that grows by its own turns is held at this share of its limit, which leaves room for other turns. */
const AGENDA_BRAKE_LOAD = 0.9;

/** From this share on, what an actor sends to itself goes before more mail and timers, or a backlog of those would fill the agenda. */
const AGENDA_CATCH_UP_LOAD = 0.1;

/** After a turn has failed, the state is to be rebuilt, but only after a span of time and once a promise resolves. */
export interface Setback {
  afterMs: number;
  ready?: Promise<unknown> | undefined;
}

/** Takes an actor's turns, one at a time. It counts their failures, and holds the actor back at its limits. */
export class Turns {
  readonly #context: Context;
  readonly #inbox: Inbox;
  readonly #commits: Commits;
  readonly #questions: Questions;
  /** By the id of the mail or the agenda item. */
  #failures: Map<string, Failure> | undefined;
  #brake: Brake | undefined;
  #ownTurnsInARow = 0;
  /** How many of its own sends may go before older mail and timers. It is a count, so that a loop cannot shut mail out. */
  #ownTurnsFirst = 0;

  constructor(context: Context, inbox: Inbox, commits: Commits, questions: Questions) {
    this.#context = context;
    this.#inbox = inbox;
    this.#commits = commits;
    this.#questions = questions;
  }

  get isHeld(): boolean {
    return this.#brake?.isWaiting ?? false;
  }

  /** Whether it is held at a limit, or in a long run of turns on its own sends. */
  get isRunaway(): boolean {
    return this.isHeld || this.#ownTurnsInARow > this.#context.limits.waitingMessages;
  }

  /** Takes the next turn. Gives false if there is none for now. */
  takeNext(state: ActorState, intake: Intake, outbox: Outbox | undefined, nowMs: number): boolean | Setback {
    if (!state.session) state.version = this.#context.charts.latestFor(state.address);
    const isFull = this.#isFull(outbox);
    const item = isFull && this.#brake?.hasPass ? undefined : this.#dueItem(state, intake, outbox, nowMs);
    const input = intake.next(state, item, item && this.#urgentItem(state, item, intake, outbox));
    if (!input) return false;
    try {
      const deployed = followDeploy(this.#context, state, this.#commits, this.#questions.effects, nowMs);
      if (deployed) return deployed === 'migrated';
    } catch (error) {
      return this.#failed(input.id, error);
    }
    if (isFull && !this.#brake?.hasPass) {
      this.#needBrake().hold('outbox');
      return false;
    }
    const turn = { context: this.#context, state, write: this.#commits.write(), nowMs };
    const failure = this.#failures?.get(input.id);
    const plannedBefore = state.agenda?.size ?? 0;
    try {
      if (input instanceof Mail) takeMail(turn, this.#inbox, input, failure);
      else takeItem(turn, input, failure);
    } catch (error) {
      return this.#failed(input.id, error);
    }
    if (failure && this.#failures!.delete(input.id) && this.#failures!.size === 0) this.#failures = undefined;
    const grewItself = !(input instanceof Mail) && state.agenda!.size > plannedBefore;
    if (grewItself && loadOf(state.agenda!, this.#context.limits) >= AGENDA_BRAKE_LOAD)
      this.#needBrake().hold('agenda');
    else this.#brake?.moved(isFull);
    this.#planCatchUp(input, state.agenda);
    this.#watchForLoop(input);
    return true;
  }

  /** The wait of an actor that was held at a limit is over, or a new load has withdrawn it. */
  waited(outbox: Outbox | undefined): void {
    this.#brake?.waited(this.#isFull(outbox), (outbox?.size ?? 0) + this.#commits.sendCount);
  }

  #isFull(outbox: Outbox | undefined): boolean {
    const { limits } = this.#context;
    const { sendCount } = this.#commits;
    return outbox ? outbox.isFull(limits, sendCount) : sendCount >= limits.waitingMessages;
  }

  #dueItem(
    state: ActorState,
    intake: Intake,
    outbox: Outbox | undefined,
    nowMs: number,
  ): AgendaItem | undefined {
    if (!state.agenda || state.paused || this.#brake?.holdsAgenda) return undefined;
    const item = state.agenda.firstDue(state, timeFor(state, nowMs));
    return item && !item.delayed && intake.awaitsOwnSend(state.address, item, outbox, this.#commits)
      ? undefined
      : item;
  }

  /** The send to itself that should go next, if the actor is catching up on those. Overdue timers do not hide it. */
  #urgentItem(
    state: ActorState,
    due: AgendaItem,
    intake: Intake,
    outbox: Outbox | undefined,
  ): AgendaItem | undefined {
    if (this.#ownTurnsFirst <= 0) return undefined;
    if (!due.delayed) return due;
    const item = state.agenda!.firstUndelayed(state);
    return item && intake.awaitsOwnSend(state.address, item, outbox, this.#commits) ? undefined : item;
  }

  #failed(id: string, error: unknown): Setback {
    if (error instanceof ChartNotLoaded) return { afterMs: 0, ready: error.loaded };
    const { maxAttempts, failureBackoffMs } = this.#context;
    const failure = failureAfter(this.#failures?.get(id), error, maxAttempts);
    (this.#failures ??= new Map()).set(id, failure);
    if (failure.rollback) return { afterMs: 0 };
    const isLast = failure.poison !== undefined;
    const count = `attempt ${failure.attempts} of ${isLast ? failure.attempts : maxAttempts}`;
    this.#questions.effects.emit({
      kind: 'log',
      level: 'error',
      message: `A turn failed (${count}): ${messageOf(error)}`,
    });
    return { afterMs: isLast ? 0 : failureBackoffMs };
  }

  #planCatchUp(input: Mail | AgendaItem, agenda: Agenda | undefined): void {
    if (!agenda || loadOf(agenda, this.#context.limits) < AGENDA_CATCH_UP_LOAD) this.#ownTurnsFirst = 0;
    else if (input instanceof Mail || input.delayed) this.#ownTurnsFirst = agenda.undelayed;
    else this.#ownTurnsFirst--;
  }

  /** A loop that does not grow meets no limit, but it fills the journal all the same. */
  #watchForLoop(input: Mail | AgendaItem): void {
    this.#ownTurnsInARow = input instanceof Mail || input.delayed ? 0 : this.#ownTurnsInARow + 1;
    if (this.#ownTurnsInARow !== this.#context.limits.waitingMessages + 1) return;
    const message = `The actor has taken ${this.#ownTurnsInARow} turns in a row on its own sends. Look for a loop that never ends.`;
    this.#questions.effects.emit({ kind: 'runaway', message });
  }

  #needBrake(): Brake {
    return (this.#brake ??= new Brake(this.#inbox, this.#questions));
  }
}

/** How near an agenda is to its nearest limit: 1 is at it. */
function loadOf({ size, bytes, undelayed }: Agenda, limits: Limits): number {
  return Math.max(size / limits.timers, bytes / limits.waitingBytes, undelayed / limits.waitingMessages);
}

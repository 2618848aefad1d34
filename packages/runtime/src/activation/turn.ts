import { VertepError } from '@vertep/core';
import type { Message } from '@vertep/store';
import { planner } from '../actor/migration/planner.js';
import type { AgendaItem } from '../actor/state/agenda.js';
import { isDeferred, mayDefer } from '../actor/state/deferral.js';
import { unsentTask } from '../actor/state/unsent.js';
import { errorEvent, messageOfItem } from '../actor/turn/apply.js';
import type { EntryDetail } from '../actor/turn/detail.js';
import { receiverOf } from '../actor/turn/input.js';
import { isRefusal, refusalFor } from '../actor/turn/refusals.js';
import { failedStartLetter, rollbackDetail } from '../actor/turn/rollback.js';
import { append } from '../common/append.js';
import type { Receipt } from '../common/envelope.js';
import type { Failure } from './failures.js';
import type { Inbox } from './inbox.js';
import { type Turn, journal } from './journal.js';
import type { Mail } from './mail.js';
import type { Planned } from './write.js';
import { reportIn } from '../actor/state/job.js';

/** The turn of a message. If it throws, the message is still in the inbox, and the state is half changed. */
export function takeMail(turn: Turn, inbox: Inbox, mail: Mail, failure: Failure | undefined): void {
  const { state, write } = turn;
  const { arrivedAtMs } = mail;
  const checked =
    mail.message.unchecked && !mail.isDuplicate
      ? turn.context.charts.checkLate(state.address, mail.message)
      : mail.message;
  if (checked instanceof Error) return refuseLate(turn, inbox, mail, checked);
  const message = checked;

  // 1. Receive the oldest message that no active state defers.
  if (!mail.isDuplicate && startsAlone(turn, message, failure)) return void journal(turn, { kind: 'start' });
  if (!mail.isDuplicate && isDeferred(state, message)) return defer(turn, inbox, mail);

  // 2. Drop it if it is a duplicate, or if nobody is there to take it.
  const report = reportIn(state, message);
  let receipt = mail.isDuplicate ? duplicateReceipt(mail) : turnAway(turn, mail, report, failure);

  // 3. Stamp the time and run one macrostep.
  if (!receipt) {
    const detail = withFailure(
      typeof report === 'object' ? { job: report } : undefined,
      turn,
      message,
      failure,
    );
    const draft = journal(turn, { kind: 'input', input: message, detail, arrivedAtMs });
    const outcome = draft.refusal ? 'dead-letter' : 'journaled';
    // The configuration is frozen, and for such an array `slice` takes a slow path.
    receipt = {
      messageId: mail.id,
      outcome,
      position: state.position,
      configuration: [...state.session!.configuration],
    };
    if (draft.detail?.errors) receipt.errors = draft.detail.errors;
  }

  // 4. Append. 5. Acknowledge and dispatch. The activation does both for the whole write.
  inbox.take(mail);
  if (!mail.isDuplicate || mail.stored || mail.result) return write.addHandled(mail, receipt);
  inbox.forget(mail);
  mail.acknowledge(receipt);
}

/** The turn of a timer, or of a message from one of the actor's own charts. */
export function takeItem(turn: Turn, item: AgendaItem, failure: Failure | undefined): void {
  const input = messageOfItem(turn.state, item);
  const detail = withFailure(undefined, turn, input, failure);
  if (item.action.kind !== 'migrate' || detail?.failed !== undefined)
    journal(turn, { kind: 'input', input, detail });
  else journal(turn, requestedMigration(turn, item.action, input, failure));
}

/** The first entry usually holds the start and a message. If the chart may defer that message, it starts alone. */
function startsAlone({ state }: Turn, { child, name }: Message, failure: Failure | undefined): boolean {
  return (
    !state.session &&
    !child &&
    !failure?.rollback &&
    failure?.poison === undefined &&
    mayDefer(state.version, name)
  );
}

function defer({ context, write }: Turn, inbox: Inbox, mail: Mail): void {
  const refusal = mail.isRefusable && inbox.deferralRefusal(context.limits);
  if (refusal) inbox.refuse(mail, refusal);
  else if (inbox.defer(mail)) write.addDeferred(mail);
}

/** Its schema refuses mail that has been acknowledged already, so it is kept as a dead letter. */
function refuseLate({ write, nowMs }: Turn, inbox: Inbox, mail: Mail, { message: cause }: Error): void {
  write.addDeadLetter({ message: mail.message, reason: 'error', detail: cause, time: nowMs });
  inbox.take(mail);
  write.addHandled(mail, {
    messageId: mail.id,
    outcome: 'dead-letter',
    errors: [{ message: cause, handled: false }],
  });
}

function duplicateReceipt({ id: messageId, known, inDoubt }: Mail): Receipt {
  const position = known!.as === 'entry' ? known!.position : undefined;
  // If a commit that seemed to fail had stored it, its sender is hearing for the first time.
  const earned =
    inDoubt?.findLast((receipt) => receipt.position === position && receipt.outcome !== 'queued') ??
    inDoubt?.find(({ outcome }) => outcome === 'queued');
  return earned ?? { messageId, outcome: 'duplicate', ...(position !== undefined && { position }) };
}

/** The receipt of mail that gets no entry. What is worth keeping of it becomes a dead letter. */
function turnAway(
  { state, write, nowMs }: Turn,
  mail: Mail,
  report: ReturnType<typeof reportIn>,
  failure: Failure | undefined,
): Receipt | undefined {
  const { message, id: messageId } = mail;
  if (report) return report === 'stale' ? { messageId, outcome: 'dead-letter' } : undefined;
  if (!state.session && failure?.rollback && failure.rollback.messageId === undefined) {
    write.addDeadLetter(failedStartLetter(failure.rollback, message, nowMs));
    return { messageId, outcome: 'dead-letter', errors: failure.rollback.errors };
  }
  const poison = failure?.poison;
  // A supervised child is restarted for poison, which takes an entry.
  if (poison !== undefined && state.children?.get(message.child?.split('#')[0] ?? '')?.policy)
    return undefined;
  const receiver = state.session || message.child || message.answers ? receiverOf(state, message) : undefined;
  const reason = typeof receiver === 'string' ? receiver : poison === undefined ? undefined : 'poison';
  if (reason === undefined) return undefined;
  // A chart that has ended misses nothing if a worker's job went well, or if a send of its own is a dead letter already.
  // Nor does a chart that has stopped waiting miss the news that no answer will come.
  const isNeedless =
    reason !== 'poison' &&
    ((message.platform && !message.answers && (mail.result || message.name === 'vt:reply')) ||
      isRefusal(message));
  if (!isNeedless) write.addDeadLetter({ message, reason, detail: poison, time: nowMs });
  const refusal = state.terminated && refusalFor(state.address, message, Math.floor(nowMs));
  if (refusal) {
    write.putTask(unsentTask(refusal));
    write.sends = append(write.sends, refusal);
  }
  return { messageId, outcome: 'dead-letter' };
}

/** Adds that the entry only records a failure, if it does. */
function withFailure(
  detail: EntryDetail | undefined,
  { state }: Turn,
  input: Message,
  failure: Failure | undefined,
): EntryDetail | undefined {
  if (failure?.poison !== undefined) return { ...detail, failed: failure.poison };
  const rollback = failure?.rollback && rollbackDetail(failure.rollback, state.position + 1, input);
  return rollback ? { ...detail, ...rollback } : detail;
}

/** The entry for a `<vt:migrate>`. If the migration is refused, the chart gets `error.execution` instead. */
function requestedMigration(
  turn: Turn,
  request: { to: string; migration: string },
  input: Message,
  failure: Failure | undefined,
): Planned {
  const { context, state } = turn;
  const { planMigration, refused } = planner.loaded;
  try {
    const migration = context.charts.migration(request.migration);
    if (migration.to !== request.to)
      throw refused(state, `${migration.iri} leads to ${migration.to}, not ${request.to}`);
    return { kind: 'migration', input, detail: planMigration(context.charts, state, migration) };
  } catch (error) {
    if (!(error instanceof VertepError)) throw error;
    const refusal = errorEvent(input.messageId, 'error.execution', error.message, error.code);
    return { kind: 'input', input: refusal, detail: withFailure(undefined, turn, refusal, failure) };
  }
}

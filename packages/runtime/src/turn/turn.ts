import { messageOf, toJson } from '@vertep/core';
import type { Entry, Message } from '@vertep/store';
import type { Activation } from '../activation/activation.js';
import { snapshotIfDue } from '../activation/snapshots.js';
import { applyEntry, messageOfItem, receiverOf } from '../actor/apply.js';
import type { EntryDetail } from '../actor/detail.js';
import { Draft } from '../actor/draft.js';
import { syncJobs } from '../invocation/jobs.js';
import { deferralStamp, isDeferring } from '../messaging/deferral.js';
import { Mail } from '../messaging/mail.js';
import type { AgendaItem } from '../timers/agenda.js';
import { migrateOnRequest } from '../versions/migrate.js';
import { receive } from './receive.js';
import { settle, turnAway } from './settle.js';

/**
 * One turn. Steps 1 to 3 are here; the committer does step 4 for many turns at once, and then calls
 * `acknowledge` and `dispatch`.
 * @returns Whether there was anything to do.
 */
export function takeTurn(activation: Activation): boolean {
  // 1. Receive the oldest message that no active state defers.
  const next = receive(activation);
  if (!next) return false;
  if (!(next instanceof Mail)) {
    takeAgendaTurn(activation, next);
    return true;
  }

  // 2. Drop it if it is a duplicate, or if nobody is there to take it.
  const state = activation.state!;
  const receiver =
    state.session || next.message.child || next.message.answers ? receiverOf(state, next.message) : undefined;
  if (turnAway(activation, next, typeof receiver === 'string' ? receiver : undefined)) return true;

  // 3. Stamp the time and run one macrostep.
  let detail: EntryDetail | undefined = next.report && { job: next.report };
  if (next.failedTurns >= activation.parts.settings.maxAttempts)
    detail = { ...detail, failed: next.failure! };
  let draft: Draft;
  try {
    draft = journal(activation, 'input', next.message, detail);
  } catch (error) {
    activation.turnFailed(error, next);
    return false;
  }
  const { messageId } = next.message;
  // It is frozen, and for such an array `slice` takes a slow path.
  const configuration = [...state.session!.configuration];
  const outcome = draft.refusal ? 'dead-letter' : 'journaled';
  settle(activation, next, { messageId, outcome, position: state.position, configuration });
  return true;
}

function takeAgendaTurn(activation: Activation, item: AgendaItem): void {
  const message = messageOfItem(activation.state!, item);
  const attempts =
    activation.failing?.id === item.id
      ? activation.failing
      : { id: item.id, failedTurns: 0, failure: undefined };
  try {
    if (attempts.failedTurns >= activation.parts.settings.maxAttempts) {
      journal(activation, 'input', message, { failed: attempts.failure! });
    } else if (item.action.kind === 'migrate') migrateOnRequest(activation, item.action, message);
    else journal(activation, 'input', message);
  } catch (error) {
    activation.turnFailed(error, (activation.failing = attempts));
  }
}

/** Advances an activation by one entry, and adds the entry to its pending write. */
export function journal(
  activation: Activation,
  kind: Entry['kind'],
  input?: Message,
  detail?: EntryDetail,
): Draft {
  const { parts } = activation;
  const state = activation.state!;
  if (state.surroundings !== parts.surroundings) {
    if (JSON.stringify(state.surroundings) === JSON.stringify(parts.surroundings))
      state.surroundings = parts.surroundings;
    else detail = { ...detail, surroundings: parts.surroundings };
  }
  if (state.position === 0 && kind !== 'fork') state.version = parts.registry.latestFor(state.address);
  const time = Math.max(Math.floor(parts.shell.now()), state.time);
  const draft = new Draft(state, parts.registry, time, detail);
  const deferredBefore = isDeferring(state) ? deferralStamp(state) : undefined;
  const applied = parts.probe ? parts.probe.applyEntry(draft, kind, input) : applyEntry(draft, kind, input);

  const write = activation.write(state.position - 1);
  write.addTurn(applied, draft);
  if (deferredBefore !== undefined && deferredBefore !== deferralStamp(state))
    activation.mailSync.release(write);
  if (draft.refusal)
    write.addDeadLetter({ message: input!, reason: draft.refusal, detail: detail?.failed, time });
  snapshotIfDue(activation, applied.entry);
  parts.committer.countEntry(activation);
  parts.committer.soon(activation);
  return draft;
}

/** Step 5 begins: the commit is durable, so the senders may know. */
export function acknowledge(activation: Activation): void {
  const write = activation.inFlight;
  if (!write) return;
  write.mail.forEach((mail, index) => {
    const receipt = write.receipts[index]!;
    // Deferred mail stays in the mailbox, and may already have its turn in the next write.
    if (receipt.outcome === 'queued') mail.stored = true;
    else activation.mailbox.forget(mail);
    mail.acknowledge(receipt);
  });
  if (write.commands) for (const command of write.commands) command.resolve();
}

/** Step 5 ends: sends leave, timers are armed, jobs start and stop, and the next turns run. */
export function dispatch(activation: Activation): void {
  const write = activation.endCommit();
  if (!write) return;
  const { parts, address } = activation;
  if (write.unsent) activation.post(write.unsent, write.commit);
  if (write.firstDueAtMs < Infinity) parts.wake.expect(write.firstDueAtMs);
  syncJobs(activation);
  activation.pump();
  if (write.entries.length > 0 && parts.watchers.size > 0)
    parts.watchers.get(address)?.forEach((notify) => notify());
  if (write.notes) for (const note of write.notes) report(activation, note);
}

function report({ parts, address: actor }: Activation, note: NonNullable<Draft['notes']>[number]): void {
  try {
    if (note.kind === 'unhandled-error') return parts.logger.warn(`${note.name}: ${note.message}`, { actor });
    const { label, value } = note;
    const text = value === undefined || typeof value === 'string' ? value : JSON.stringify(toJson(value));
    parts.logger.info([label, text].filter(Boolean).join(': '), { actor });
  } catch (error) {
    // The rest of the batch must still be dispatched.
    parts.work.detach(Promise.reject(new Error(`Logging for ${actor} failed: ${messageOf(error)}`)));
  }
}

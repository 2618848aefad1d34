import { DEFAULT_LIMITS } from '@vertep/core';
import { ConflictError, CorruptionError, StorageError } from '@vertep/store';
import { Activation } from '../../src/activation/activation.js';
import { versionOfText } from '../../src/actor/state/chart-version.js';
import { DEFAULT_SURROUNDINGS, newActor } from '../../src/actor/state/state.js';
import { applyEntry } from '../../src/actor/turn/apply.js';
import { detailOf } from '../../src/actor/turn/detail.js';
import { replayEntry } from '../../src/actor/turn/replay.js';
import { at, chart } from '../world.js';
import { describeBatch, mailOf } from './script.js';

const ADDRESS = at('subject');
const ERRORS = {
  conflict: new ConflictError(ADDRESS, 0),
  fault: new StorageError('Down.'),
  damage: new CorruptionError('Damaged.'),
};

/** The events of an activation of this chart, for `play`. After each it takes its turns, if it has asked to. */
export const activationOf =
  (body, { limits = {}, ...settings } = {}) =>
  (note) => {
    const version = versionOfText(JSON.stringify(chart(body)));
    const charts = {
      version: () => version,
      latestFor: () => version,
      errorsOption: () => undefined,
      dueMigration: () => undefined,
      functionsFor: () => undefined,
      missingFunctions: () => [],
    };
    const context = {
      limits: { ...DEFAULT_LIMITS, ...limits },
      maxAttempts: 2,
      failureBackoffMs: 1000,
      snapshotInterval: 0,
      entriesPerWrite: 256,
      charts,
      surroundings: () => DEFAULT_SURROUNDINGS,
      destinationOf: (address) => ({ address, transport: undefined }),
      workerOf: () => undefined,
      apply: applyEntry,
      newId: () => 'id',
      ...settings,
    };
    const asked = new Map();
    const journal = [];
    let nowMs = 0;
    let wantsRun = false;
    let wantsCommit;
    let write, batch;

    const activation = new Activation(ADDRESS, context, {
      emit(effect) {
        if (effect.kind === 'run') wantsRun = true;
        else if (effect.kind === 'commit')
          wantsCommit = effect.urgent || wantsCommit === 'commit' ? 'commit' : 'commit later';
        else if (effect.kind === 'deliver') note(describeBatch((batch = effect.batch)));
        else if (effect.kind !== 'ask') note(effect.level ?? effect.kind);
        else {
          const { kind, mail, afterMs, ms } = effect.question;
          const name = mail ? `${kind} ${mail.id}` : kind;
          asked.set(name, effect);
          note(afterMs || ms ? `${name} ${afterMs || ms} ms` : name);
        }
      },
    });
    const answer = (name, fields) => {
      const { epoch, question } = asked.get(name);
      activation.hear(epoch, { ...question, ...fields }, nowMs);
    };
    const replayed = () => {
      const state = newActor(ADDRESS, version);
      for (const entry of journal) replayEntry(state, charts, entry, detailOf(entry), undefined);
      return state;
    };
    const accept = (isNew) => (messageId, name) =>
      activation.accept(mailOf(note, { messageId, name }, { nowMs, isNew }));

    return {
      afterEach() {
        while (wantsRun) for (wantsRun = false; activation.step(nowMs););
        if (wantsCommit && activation.bytesToCommit !== undefined) note(wantsCommit);
        wantsCommit = undefined;
      },
      time: (ms) => (nowMs = Number(ms)),
      load: () => activation.load(),
      loaded: () => answer('load', { state: replayed(), letterCount: 0, tasks: [] }),
      loadFails: (error) => answer('load', { kind: 'failure', of: 'load', error: ERRORS[error] }),
      restored: () => answer('restore', { state: replayed() }),
      waited: () => answer('wait', {}),
      timersChecked: () => answer('check-timers', { untilMs: nowMs }),
      mail: accept(true),
      mailWithOwnId: accept(false),
      lookedUp(id) {
        const position = journal.find(({ input }) => input?.messageId === id)?.position;
        answer(`look-up ${id}`, { known: position && { as: 'entry', position } });
      },
      timerIsDue: () => activation.notice({ kind: 'timer', dueAtMs: nowMs }),
      begin() {
        write = activation.beginCommit().forStore(ADDRESS, undefined);
        note(describeWrite(write));
      },
      succeeded() {
        journal.push(...write.entries);
        activation.commitSucceeded(1, nowMs);
      },
      failed: (error) => activation.commitFailed(ERRORS[error]),
      landsAllTheSame: () => journal.push(...write.entries),
      arrived: () => activation.delivered(batch, batch.sends.length, undefined, nowMs),
      retire: () => activation.retire(),
      close: () => activation.close(new Error('closed')),
      look: () =>
        note(['isIdle', 'isBroken', 'hasRetired'].filter((flag) => activation[flag]).join(' ') || 'busy'),
    };
  };

function describeWrite({ entries, putTasks, removeTasks, deadLetters }) {
  return [
    ...entries.map(({ position, input, kind }) => `#${position} ${input?.name ?? kind}`),
    ...(putTasks ?? []).map(({ kind }) => `+${kind}`),
    ...(removeTasks ?? []).map(({ kind }) => `-${kind}`),
    ...(deadLetters ?? []).map(({ reason }) => `dead letter (${reason})`),
  ].join(', ');
}

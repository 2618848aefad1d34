import type { JournalStore } from '../journal/journal-store.js';
import {
  ACTOR,
  addressOf,
  append,
  commit,
  creation,
  entry,
  keysOfOneShard,
  letter,
  ODD_TEXTS,
  START_MS,
  task,
} from './samples.js';
import { same, testCase } from './test-case.js';

const known = (store: JournalStore, ...ids: string[]) =>
  store.known(ids.map((messageId) => ({ actor: ACTOR, messageId })));

/** Deduplication and dead letters. */
export const messageCases = [
  testCase('a message id is known only to the actor that has it', async (store) => {
    const other = keysOfOneShard(store, 2)[1]!;
    await commit(store, { ...creation('42'), entries: [entry(1), entry(2)] }, creation(other));
    const asked = [ACTOR, addressOf(other), ACTOR].map((actor) => ({ actor, messageId: 'm2' }));
    const found = { as: 'entry', position: 2 };
    same(await store.known(asked), [found, undefined, found], 'known');
  }),

  testCase('a dead letter outranks mail, and an entry outranks both', async (store) => {
    await commit(store, { actor: ACTOR, putTasks: [task('mail', 'm1', null), task('timer', 'timer', 1)] });
    same(await known(store, 'm1', 'timer'), [{ as: 'mail' }, undefined], 'with mail');
    await commit(store, { actor: ACTOR, deadLetters: [letter('m1')] });
    same(await known(store, 'm1'), [{ as: 'dead-letter' }], 'with a dead letter');
    await commit(store, creation('42'));
    same(await known(store, 'm1'), [{ as: 'entry', position: 1 }], 'with an entry');
  }),

  testCase('mail that was removed is no longer known', async (store) => {
    await commit(store, { actor: ACTOR, putTasks: [task('mail', 'm1', 1)] });
    await commit(store, { actor: ACTOR, removeTasks: [{ kind: 'mail', id: 'm1' }] });
    same(await known(store, 'm1'), [undefined], 'known');
  }),

  testCase('odd message ids are distinct, and stay known behind a snapshot', async (store) => {
    const ids = [...ODD_TEXTS, 'x'.repeat(1024), 'half \ud800', 'half \ud801'];
    const entries = ids.map((messageId, index) => entry(index + 1, { input: { messageId, name: 'tick' } }));
    await commit(store, { ...creation('42'), entries });
    await commit(store, {
      ...append(ACTOR, entry(ids.length + 1)),
      snapshot: { position: ids.length + 1, body: '{}' },
    });
    same(
      await known(store, ...ids),
      entries.map(({ position }) => ({ as: 'entry', position })),
      'known',
    );
    same(
      await known(store, 'nul', 'b', 'half \ud802'),
      [undefined, undefined, undefined],
      'ids that were never sent',
    );
  }),

  testCase('dead letters come back whole, oldest first', async (store) => {
    const letters = ODD_TEXTS.map((text, index) => ({
      message: {
        messageId: text,
        name: text,
        payload: JSON.stringify(text),
        origin: text,
        platform: true as const,
      },
      reason: text,
      detail: text,
      to: text,
      time: START_MS + Math.floor(index / 3),
    }));
    await commit(store, { actor: ACTOR, deadLetters: letters.slice(0, 10) });
    await commit(store, { actor: ACTOR, deadLetters: letters.slice(10) });
    same(await store.deadLetters(ACTOR), letters, 'dead letters');
    same(await store.deadLetters(addressOf('other')), [], 'those of another actor');
  }),

  testCase('a dead letter is recorded once', async (store) => {
    const again = letter('a', { reason: 'again' });
    await commit(store, { actor: ACTOR, deadLetters: [letter('a'), again] });
    await commit(store, { actor: ACTOR, deadLetters: [again] });
    same(await store.deadLetters(ACTOR), [letter('a')], 'dead letters');
  }),

  testCase('a retired dead letter is not listed, stays known, and does not come back', async (store) => {
    await commit(store, { actor: ACTOR, deadLetters: [letter('a'), letter('b')] });
    await commit(store, { actor: ACTOR, retireDeadLetters: ['a', 'missing'] });
    await commit(store, { actor: ACTOR, deadLetters: [letter('a')] });
    same(await store.deadLetters(ACTOR), [letter('b')], 'dead letters');
    same(await known(store, 'a', 'missing'), [{ as: 'dead-letter' }, undefined], 'known');
  }),

  testCase('one dead letter is read by its message id, unless it is retired', async (store) => {
    await commit(store, { actor: ACTOR, deadLetters: [letter('a'), letter('b'), letter('c')] });
    await commit(store, { actor: ACTOR, retireDeadLetters: ['a'] });
    same(await store.deadLetters(ACTOR, 'b'), [letter('b')], 'a listed letter');
    same(await store.deadLetters(ACTOR, 'a'), [], 'a retired letter');
    same(await store.deadLetters(ACTOR, 'missing'), [], 'an unknown id');
  }),
];

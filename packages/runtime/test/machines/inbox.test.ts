import { DEFAULT_LIMITS } from '@vertep/core';
import { test } from 'vitest';
import { Inbox } from '../../src/activation/inbox.js';
import { mailTask } from '../../src/activation/mail.js';
import { newActor } from '../../src/actor/state/state.js';
import { mailOf, play } from './script.js';

/** `bob.1` is mail from the actor bob, and an id with no dot is from outside. No state defers anything. */
const inbox = (limits) => (note) => {
  const box = new Inbox('self');
  const state = newActor('self', undefined);
  const taken = [];
  const messageOf = (id) => ({
    messageId: id,
    name: 'e',
    payload: id,
    origin: id.includes('.') ? id.split('.')[0] : undefined,
  });
  return {
    offer: (...ids) =>
      ids.forEach((id) => box.offer(mailOf(note, messageOf(id)), { ...DEFAULT_LIMITS, ...limits })),
    take() {
      const mail = box.peek(state);
      box.take(mail);
      taken.push(mail);
      note(mail.id);
    },
    committed: () =>
      taken.splice(0).forEach((mail) => box.acknowledge(mail, { messageId: mail.id, outcome: 'journaled' })),
    commitFailed() {
      box.doubt(
        taken,
        taken.map(({ id }) => ({ messageId: id, outcome: 'journaled' })),
      );
      box.putBack(taken.splice(0));
    },
    refuse: () => box.refuse(box.peek(state), new Error('no room')),
    storeHas: (...ids) => box.merge(ids.map((id) => mailTask(messageOf(id), 0, 0))),
    favourActors: () => note(String(box.favourActors())),
    look: () =>
      note(
        box
          .held()
          .map(({ id }) => id)
          .join(' ') || 'empty',
      ),
  };
};

test('mail is taken oldest first, and answered only once its turn is committed', () => {
  play(
    inbox({}),
    `
    offer a b
    take      => a
    take      => b
    look      => empty
    committed => a journaled; b journaled`,
  );
});

test('a repeat waits for the receipt of the original, before or after its turn', () => {
  play(
    inbox({}),
    `
    offer a a
    look      => a
    take      => a
    offer a
    look      => empty
    committed => a journaled; a duplicate; a duplicate`,
  );
});

test('mail whose commit failed goes back in front', () => {
  play(
    inbox({}),
    `
    offer a b c
    take => a
    take => b
    offer d
    commitFailed
    look => a b c d`,
  );
});

test('at a limit new mail is refused, but a repeat is not', () => {
  play(
    inbox({ waitingMessages: 2, waitingBytes: 10 }),
    `
    offer a b c => c rejected (waitingMessages)
    offer b
    take        => a
    take        => b
    offer averylongone d => d rejected (waitingBytes)
    take        => averylongone
    offer d
    look        => d`,
  );
});

test("with a refused message go its sender's later ones, which must not overtake it", () => {
  play(
    inbox({}),
    `
    offer bob.1 eve.1 a bob.2
    refuse => bob.1 rejected (no room); bob.2 rejected (no room)
    look   => eve.1 a`,
  );
});

test('stored mail goes first, whatever the limit, and a copy in memory becomes the stored one', () => {
  play(
    inbox({ waitingMessages: 2 }),
    `
    offer a b
    storeHas x b y => b duplicate
    look           => x b y a
    offer x        => x duplicate
    take           => x
    storeHas x b y
    look           => b y a`,
  );
});

test('mail that a doubtful commit has stored is queued, and no duplicate', () => {
  play(
    inbox({}),
    `
    offer a
    take       => a
    commitFailed
    storeHas a => a queued`,
  );
});

test('while other actors are favoured, their mail goes first and has more room', () => {
  play(
    inbox({ waitingMessages: 3 }),
    `
    offer a bob.1 b bob.2 => bob.2 rejected (waitingMessages)
    favourActors          => 1
    offer bob.2 c         => c rejected (waitingMessages)
    look                  => bob.1 a b bob.2`,
  );
});

test('favoured actors have room even behind more stored mail than the limit allows', () => {
  play(
    inbox({ waitingMessages: 2 }),
    `
    storeHas a b c d e
    favourActors            => 0
    offer bob.1 bob.2 bob.3 => bob.3 rejected (waitingMessages)`,
  );
});

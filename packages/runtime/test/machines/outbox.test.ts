import { DEFAULT_LIMITS } from '@vertep/core';
import { test } from 'vitest';
import { Outbox } from '../../src/activation/outbox.js';
import { UndeliverableError } from '../../src/common/errors.js';
import { describeBatch, play } from './script.js';

/** The receiver `wire` is behind a transport, and the resolver of `nowhere` throws. */
const outbox = (limits) => (note) => {
  const batches = new Map();
  const destinationOf = (address) => {
    if (address === 'nowhere') throw new Error('No resolver.');
    return { address, transport: address === 'wire' ? 'urn:wire' : undefined };
  };
  const emit = (effect) => {
    if (effect.kind === 'deliver') batches.set(effect.batch.receiver, effect.batch);
    note(effect.kind === 'deliver' ? describeBatch(effect.batch) : effect.level);
  };
  const box = new Outbox('self', { destinationOf }, { emit });
  const told = [];
  const tell = (mail) => mail && told.push(mail) && note(`${mail.message.name} for ${mail.result.sendId}`);
  const add = (to, names, payload) =>
    box
      .add(
        names.map((name) => ({ id: name, to, sentAtMs: 0, message: { messageId: name, name, payload } })),
        1,
        0,
      )
      .forEach(tell);
  const end = (to, count, error) => tell(box.delivered(batches.get(to), Number(count), error, 0));
  return {
    send: (to, ...names) => add(to, names, undefined),
    sendLarge: (to, ...names) => add(to, names, 'x'.repeat(600_000)),
    sendMany: (to, count) =>
      add(
        to,
        Array.from({ length: Number(count) }, (_, index) => `s${index}`),
        undefined,
      ),
    arrived: (to) => end(to, batches.get(to).sends.length, undefined),
    refusedAfter: (count, to) => end(to, count, new Error('Busy.')),
    undeliverableAfter: (count, to) => end(to, count, new UndeliverableError('Gone.')),
    errorIsCommitted: () => told.shift().acknowledge({ outcome: 'journaled' }),
    look: () => note(`holds ${box.size}${box.isFull({ ...DEFAULT_LIMITS, ...limits }, 0) ? ', full' : ''}`),
  };
};

test('a lane has one batch on its way, and gathers the next meanwhile', () => {
  play(
    outbox({}),
    `
    send bob a b => deliver a b to bob
    send bob c
    send bob d
    arrived bob  => deliver c d to bob
    arrived bob
    look         => holds 0`,
  );
});

test('a refused send keeps its place, waits ever longer, and delays no other receiver', () => {
  play(
    outbox({}),
    `
    send bob a b c     => deliver a b c to bob
    refusedAfter 1 bob => warn; deliver b c to bob after 100 ms
    send bob d
    send eve e         => deliver e to eve
    refusedAfter 0 bob => deliver b c d to bob after 200 ms
    refusedAfter 0 bob => deliver b c d to bob after 400 ms
    refusedAfter 2 bob => warn; deliver d to bob after 100 ms
    arrived bob
    look               => holds 1`,
  );
});

test('a transport gets one send at a time', () => {
  play(
    outbox({}),
    `
    send wire a b => deliver a to wire
    arrived wire  => deliver b to wire`,
  );
});

test('a batch is bounded in count and in bytes', () => {
  play(
    outbox({}),
    `
    sendMany bob 600    => deliver 512 sends to bob
    arrived bob         => deliver 88 sends to bob
    sendLarge eve a b c => deliver a b to eve
    arrived eve         => deliver c to eve`,
  );
});

test('a send that can never arrive becomes an error, and is held until that is committed', () => {
  play(
    outbox({}),
    `
    send bob a b c           => deliver a b c to bob
    undeliverableAfter 1 bob => deliver c to bob; error.communication for b
    arrived bob
    send nowhere d           => error.communication for d
    look                     => holds 2
    errorIsCommitted
    errorIsCommitted
    look                     => holds 0`,
  );
});

test('a send that a load finds again is not sent twice', () => {
  play(
    outbox({}),
    `
    send bob a   => deliver a to bob
    send bob a b
    arrived bob  => deliver b to bob`,
  );
});

test('it is full by count or by bytes, until its sends have arrived', () => {
  play(
    outbox({ waitingMessages: 2, waitingBytes: 500_000 }),
    `
    send bob a b    => deliver a b to bob
    look            => holds 2, full
    arrived bob
    sendLarge bob c => deliver c to bob
    look            => holds 1, full
    arrived bob
    look            => holds 0`,
  );
});

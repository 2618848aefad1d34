import { expect, test } from 'vitest';
import { Brake } from '../../src/activation/brake.js';
import { Questions } from '../../src/activation/effects.js';
import { Inbox } from '../../src/activation/inbox.js';

/** The seconds of the wait that follows each wait, given how many sends were unsent when that one ended. */
function waitsAfter(unsentCounts) {
  const seconds = [];
  const emit = ({ kind, question }) => kind === 'ask' && seconds.push(question.ms / 1000);
  const brake = new Brake(new Inbox('urn:test:a/1'), new Questions({ emit }));
  brake.hold('outbox');
  for (const unsent of unsentCounts) {
    brake.waited(true, unsent);
    brake.hold('outbox');
  }
  return seconds.slice(1);
}

test('the waits double while a full outbox grows', () => {
  expect(waitsAfter([4, 5, 6, 7])).toEqual([1, 2, 4, 8]);
});

test('the waits are short once a full outbox has stopped growing, at whatever size', () => {
  expect(waitsAfter([4, 6, 6, 5, 6])).toEqual([1, 2, 1, 1, 1]);
});

test('an outbox that grows now and then still meets longer and longer waits', () => {
  expect(waitsAfter([4, 5, 5, 6, 6, 7])).toEqual([1, 2, 1, 4, 1, 8]);
});

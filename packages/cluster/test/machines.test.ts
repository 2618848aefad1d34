import { StorageError } from '@vertep/store';
import { UndeliverableError } from 'vertep';
import { describe, expect, test } from 'vitest';
import { CallWindow } from '../src/machines/call-window.js';
import { Lane } from '../src/machines/lane.js';
import { Term } from '../src/machines/term.js';
import { timingsOf } from '../src/member/options.js';

const MIB = 1024 * 1024;

describe('a lane', () => {
  /** The letter of a message's id is its sender, and `o` is a caller from outside. */
  function laneOf(ids, payload?, total = { messages: 0, bytes: 0 }) {
    const lane = new Lane('urn:a/1', total);
    const add = (messageId, text) => {
      const origin = messageId[0] === 'o' ? undefined : `urn:sender/${messageId[0]}`;
      return lane.add({ to: lane.actor, message: { messageId, name: 'e', origin, payload: text } }).then(
        ({ outcome }) => outcome,
        ({ code }) => code,
      );
    };
    return { lane, total, add, results: ids.map((id) => add(id, payload)) };
  }
  const idsOf = (batch) => batch.map(({ message }) => message.messageId);
  const journaled = { receipt: { outcome: 'journaled' } };

  test('sends what got no answer again, ahead of the rest', () => {
    const { lane } = laneOf(['a1', 'a2', 'a3']);
    expect(lane.finishBatch([journaled, undefined])).toBe(false);
    expect(idsOf(lane.batch())).toEqual(['a2', 'a3']);
  });

  test("fails a chart's later messages with one that will be retried, and nobody else's", async () => {
    const { lane, results, total } = laneOf(['a1', 'o1', 'a2', 'b1', 'a3', 'o2']);
    const failed = { error: new StorageError('It is down.') };
    lane.finishBatch([failed, failed, undefined]);
    expect(idsOf(lane.batch())).toEqual(['b1', 'o2']);
    lane.finishBatch([journaled, journaled]);
    expect(await Promise.all(results)).toEqual([
      'storage',
      'storage',
      'held-back',
      'journaled',
      'held-back',
      'journaled',
    ]);
    expect(total).toEqual({ messages: 0, bytes: 0 });
  });

  test('goes on past a message that becomes a dead letter', () => {
    const { lane } = laneOf(['a1', 'a2']);
    lane.finishBatch([{ error: new UndeliverableError('Never.') }]);
    expect(idsOf(lane.batch())).toEqual(['a2']);
  });

  test('stores one message of a chart at a time', () => {
    expect(idsOf(laneOf(['a1', 'o1', 'o2', 'b1', 'a2', 'c1']).lane.batchToStore())).toEqual([
      'a1',
      'o1',
      'o2',
      'b1',
    ]);
  });

  test('refuses even a small message once it, or all lanes together, hold too many bytes', async () => {
    const large = 'x'.repeat(64 * MIB);
    const { add, lane, total } = laneOf(['a1', 'a2'], large);
    expect(await add('a3', '')).toBe('limit-exceeded');
    for (let more = 0; more < 3; more++) laneOf(['a1', 'a2'], large, total);
    const other = laneOf(['b1'], '', total);
    expect(await other.results[0]).toBe('limit-exceeded');
    lane.rejectAll(new Error('It has moved.'));
    void other.add('b1', '');
    expect(other.lane.isEmpty).toBe(false);
  });
});

describe('the window of a link', () => {
  const caller = { resolve() {}, reject() {} };
  const idsOf = (frames) => frames.map((frame) => JSON.parse(frame).id);

  test.each([
    [4096, ''],
    [8, 'x'.repeat(4 * MIB)],
  ])('holds a call back until one of the %i before it has its result', (count, actor) => {
    const calls = new CallWindow();
    for (let made = 0; made < count + 2; made++) calls.add({ type: 'spawn', actor, resume: true }, caller);
    expect(calls.takeFrames()).toHaveLength(count);
    calls.resolve(count + 2, []);
    expect(calls.takeFrames()).toEqual([]);
    calls.resolve(3, []);
    expect(idsOf(calls.takeFrames())).toEqual([count + 1]);
  });

  test('holds calls for a busy peer until it answers, they are many, or it has taken too long', () => {
    const calls = new CallWindow();
    const add = (count) => Array.from({ length: count }, () => calls.add({ type: 'spawn' }, caller));
    const holdsAfter = (count) => (add(count), calls.isHolding);
    expect([holdsAfter(15), calls.takeFrames().length, holdsAfter(1)]).toEqual([false, 15, false]);
    calls.takeFrames();
    expect(holdsAfter(1)).toBe(true);
    calls.resolve(1, []);
    expect([calls.isHolding, calls.takeFrames().length]).toEqual([false, 1]);
    expect([holdsAfter(255), holdsAfter(1), calls.takeFrames().length]).toEqual([true, false, 256]);
    expect(holdsAfter(16)).toBe(true);
    calls.stopHolding();
    expect([calls.isHolding, calls.takeFrames().length]).toEqual([false, 16]);
    calls.resolve(2, []);
    expect(holdsAfter(1), 'the result of a slow call frees nothing').toBe(true);
  });

  test('refuses a call once 100,000 are open', () => {
    const calls = new CallWindow();
    const refused = [];
    for (let made = 1; made <= 100_001; made++)
      calls.add({ type: 'spawn' }, { ...caller, reject: () => refused.push(made) });
    expect(refused).toEqual([100_001]);
  });
});

describe("a member's own term, with the default timings", () => {
  const lease = { scope: 'shard', holder: 'a', epoch: 1 };
  function running() {
    const term = new Term('a', timingsOf({}));
    term.renewed(0, 10);
    term.confirm(0, 20, true);
    return term;
  }

  test('runs out 2.5 s after the last renewal that was followed by a read', () => {
    const term = running();
    term.renewed(500, 510);
    expect([term.expire(2499), term.holds(lease)]).toEqual([false, true]);
    expect([term.expire(2500), term.holds(lease)]).toEqual([true, false]);
  });

  test('does not hold a lease that it is giving up, until the store shows it again', () => {
    const term = running();
    term.release(['shard']);
    expect(term.holds(lease)).toBe(false);
    expect([term.confirm(0, 30, true), term.holds(lease)]).toEqual([true, true]);
  });

  test('counts two renewals as following an outage', () => {
    const term = running();
    const seen = [9000, 9500, 10_000].map((atMs) => (term.renewed(atMs, atMs), term.isAfterOutage));
    expect(seen).toEqual([true, true, false]);
  });
});

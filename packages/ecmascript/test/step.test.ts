import { expect, it } from 'vitest';
import {
  type Chart,
  LimitError,
  type SavedSession,
  copyValue,
  restoreSession,
  saveSession,
  start,
  step,
} from '@vertep/core';
import { compile } from '@vertep/ecmascript';

/** A machine that runs a script on `go`, and counts its errors. */
function machineOf(topLevel: string, onGo: string) {
  const on = (event: string, source: string) => ({
    events: [event],
    targets: [],
    type: 'external' as const,
    actions: [{ kind: 'script' as const, source }],
  });
  const empty = { defer: [], data: [], onEntry: [], onExit: [], invokes: [], requests: [], states: [] };
  const chart: Chart = {
    datamodel: 'ecmascript',
    binding: 'early',
    initial: [],
    data: [{ id: 'errors', expr: '0' }],
    scripts: [{ kind: 'script', source: topLevel }],
    states: [{ kind: 'state', id: 'idle', ...empty, transitions: [on('go', onGo), on('error', 'errors++')] }],
  };
  const machine = compile(chart);
  return { machine, session: start(machine, { sessionId: 'urn:a', time: 0, seed: 'urn:a/entry/1' }).session };
}

const input = (data?: unknown) => ({ event: { name: 'go', data }, time: 5000, seed: 'urn:a/entry/2' });

it('a live, a replayed and a restored session agree on dates, random numbers and payloads', () => {
  const { machine, session } = machineOf(
    'var log = []; const note = (item) => log.push([new Date(), Math.random(), item])',
    'note(_event.data)',
  );
  const payload = { at: new Date(1), big: 1n, map: new Map([[1, undefined]]), tag: { $: 'date', v: 1 } };
  const restored = restoreSession(machine, copyValue(saveSession(machine, session)) as SavedSession);
  const [live, ...others] = [session, session, restored].map(
    (from) => saveSession(machine, step(machine, from, input(payload)).session).data,
  );
  expect(live).toEqual({ errors: 0, log: [[new Date(5000), expect.any(Number), payload]] });
  expect(others).toEqual([live, live]);
  expect(session.data.log).toEqual([]);
});

it('an endless loop inside try fails the step, and the session goes on', () => {
  const { machine, session } = machineOf('', 'try { while (_event.data) {} } catch {} missing');
  expect(() => step(machine, session, input(true))).toThrow(LimitError);
  expect(step(machine, session, input(false)).session.data.errors).toBe(1);
});

import { start, step } from '@vertep/core';
import { compile } from '@vertep/ecmascript';
import { chartVersion, readTurtle, writeTurtle } from '@vertep/rdf';
import { readScxml, writeScxml } from '@vertep/scxml';
import { defineChart, readYaml, writeYaml } from '@vertep/yaml';
import { expect, test } from 'vitest';
import { world } from './step/harness.js';

const chart = defineChart({
  states: {
    paying: {
      on: { 'error.execution': 'broken' },
      invoke: [
        { type: 'audit', onDone: { actions: { raise: 'done.invoke.imitated' } } },
        {
          type: 'pay',
          retry: { maxAttempts: 3, backoffMs: 0, maxBackoffMs: 50 },
          timeout: '5s',
          onDone: 'paid',
          onError: [{ cond: "_event.data.code === 'card'", target: 'declined' }],
        },
      ],
    },
    paid: {},
    declined: {},
    broken: {},
  },
});

const failure = (invokeId, code) => ({ name: 'error.execution', type: 'platform', invokeId, data: { code } });

test.each([
  ['its own result', { name: 'done.invoke.paying.2', invokeId: 'paying.2' }, 'paid'],
  ["another invocation's result", { name: 'done.invoke.paying.1', invokeId: 'paying.1' }, 'paying'],
  ['an event from outside with that name', { name: 'done.invoke.paying.2' }, 'paying'],
  ['its own failure, ahead of a plain transition', failure('paying.2', 'card'), 'declined'],
  ['its own failure that the guard refuses', failure('paying.2', 'other'), 'broken'],
  ["another invocation's failure", failure('paying.1', 'card'), 'broken'],
  ["an unrelated send's failure", failure(undefined, 'card'), 'broken'],
])('onDone and onError, given %s', (_, event, state) => {
  const machine = compile(chart);
  const { session } = start(machine, { ...world, sessionId: 'urn:s' });
  expect(step(machine, session, { ...world, event }).session.configuration).toEqual([state]);
});

test('outcomes, retry and timeout survive every format, and are part of the version', async () => {
  expect(readScxml(writeScxml(chart)).chart).toEqual(chart);
  expect(readYaml(writeYaml(chart)).chart).toEqual(chart);
  expect((await readTurtle(writeTurtle(chart))).chart).toEqual(chart);
  const other = structuredClone(chart);
  other.states[0].invokes[1].retry.maxAttempts = 4;
  expect(chartVersion(other)).not.toBe(chartVersion(chart));
});

test.each([
  ['invoke: { type: a, retry: { maxAttempts: 0 } }', /`maxAttempts` must be a whole number, 1 or more/],
  ['invoke: { type: a, retry: { backoffMs: 5 } }', /`maxAttempts` is missing/],
  ['invoke: { type: a, timeout: 0 }', /longer than 0/],
  ['invoke: { chart: { states: { b: } }, timeout: 1s }', /for an invoked function/],
  ['invoke: { type: a, onError: nowhere }', /nowhere/],
  ['transitions: [{ event: done.invoke, invoke: 0 }]', /it has 0/],
])('%s is refused', (body, message) => {
  expect(() => readYaml(`states: { a: { ${body} } }`)).toThrow(message);
});

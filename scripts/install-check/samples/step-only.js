import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { start, step } from '@vertep/core';
import { compile } from '@vertep/ecmascript';
import { readScxml } from '@vertep/scxml';

const machine = compile(readScxml(readFileSync('order.scxml', 'utf8')).chart);
const started = start(machine, { sessionId: 'order', time: 0, seed: 'a' });
const { session } = step(machine, started.session, { event: { name: 'pay' }, time: 1, seed: 'b' });
assert.deepEqual(session.configuration, ['paid']);

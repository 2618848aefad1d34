import {
  activeStates,
  advance,
  decodeValue,
  encodeValue,
  LimitError,
  reachableConfigurations,
  reachableStates,
  restoreSession,
  saveSession,
  start,
  step,
  validate,
} from '@vertep/core';
import { compile } from '@vertep/ecmascript';
import { describe, expect, it } from 'vitest';
import { randomChart } from '../src/random-chart.js';
import { isLegal, Reference } from './step/reference.js';

const CHARTS = Number(process.env.VERTEP_RANDOM_CHARTS ?? 300);
const world = { time: 0, seed: 'seed' };

function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

function* cases(count) {
  for (let seed = 1; seed <= count; seed++) {
    const { chart, events } = randomChart(seeded(seed));
    const machine = compile(chart);
    const begin = () => start(machine, { ...world, sessionId: 'urn:s' });
    yield { name: `seed ${seed}`, chart, events, machine, begin };
  }
}

const logsOf = (effects) => effects.filter((e) => e.kind === 'log').map((e) => [e.label, e.value]);

describe('on random charts', { timeout: CHARTS * 400 }, () => {
  it('the generator makes only valid charts', () => {
    for (const { name, chart } of cases(CHARTS)) {
      expect(
        validate(chart).filter((d) => d.severity === 'error'),
        name,
      ).toEqual([]);
    }
  });

  it('the step agrees with the reference interpreter, and stays in legal configurations', () => {
    for (const { name, chart, events, machine, begin } of cases(CHARTS)) {
      const reference = new Reference(chart);
      const agree = ({ session, effects }) => {
        const states = activeStates(machine, session);
        expect([states, logsOf(effects), { ...session.data }, session.status], name).toEqual([
          reference.activeIds(),
          reference.logs.splice(0),
          reference.data,
          reference.running ? 'running' : 'done',
        ]);
        expect(isLegal(chart, states), name).toBe(true);
        return session;
      };
      let session = agree(begin());
      for (const event of events) {
        reference.send(event);
        session = agree(step(machine, session, { ...world, event }));
      }
    }
  });

  it('the pure step, the step in place and a restored session agree, and the pure step changes nothing', () => {
    for (const { name, chart, events, machine, begin } of cases(CHARTS / 3)) {
      const coldMachine = compile(chart);
      const inPlace = begin().session;
      let { session } = begin();
      for (const event of events) {
        const input = Object.freeze({ ...world, event });
        const before = encodeValue(saveSession(machine, session));
        const next = step(machine, session, input);
        expect(encodeValue(saveSession(machine, session)), name).toBe(before);

        const restored = restoreSession(coldMachine, decodeValue(before));
        expect([advance(machine, inPlace, input), inPlace], name).toEqual([next.effects, next.session]);
        expect(advance(coldMachine, restored, input), name).toEqual(next.effects);
        expect(saveSession(coldMachine, restored), name).toEqual(saveSession(machine, next.session));
        expect(next.session.configuration === session.configuration, name).toBe(
          next.session.configuration.join() === session.configuration.join(),
        );
        session = next.session;
      }
    }
  });

  it('whatever a session reaches was predicted', () => {
    let enumerated = 0;
    for (const { name, events, machine, begin } of cases(CHARTS / 3)) {
      const states = reachableStates(machine);
      const configurations = atMost(60, machine);
      if (configurations) enumerated++;
      const { session } = begin();
      for (const event of events) {
        advance(machine, session, { ...world, event });
        expect(
          activeStates(machine, session).filter((id) => !states.has(id)),
          name,
        ).toEqual([]);
        if (configurations) expect(configurations, name).toContain(session.configuration.join());
      }
    }
    expect(enumerated).toBeGreaterThan(CHARTS / 6);
  });
});

function atMost(limit, machine) {
  try {
    return reachableConfigurations(machine, limit).map((ids) => ids.join());
  } catch (error) {
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}

import { type Machine, type Session, type StepInput, advance } from '@vertep/core';
import { compile, readScxml, start, step } from 'vertep';
import { alternate, checkCount } from '../measure/rounds.js';
import type { Row } from '../measure/row.js';
import { COUNTER, PARALLEL, TOGGLE } from '../subjects/charts.js';
import { ADD } from '../subjects/vertep.js';
import {
  type XSnapshot,
  X_ADD,
  counterMachine,
  parallelMachine,
  toggleMachine,
  xstate,
} from '../subjects/xstate.js';

const ROUND_MS = 100;
/** Odd, so that a toggle which is stuck does not pass for one that went there and back. */
const STEPS_PER_CLOCK_READ = 501;

const FLIP = { event: { name: 'flip' }, xEvent: { type: 'flip' } };
const CHARTS = [
  { name: 'toggle', text: TOGGLE, xMachine: toggleMachine, ...FLIP, expected: (steps: number) => steps % 2 },
  {
    name: 'guard and assign',
    text: COUNTER,
    xMachine: counterMachine,
    event: ADD,
    xEvent: X_ADD,
    expected: (steps: number) => steps,
  },
  {
    name: '4 parallel regions',
    text: PARALLEL,
    xMachine: parallelMachine,
    ...FLIP,
    expected: (steps: number) => 4 * (steps % 2),
  },
];

/** The count, or else how many toggles are on. */
function outcomeOf(machine: Machine, session: Session): unknown {
  return session.data['count'] ?? session.configuration.filter((id) => id.endsWith('on')).length;
}

function xOutcomeOf({ context, value }: XSnapshot): unknown {
  return context.count ?? JSON.stringify(value).split('"on"').length - 1;
}

/** A side that takes steps for a round, checks where they led, and gives steps a second. */
function stepper(
  takeStep: () => unknown,
  outcome: () => unknown,
  expected: (steps: number) => number,
): () => number {
  let total = 0;
  return () => {
    const startMs = performance.now();
    let steps = 0;
    for (; performance.now() - startMs < ROUND_MS; steps += STEPS_PER_CLOCK_READ) {
      for (let index = 0; index < STEPS_PER_CLOCK_READ; index++) takeStep();
    }
    const rate = (steps * 1000) / (performance.now() - startMs);
    checkCount('The outcome of the steps', outcome(), expected((total += steps)));
    return rate;
  };
}

async function compare({
  name,
  text,
  xMachine,
  event,
  xEvent,
  expected,
}: (typeof CHARTS)[number]): Promise<Row[]> {
  const machine = compile(readScxml(text).chart);
  const input: StepInput = { event, time: 0, seed: 'seed' };
  const begin = (): Session => start(machine, { sessionId: 'session', time: 0, seed: 'seed' }).session;
  const owned = begin();
  let pure = begin();
  const actor = xstate.createActor(xMachine).start();
  let [snapshot] = xstate.initialTransition(xMachine);
  const rates = await alternate({
    advance: stepper(
      () => advance(machine, owned, input),
      () => outcomeOf(machine, owned),
      expected,
    ),
    send: stepper(
      () => actor.send(xEvent),
      () => xOutcomeOf(actor.getSnapshot()),
      expected,
    ),
    step: stepper(
      () => (pure = step(machine, pure, input).session),
      () => outcomeOf(machine, pure),
      expected,
    ),
    transition: stepper(
      () => (snapshot = xstate.transition(xMachine, snapshot, xEvent)[0]),
      () => xOutcomeOf(snapshot),
      expected,
    ),
  });
  const row = { unit: '/s', target: { atLeast: 5 } } as const;
  return [
    {
      ...row,
      name: `Step in place: ${name}`,
      samples: rates.advance,
      against: { label: 'XState actor.send', samples: rates.send },
    },
    {
      ...row,
      name: `Pure step: ${name}`,
      samples: rates.step,
      against: { label: 'XState transition', samples: rates.transition },
    },
  ];
}

/** The interpreter alone, in place as the runtime runs it and pure, beside XState's two ways. */
export async function run(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const chart of CHARTS) rows.push(...(await compare(chart)));
  return rows;
}

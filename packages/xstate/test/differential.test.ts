import { expect, test, vi } from 'vitest';
import { EVENTS, generate, randomOf } from './differential/generate.js';
import { OnVertep, OnXState, World } from './differential/sides.js';

const FIRST_SEED = Number(process.env.XSTATE_FIRST_SEED ?? 1);
const SEEDS = Number(process.env.XSTATE_SEEDS ?? 200);
const STEPS = 10;

/** Runs a seed under `createActor`, and gives its steps with what must hold after each. */
async function scriptOf(seed: number) {
  const world = new World();
  const random = randomOf(seed);
  const xstate = new OnXState(generate(random, world), world, { n: seed % 100 });
  const script = [];
  for (let step; ; await xstate.take(step)) {
    const view = xstate.view();
    script.push({
      step,
      view,
      actions: [...world.actions],
      logged: [...world.logged],
      parting: xstate.parting,
      wasIllegal: xstate.wasIllegal,
    });
    if (xstate.parting || view.status === 'done' || script.length > STEPS) break;
    const names = world.names.filter((name, _, all) => all.indexOf(name) === all.lastIndexOf(name));
    if (names.length > 0 && random.chance(0.25))
      step = { name: random.pick(names), fails: random.chance(0.4) };
    else if (xstate.untilNextMs < Infinity && random.chance(0.3)) step = { ms: xstate.untilNextMs };
    else step = { event: { type: random.pick(EVENTS), by: random.below(5) } };
  }
  xstate.actor.stop();
  return script;
}

async function follow(seed: number, script, crashes: boolean) {
  const world = new World();
  const vertep = new OnVertep(generate(randomOf(seed), world), world, {
    crashes,
    snapshotInterval: seed % 2 ? 100 : 2,
  });
  for (const [at, { step, view, actions, logged, parting, wasIllegal }] of script.entries()) {
    if (parting === 'endless' || parting === 'orphan') break;
    await (step ? vertep.take(step) : vertep.start({ n: seed % 100 }));
    const where = `seed ${seed}, ${crashes ? 'with' : 'without'} crashes, step ${at}: ${JSON.stringify(step)}\n${vertep.errors.filter((text) => !text.includes('pretend')).join('\n')}`;
    // Where XState's actor dies, or enters states that cannot be active together, the turn is rolled back.
    if (parting) expect(await vertep.isRefused(), where).toBe(true);
    // A step may take several turns, and one that ends in such states is rolled back although the step would not.
    else if (wasIllegal && (await vertep.isRefused())) break;
    else {
      expect(await vertep.view(), where).toEqual(view);
      expect(world.actions, where).toEqual(actions);
      if (!crashes) expect(world.logged, where).toEqual(logged);
    }
  }
  if (vertep.jobs) await vertep.close();
}

test(
  `${SEEDS} generated machines do as they do under createActor, with a crash after every entry and with none`,
  { timeout: 120_000 + 500 * SEEDS },
  async () => {
    // XState warns of each event that reaches a stopped actor.
    vi.spyOn(console, 'warn').mockImplementation(() => {});
    const counts = { steps: 0, actions: 0, whole: 0, failed: 0, illegal: 0, endless: 0, orphan: 0 };
    for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      const script = await scriptOf(seed);
      await follow(seed, script, true);
      await follow(seed, script, false);
      counts.steps += script.length;
      counts.actions += script.at(-1).actions.length;
      counts[script.at(-1).parting ?? 'whole']++;
    }
    if (process.env.XSTATE_SEEDS) console.log(counts);
    if (SEEDS >= 100) expect(counts.whole).toBeGreaterThan(0.8 * SEEDS);
  },
);

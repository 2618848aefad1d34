import { firstValueFrom, take, toArray } from 'rxjs';
import { Shell } from 'vertep';
import { expect, test } from 'vitest';
import { range, watchedStore } from './load.js';
import { COUNTER, at, world } from './world.js';

const [heavy, light] = [at('counter', 'heavy'), at('counter', 'light')];

const HOARDER = `<datamodel><data id="rows" expr="[]"/></datamodel>
  <state id="on">
    <transition event="fill"><script>for (let id = 0; id !== 40000; id++) rows.push({ id, text: 'x'.repeat(100) })</script></transition>
    <transition event="poke"/>
  </state>`;

/** Its clock moves with each look at it, so a time slice is a count of steps on any machine. */
function steppingShell() {
  const { shell } = Shell.virtualTime(0);
  let looks = 0;
  return { ...shell, now: () => ++looks / 4 };
}

/** How many turns another actor takes, one after the other, before a promise resolves. */
async function turnsDuring(node, work) {
  const progress = { isDone: false, turns: 0 };
  const done = work.finally(() => (progress.isDone = true));
  for (; !progress.isDone; progress.turns++) await node.send(light, 'add');
  await done;
  return progress.turns;
}

async function withLongJournal(entries, settings) {
  const { storage, seen } = watchedStore();
  const w = await world({ counter: COUNTER }, { storage, ...settings });
  await Promise.all(range(entries).map(() => w.node.send(heavy, 'add')));
  await w.restart({ shell: steppingShell() });
  await w.node.send(light, 'add');
  seen.entriesRead = 0;
  return { node: w.node, seen };
}

test('other actors take turns while a watcher catches up, and it reads each entry once', async () => {
  const { node, seen } = await withLongJournal(2000, {});
  const states = firstValueFrom(node.watch(heavy, { from: 1 }).pipe(take(2000), toArray()));
  expect(await turnsDuring(node, states)).toBeGreaterThan(50);
  expect((await states).map(({ data }) => data.count - 1)).toEqual(range(2000));
  expect(seen.entriesRead).toBe(2000);
});

test('other actors take turns while one is loaded from a long journal', async () => {
  const { node } = await withLongJournal(2000, { snapshotInterval: 0 });
  const receipt = node.send(heavy, 'add');
  expect(await turnsDuring(node, receipt)).toBeGreaterThan(50);
  expect(await receipt).toMatchObject({ position: 2001 });
});

test('other actors take turns while a large snapshot is made, and while it is read', async () => {
  const { storage, seen } = watchedStore();
  const w = await world(
    { counter: COUNTER, hoarder: HOARDER },
    { storage, shell: steppingShell(), snapshotInterval: 2 },
  );
  await w.node.send(light, 'add');
  await w.node.send(at('hoarder'), 'fill');
  // The second poke waits for the snapshot that follows the first.
  const pokes = Promise.all(range(2).map(() => w.node.send(at('hoarder'), 'poke')));
  expect(await turnsDuring(w.node, pokes)).toBeGreaterThan(4);
  expect(seen.commits.flat().filter(({ snapshot }) => snapshot?.body.length > 4_000_000)).toHaveLength(1);

  await w.node.deactivate(at('hoarder'));
  expect(await turnsDuring(w.node, w.node.send(at('hoarder'), 'poke'))).toBeGreaterThan(4);
});

test('other actors take turns while a watcher is shown a large state', async () => {
  const { node } = await world({ counter: COUNTER, hoarder: HOARDER }, { shell: steppingShell() });
  await node.send(light, 'add');
  await node.send(at('hoarder'), 'fill');
  const [shown, onShown] = [[], {}];
  const next = () => new Promise((resolve) => (onShown.resolve = resolve));
  const watch = node
    .watch(at('hoarder'))
    .subscribe(({ data }) => onShown.resolve(shown.push(data.rows.length)));
  await next();
  const second = next();
  await node.send(at('hoarder'), 'poke');
  expect(await turnsDuring(node, second)).toBeGreaterThan(4);
  expect(shown).toEqual([40_000, 40_000]);
  watch.unsubscribe();
});

test('an actor with a long backlog does not keep another from its turns', async () => {
  const { node } = await world({ counter: COUNTER }, { shell: steppingShell() });
  await node.send(light, 'add');
  const backlog = Promise.all(range(2000).map(() => node.send(heavy, 'add')));
  expect(await turnsDuring(node, backlog)).toBeGreaterThan(50);
});

import { setTimeout as sleep } from 'node:timers/promises';
import { Address, type Node, readScxml } from 'vertep';
import { checkCount, fill } from '../measure/rounds.js';
import { type Setting, sized } from '../measure/row.js';
import { scxml } from './charts.js';
import { ADD, storedValue } from './vertep.js';

/** A load that shares a node with healthy actors. */
export interface Neighbour {
  name: string;
  /** What its work is counted in. */
  counts: string;
  /** Whether it adds to its own work until a limit holds it back. */
  growsToLimit?: true;
  /** Sets it up, and gives a function that does one stretch of its work and tells how much that was. */
  prepare(node: Node, setting: Setting): Promise<() => Promise<number>>;
}

const TYPE = 'https://example.org/charts/neighbour';
const ACTOR = Address.virtualActor(TYPE, 'neighbour');

const CHART = scxml(`
  <datamodel><data id="count" expr="0"/><data id="records" expr="[]"/></datamodel>
  <state id="working">
    <transition event="add"><assign location="count" expr="count + _event.data.by"/></transition>
    <transition event="keep"><script>records.push(_event.data)</script></transition>
    <transition event="split"><send event="split"/><send event="split"/></transition>
    <transition event="poison"><assign location="count" expr="_event.data.missing.by"/></transition>
  </state>`);

/** Registers the chart of every neighbour. */
export async function registerNeighbours(node: Node): Promise<void> {
  await node.registerType(TYPE, readScxml(CHART).chart);
}

/** Gives the actor data, as records of about 100 bytes. */
async function grow(node: Node, megabytes: number): Promise<void> {
  const data = Array.from({ length: 1000 }, (_, id) => ({ id, text: String(id).padEnd(80, '.') }));
  for (let sent = 0; sent < 10 * megabytes; sent++) await node.send(ACTOR, { name: 'keep', data });
}

const runaway: Neighbour = {
  name: 'a runaway',
  counts: 'turns',
  growsToLimit: true,
  async prepare(node) {
    let head = 0;
    return async () => {
      const before = head;
      await sleep(100);
      head = await node.storage.head(ACTOR);
      // This starts it, and starts it again if a limit has ended it.
      if (head === before) await node.send(ACTOR, 'split');
      return head - before;
    };
  },
};

const watcher: Neighbour = {
  name: 'a watcher of 1 MB',
  counts: 'states shown',
  async prepare(node) {
    const turns = 50;
    await grow(node, 1);
    let sent = 0;
    let caughtUp: { resolve(): void; reject(error: unknown): void } | undefined;
    node.watch(ACTOR).subscribe({
      next: ({ data }) => data.count === sent && caughtUp?.resolve(),
      error: (error: unknown) => caughtUp?.reject(error),
    });
    return async () => {
      sent += turns;
      const shown = new Promise<void>((resolve, reject) => (caughtUp = { resolve, reject }));
      await Promise.all([shown, fill(turns, () => node.send(ACTOR, ADD))]);
      return turns;
    };
  },
};

const snapshots: Neighbour = {
  name: 'snapshots of 10 MB',
  counts: 'snapshots',
  async prepare(node) {
    await grow(node, 10);
    let taken = 0;
    // Reading a snapshot back to see that it is new would be a load of its own.
    const commit = node.storage.commit.bind(node.storage);
    node.storage.commit = (writes) => {
      taken += writes.filter(({ actor, snapshot }) => actor === ACTOR && snapshot).length;
      return commit(writes);
    };
    // The next snapshot is due once the journal has grown by the size of the last.
    const padding = { name: 'ignored', data: '.'.repeat(100_000) };
    return async () => {
      const before = taken;
      for (let sent = 0; sent < 1000; sent++) {
        await node.send(ACTOR, padding);
        if (taken > before) return taken - before;
      }
      throw new Error('No snapshot was taken in 100 MB of journal.');
    };
  },
};

const query: Neighbour = {
  name: 'a heavy query',
  counts: 'actors counted',
  async prepare(node, setting) {
    const actors = sized(10_000, setting);
    await fill(actors, (key) => node.spawn(Address.virtualActor(TYPE, String(key))));
    return async () => {
      const { rows } = await node.storage.query(`PREFIX vt: <https://w3id.org/vertep/vt#>
        SELECT ?state (COUNT(?actor) AS ?actors) { ?actor vt:inState/vt:id ?state } GROUP BY ?state`);
      const counted = rows.find(({ state }) => state?.value === 'working')?.actors?.value;
      checkCount('The number of actors', Number(counted), actors);
      return actors;
    };
  },
};

const poison: Neighbour = {
  name: 'a backlog with 1% poison',
  counts: 'messages',
  async prepare(node, setting) {
    const poisoned = sized(50, setting);
    let backlogs = 0;
    return async () => {
      const actor = Address.virtualActor(TYPE, String(backlogs++));
      await node.spawn(actor);
      const sends: Promise<unknown>[] = [];
      for (let hundred = 0; hundred < poisoned; hundred++) {
        const events = Array.from({ length: 100 }, (_, index) => (index === 50 ? 'poison' : ADD));
        sends.push(Promise.allSettled(events.map((event) => node.send(actor, event))));
        // Making the backlog in one go would be the caller's own stall.
        await new Promise((resolve) => setImmediate(resolve));
      }
      await Promise.all(sends);
      checkCount('The count', await storedValue(node, actor, 'count'), 99 * poisoned);
      checkCount('The number of dead letters', (await node.deadLetters(actor)).length, poisoned);
      return 100 * poisoned;
    };
  },
};

const catchUp: Neighbour = {
  name: 'a catch-up from entry 1',
  counts: 'entries',
  async prepare(node, setting) {
    const entries = sized(20_000, setting);
    await fill(entries, () => node.send(ACTOR, ADD));
    return () =>
      new Promise((resolve, reject) => {
        let shown = 0;
        const watch = node.watch(ACTOR, { from: 1 }).subscribe({
          next({ data }) {
            shown++;
            if (data.count !== entries) return;
            watch.unsubscribe();
            resolve(shown);
          },
          error: reject,
        });
      });
  },
};

/** Every neighbour, in the order of the table. */
export const NEIGHBOURS: readonly Neighbour[] = [runaway, watcher, snapshots, query, poison, catchUp];

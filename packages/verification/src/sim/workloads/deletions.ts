import { decodeValue } from '@vertep/core';
import type { EventInput } from '@vertep/runtime';
import { type Entry, isMadeUpId } from '@vertep/store';
import { createAuditor } from '../checks/agreement.js';
import { DELETABLE, type Life } from '../world/deletion-ledger.js';
import type { World } from '../world/world.js';
import type { Client } from './client.js';
import { type WorkloadMaker, addresses, chartOf } from './workload.js';

const [ACCOUNT, TICKET, BOOK] = ['account', 'ticket', 'book'].map((name) => DELETABLE + name) as [
  string,
  string,
  string,
];
const WORKER = 'worker:audit';
const KEPT_ENTRIES = 3;
/** Well past the two polls after which a node finishes an erasure that another has left. */
const PATIENCE_MS = 300_000;

const ACCOUNT_CHART = chartOf(
  { sum: '0' },
  `<state id="open">
    <transition event="add"><assign location="sum" expr="sum + _event.data"/></transition>
    <transition event="later"><send event="add" delay="60ms"><content expr="_event.data"/></send></transition>
    <transition event="audit"><send event="audit" target="${WORKER}"/></transition>
    <transition event="vt:reply error.execution"/>
  </state>`,
);
const TICKET_CHART = chartOf(
  {},
  `<state id="open"><transition event="close" target="closed"/></state>
   <final id="closed"><onentry><send event="add" target="${BOOK}/0"><content expr="1"/></send></onentry></final>`,
);

/** Accounts with mail, timers and jobs are compacted and erased, and tickets expire, while a slow subscription reads them. */
export const deletions: WorkloadMaker = (world) => {
  const { random } = world;
  const { deletions: ledger } = world.ledger;
  const accounts = addresses(ACCOUNT, 3);
  /** `install` runs again after a failure, and a node takes a subscription once. */
  const subscribed = new Set<string>();
  world.spawn(world.store.jobs.declare([WORKER]));

  /** It tries a few times under one id, or once under none. */
  async function send(
    client: Client,
    actor: string,
    event: EventInput,
    id: string | undefined,
  ): Promise<void> {
    for (let tries = id === undefined ? 1 : 4; tries > 0 && !world.calm; tries--) {
      const lives = ledger.livesOf(actor).length;
      const answer = await client.attempt((node) => node.send(actor, event, { id }), ['erased']);
      if (!answer) continue;
      const { messageId, position } = answer.result;
      const isHeld = (life: Life): boolean => life.positions.get(messageId) === position;
      // An id stays known until its erasure has finished, so the life before counts too.
      if (
        position !== undefined &&
        !ledger
          .livesOf(actor)
          .slice(Math.max(0, lives - 2))
          .some(isHeld)
      )
        world.violate('acknowledged-is-durable', `${actor} does not hold ${messageId} at entry ${position}.`);
      return;
    }
  }

  /** A read shows an actor that was at the address at some time during the call. */
  async function read(client: Client, actor: string): Promise<void> {
    const [lives, { erased }] = [ledger.livesOf(actor).length, ledger.present(actor)];
    const view = (await client.attempt((node) => node.state(actor)))?.result;
    if (!view || view.status === 'erased') return;
    const isOf = ({ entries }: Life): boolean =>
      view.position <= entries.length && sumOf(entries.slice(0, view.position)) === (view.data['sum'] ?? 0);
    if (
      erased === 'for good' ||
      !ledger
        .livesOf(actor)
        .slice(lives - 1)
        .some(isOf)
    )
      world.violate('erasure', `${actor} was shown as ${JSON.stringify(view)}, which it no longer was.`);
  }

  async function erase(client: Client, actor: string, reusable: boolean): Promise<void> {
    if (!reusable) accounts[accounts.indexOf(actor)] = `${ACCOUNT}/new${world.serial()}`;
    await client.attempt((node) => node.erase(actor, { reusable }), reusable ? ['erased'] : []);
    await send(client, actor, { name: 'add', data: world.serial() }, `late.${world.serial()}`);
  }

  return {
    async install(node, process) {
      const retain = { entries: KEPT_ENTRIES };
      await node.registerType(ACCOUNT, ACCOUNT_CHART, { retain });
      await node.registerType(BOOK, ACCOUNT_CHART, { retain });
      await node.registerType(TICKET, TICKET_CHART, { retain: { done: 0 } });
      for (const type of [ACCOUNT, TICKET]) {
        if (!subscribed.has(`${process.name} ${type}`))
          await node.subscribe(type, { type }, () => process.sleep(random.between(0, 600)));
        subscribed.add(`${process.name} ${type}`);
      }
      node.registerWorker(WORKER, { poolSize: 2 }, () => process.sleep(random.between(0, 80)));
    },
    act(client) {
      const actor = random.pick(accounts);
      const deed = random.between(1, 200);
      const [id, data] = [`id.${world.serial()}`, world.serial()];
      const known = Array.from(ledger.present(actor).positions.keys()).filter((each) =>
        each.startsWith('id.'),
      );
      if (deed > 110) return send(client, actor, { name: 'add', data }, random.chance(0.7) ? id : undefined);
      if (deed > 80 && known.length > 0)
        return send(client, actor, { name: 'add', data }, random.pick(known));
      if (deed > 50) return send(client, actor, { name: random.pick(['later', 'audit']), data }, id);
      if (deed > 30)
        return send(client, `${TICKET}/${random.between(0, world.ledger.turns >> 3)}`, 'close', id);
      if (deed > 3) return read(client, actor);
      return erase(client, actor, deed > 1);
    },
    async check() {
      const deadlineMs = world.scheduler.nowMs + PATIENCE_MS;
      for (let left; (left = await leftToDelete(world)) !== undefined; await world.scheduler.sleep(1000))
        if (world.scheduler.nowMs > deadlineMs) return `${left} is still there, long after the last fault.`;
      for (const actor of ledger.lives.keys()) await checkActor(world, actor);
      const closed = Array.from(ledger.lives).filter(
        ([actor, [life]]) => actor.startsWith(TICKET) && life!.entries.length > 0,
      );
      const booked = sumOf(ledger.present(`${BOOK}/0`).entries);
      if (booked !== closed.length)
        world.violate('retention', `${closed.length} tickets closed, but ${booked} are booked.`);
      return undefined;
    },
  };
};

function sumOf(entries: readonly Entry[]): number {
  return entries.reduce(
    (sum, { input }) => sum + (input?.name === 'add' ? Number(decodeValue(input.payload!)) : 0),
    0,
  );
}

async function leftToDelete({ store }: World): Promise<string | undefined> {
  const [ended] = await store.deletion.ended({ type: TICKET, untilMs: Infinity, limit: 1 });
  return ended?.actor ?? (await store.deletion.unfinished(1))[0];
}

/** The store holds the last actor at an address, if that is not erased, and nothing of those before it. */
async function checkActor(world: World, actor: string): Promise<void> {
  const { store } = world;
  const life = world.ledger.deletions.present(actor);
  const { entries, positions } =
    life.erased === 'not' ? life : { entries: [], positions: new Map<string, number>() };
  const { first, head } = await store.deletion.extent(actor);
  const remains = [
    await store.snapshot(actor, Infinity),
    ...(await store.actors({ limit: Infinity })).filter(({ address }) => address === actor),
  ];
  if (head !== entries.length || (head === 0 && remains.some(Boolean)))
    world.violate('erasure', `The store holds more or less of ${actor} than its ${entries.length} entries.`);
  if (head === 0) return;
  const { data } = await createAuditor(world).state(actor);
  if (data['sum'] !== sumOf(entries) || head - first + 1 < Math.min(head, KEPT_ENTRIES))
    world.violate(
      'compaction',
      `${actor} keeps ${first} to ${head}, with ${JSON.stringify(data)}, not ${sumOf(entries)}.`,
    );
  for (const [messageId, position] of positions) {
    if (isMadeUpId(messageId) || messageId.startsWith(actor)) continue;
    const [known] = await store.known([{ actor, messageId }]);
    if (known?.as !== 'entry' || known.position !== position)
      world.violate('compaction', `${actor} no longer knows ${messageId} as entry ${position}.`);
  }
}

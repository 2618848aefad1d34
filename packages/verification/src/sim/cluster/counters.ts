import type { Client } from '../workloads/client.js';
import { type Workload, addresses, chartOf, firstUnsound } from '../workloads/workload.js';
import type { World } from '../world/world.js';

/** The chart type of the counters, which every member lists as spawnable. */
export const COUNTER_TYPE = 'sim:counter';

/** How a sound cluster may refuse a placed spawn while faults strike. */
const SPAWN_REFUSALS = [
  'unknown-member',
  'ambiguous-member',
  'member-unreachable',
  'not-placed',
  'link-failed',
  'link-refused',
];

const COUNTER = chartOf(
  { count: '0', next: "''" },
  `<state id="counting">
    <transition event="add">
      <assign location="count" expr="count + 1"/>
      <if cond="_event.data">
        <assign location="next" expr="_event.data"/>
        <send event="add" targetexpr="next"/><send event="add" targetexpr="next"/>
      </if>
    </transition>
  </state>`,
);

/**
 * A few counters that every node reads and writes often, so that a stale read or a changed order shows. Some are
 * spawned on a chosen member while messages for them are on their way.
 */
export function counters({ random, ledger }: World, members: readonly string[]): Workload {
  const actors = addresses(COUNTER_TYPE, 3);
  const add = (client: Client, actor: string): Promise<void> =>
    client.send(actor, { name: 'add', data: random.chance(0.4) ? random.pick(actors) : undefined });
  const spawn = (client: Client): Promise<unknown> => {
    const actor = `${COUNTER_TYPE}/${actors.length}`;
    const on = random.pick(members);
    actors.push(actor);
    return Promise.all([
      client.attempt((node) => node.spawn(actor, { on }), SPAWN_REFUSALS),
      add(client, actor),
    ]);
  };
  // Order can break only between messages that have both their sender and their receiver in common.
  const favourites = new Map<Client, string>();
  const receiverFor = (client: Client): string => {
    if (!favourites.has(client) || random.chance(0.1)) favourites.set(client, random.pick(actors));
    return favourites.get(client)!;
  };
  const inputsOf = (actor: string): number => ledger.of(actor).entries.filter(({ input }) => input).length;
  return {
    install: (node) => node.registerType(COUNTER_TYPE, COUNTER),
    act: (client) =>
      random.chance(0.05)
        ? spawn(client)
        : Promise.all([client.read(random.pick(actors)), add(client, receiverFor(client))]),
    check: (finals) =>
      firstUnsound(finals, COUNTER_TYPE, ({ data }, actor) => data['count'] === inputsOf(actor)),
  };
}

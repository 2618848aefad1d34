import { type WorkloadMaker, addresses, chartOf, firstUnsound } from '../workloads/workload.js';

const TYPE = 'sim:counter';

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

/** A few counters that every node reads and writes often, so that a stale read or a changed order shows. */
export const counters: WorkloadMaker = ({ random, ledger }) => {
  const actors = addresses(TYPE, 3);
  return {
    install: (node) => node.registerType(TYPE, COUNTER),
    async act(client) {
      const actor = random.pick(actors);
      const data = random.chance(0.4) ? random.pick(actors) : undefined;
      await Promise.all([client.read(random.pick(actors)), client.send(actor, { name: 'add', data })]);
    },
    check: (finals) => firstUnsound(finals, TYPE, ({ data }, actor) => data['count'] === ledger.head(actor)),
  };
};

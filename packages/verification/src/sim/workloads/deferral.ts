import { overWire } from '../world/faulty-transport.js';
import { type WorkloadMaker, addresses, chartOf, forbid } from './workload.js';

const GATE_TYPE = 'sim:gate';
const FEEDER_TYPE = 'sim:feeder';
/** More than an actor takes in one commit. */
const FLOOD = 300;

const GATE = chartOf(
  { passed: '0' },
  `<state id="gate">
    <transition event="open" target="opened"/>
    <transition event="close" target="closed"/>
    <transition event="rested"/>
    <transition event="deferrable.item">${forbid('true', 'a deferred event')}</transition>
    <state id="closed" vt:defer="deferrable"/>
    <state id="opened">
      <transition event="deferrable.item" cond="_event.data" target="resting">
        <assign location="passed" expr="passed + 1"/>
      </transition>
      <transition event="deferrable.item"><assign location="passed" expr="passed + 1"/></transition>
    </state>
    <state id="resting" vt:defer="deferrable">
      <onentry><send event="rested" delay="30ms"/></onentry>
      <transition event="rested" target="opened"/>
    </state>
  </state>`,
);

const FEEDER = chartOf(
  {},
  `<state id="feeding">
    <transition event="feed">
      <foreach array="_event.data.items" item="heavy">
        <send event="deferrable.item" targetexpr="_event.data.gate"><content expr="heavy"/></send>
      </foreach>
    </transition>
  </state>`,
);

/** Items wait at gates that open and close. None may wait at an open gate, or pass out of turn. */
export const deferral: WorkloadMaker = ({ random, store }) => {
  const gates = addresses(GATE_TYPE, 2);
  const feeders = addresses(FEEDER_TYPE, 2);
  let floods = random.chance(0.1) ? 1 : 0;
  return {
    async install(node) {
      await node.registerType(GATE_TYPE, GATE);
      await node.registerType(FEEDER_TYPE, FEEDER);
    },
    act(client) {
      const gate = random.pick(gates);
      if (floods > 0 && floods--)
        return client.sendAtOnce(
          gate,
          Array.from({ length: FLOOD }, () => 'deferrable.item'),
        );
      if (random.chance(0.35)) return client.send(gate, random.pick(['open', 'close']));
      if (random.chance(0.5)) return client.send(gate, { name: 'deferrable.item', data: random.chance(0.2) });
      const items = Array.from({ length: random.between(1, 4) }, () => random.chance(0.2));
      const data = { items, gate: random.chance(0.3) ? overWire(gate) : gate };
      return client.send(random.pick(feeders), { name: 'feed', data });
    },
    async check(finals) {
      for (const gate of gates) {
        const [waiting] = await store.tasks(gate, 'mail');
        if (waiting && !finals.get(gate)?.states.includes('closed'))
          return `${gate} is not closed, but ${waiting.id} still waits there.`;
      }
      return undefined;
    },
  };
};

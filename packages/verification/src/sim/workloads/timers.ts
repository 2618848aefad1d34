import { type WorkloadMaker, addresses, chartOf, firstUnsound, forbid } from './workload.js';

const TYPE = 'sim:alarm';

const ALARM = chartOf(
  { serial: '0', dueAtMs: '0', ticksLeft: '0', naps: '0' },
  `<state id="on">
    <transition event="arm">
      <cancel sendid="bell"/>
      <assign location="serial" expr="serial + 1"/>
      <assign location="dueAtMs" expr="Date.now() + _event.data"/>
      <send id="bell" event="ring" delayexpr="_event.data + 'ms'"><content expr="serial"/></send>
    </transition>
    <transition event="disarm"><cancel sendid="bell"/><assign location="dueAtMs" expr="0"/></transition>
    <transition event="ring">
      ${forbid('dueAtMs === 0 || _event.data !== serial', 'a cancelled timer')}
      ${forbid('dueAtMs > Date.now()', 'an early timer')}
      <assign location="dueAtMs" expr="0"/>
    </transition>
    <transition event="nap">
      <assign location="naps" expr="naps + 1"/>
      <send event="wake" delayexpr="_event.data + 'ms'"/>
    </transition>
    <transition event="wake"><assign location="naps" expr="naps - 1"/></transition>
    <transition event="remind">
      <assign location="ticksLeft" expr="4"/>
      <vt:reminder name="pulse" period="70ms" event="tick"/>
    </transition>
    <transition event="tick">
      ${forbid('ticksLeft === 0', 'a cancelled reminder')}
      <assign location="ticksLeft" expr="ticksLeft - 1"/>
      <if cond="ticksLeft === 0"><vt:reminder name="pulse" cancel="true"/></if>
    </transition>
  </state>`,
);

/** Timers are set, replaced and cancelled around their due times, and reminders tick until they are stopped. */
export const timers: WorkloadMaker = ({ random }) => {
  const alarms = addresses(TYPE, random.between(1, 4));
  return {
    install: (node) => node.registerType(TYPE, ALARM),
    act(client) {
      const name = random.pick(['arm', 'arm', 'disarm', 'nap', 'nap', 'remind']);
      return client.send(random.pick(alarms), {
        name,
        data: random.between(1, random.pick([10, 100, 3000])),
      });
    },
    check: (finals) =>
      firstUnsound(
        finals,
        TYPE,
        ({ data }) => data['dueAtMs'] === 0 && data['ticksLeft'] === 0 && data['naps'] === 0,
      ),
  };
};

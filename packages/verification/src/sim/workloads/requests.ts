import { overWire } from '../world/faulty-transport.js';
import { type WorkloadMaker, addresses, chartOf, firstUnsound, forbid } from './workload.js';

const BUYER_TYPE = 'sim:buyer';
const SELLER_TYPE = 'sim:seller';

const BUYER = chartOf(
  { asked: '0', answered: '0', timedOut: '0', left: '0', seller: "''" },
  `<state id="buying">
    <transition event="buy">
      <assign location="left" expr="left + _event.data.count"/>
      <assign location="seller" expr="_event.data.seller"/>
    </transition>
    <state id="idle">
      <transition cond="left > 0" target="asking">
        <assign location="left" expr="left - 1"/>
        <assign location="asked" expr="asked + 1"/>
      </transition>
    </state>
    <state id="asking">
      <vt:request targetexpr="seller" event="quote" timeout="200ms" reply="priced" ontimeout="unpriced">
        <param name="serial" expr="asked"/>
      </vt:request>
    </state>
    <state id="priced">
      <onentry>
        ${forbid('_event.data.serial !== asked', 'the reply to another request')}
        <assign location="answered" expr="answered + 1"/>
      </onentry>
      <transition target="idle"/>
    </state>
    <state id="unpriced">
      <onentry><assign location="timedOut" expr="timedOut + 1"/></onentry>
      <transition target="idle"/>
    </state>
  </state>`,
);

const REPLY = (delay: string): string => `<send event="vt:reply" targetexpr="_event.origin" delay="${delay}">
  <param name="serial" expr="_event.data.serial"/></send>`;

/** It answers at once, twice, just in time, too late or never. */
const SELLER = chartOf(
  { mood: '0' },
  `<state id="selling">
    <transition event="quote">
      <assign location="mood" expr="Math.floor(Math.random() * 10)"/>
      <if cond="mood === 0">${REPLY('190ms')}
      <elseif cond="mood === 1"/>${REPLY('260ms')}
      <elseif cond="mood === 2"/>${REPLY('0ms')}${REPLY('0ms')}
      <elseif cond="mood > 3"/>${REPLY('0ms')}</if>
    </transition>
  </state>`,
);

/** Each request must end once, with its own reply or with its timeout. */
export const requests: WorkloadMaker = (world) => {
  const { random } = world;
  const buyers = addresses(BUYER_TYPE, 3);
  const sellers = addresses(SELLER_TYPE, 2);
  return {
    async install(node) {
      await node.registerType(BUYER_TYPE, BUYER);
      await node.registerType(SELLER_TYPE, SELLER);
    },
    async act(client) {
      const seller = random.pick(sellers);
      if (random.chance(0.8)) {
        const data = { count: random.between(1, 3), seller: random.chance(0.3) ? overWire(seller) : seller };
        return client.send(random.pick(buyers), { name: 'buy', data });
      }
      const serial = world.serial();
      const answer = await client.attempt((node) =>
        node.ask(seller, { name: 'quote', data: { serial } }, { timeoutMs: 220 }),
      );
      if (!answer) return;
      const committed = world.ledger
        .of(seller)
        .entries.some(({ sends }) => sends[0]?.payload === `{"serial":${serial}}`);
      if (!committed || (answer.result as { serial: number }).serial !== serial)
        world.violate(
          'commit-first',
          `Ask ${serial} got ${JSON.stringify(answer.result)}, which ${seller} never sent it.`,
        );
    },
    check: (finals) =>
      firstUnsound(
        finals,
        BUYER_TYPE,
        ({ data, states }) =>
          states.includes('idle') && data['asked'] === data['answered']! + data['timedOut']!,
      ),
  };
};

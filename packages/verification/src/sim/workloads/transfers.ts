import { type Chart, decodeValue } from '@vertep/core';
import { NOWHERE, overWire } from '../world/faulty-transport.js';
import { type WorkloadMaker, addresses, chartOf } from './workload.js';

const TYPE = 'sim:account';
/** What each account begins with. */
export const OPENING_BALANCE = 1000;

/** A `transfer` takes an amount along a route of accounts, each of which passes it on. */
export const ACCOUNT: Chart = chartOf(
  { balance: String(OPENING_BALANCE), bounced: '0' },
  `<state id="open">
    <transition event="transfer credit">
      <if cond="_event.name === 'credit'"><assign location="balance" expr="balance + _event.data.amount"/></if>
      <if cond="_event.data.route.length > 0 &amp;&amp; balance >= _event.data.amount">
        <assign location="balance" expr="balance - _event.data.amount"/>
        <send event="credit" targetexpr="_event.data.route[0]" delayexpr="_event.data.delay">
          <param name="amount" expr="_event.data.amount"/>
          <param name="route" expr="_event.data.route.slice(1)"/>
          <param name="delay" expr="'0ms'"/>
        </send>
      </if>
    </transition>
    <transition event="error.communication"><assign location="bounced" expr="bounced + 1"/></transition>
  </state>`,
);

/** Money passes along routes of accounts, locally and over the transport. None may be made or lost. */
export const transfers: WorkloadMaker = (world) => {
  const { random } = world;
  const accounts = addresses(TYPE, random.between(2, 5));
  const hop = (): string => {
    if (random.chance(0.02)) return NOWHERE;
    // A send to this fails after the balance has changed, so the turn is rolled back.
    if (random.chance(0.02)) return 'no address';
    return random.chance(0.4) ? overWire(random.pick(accounts)) : random.pick(accounts);
  };
  const transfer = (): { name: string; data: unknown } => {
    const route = Array.from({ length: random.between(1, 4) }, hop);
    const delay = random.chance(0.1) ? '150ms' : '0ms';
    return { name: 'transfer', data: { amount: random.between(1, 60), route, delay } };
  };
  return {
    install: (node) => node.registerType(TYPE, ACCOUNT),
    act: (client) =>
      random.chance(0.3)
        ? client.sendAtOnce(random.pick(accounts), Array.from({ length: random.between(2, 6) }, transfer))
        : client.send(random.pick(accounts), transfer()),
    async check(finals) {
      let total = 0;
      for (const account of accounts) {
        const { balance = OPENING_BALANCE, bounced = 0 } = finals.get(account)?.data ?? {};
        const letters = await world.store.deadLetters(account);
        const undelivered = letters.filter(({ reason }) => reason !== 'error').length;
        if (undelivered !== bounced)
          return `${account} heard of ${String(bounced)} bounces, but has ${undelivered} dead letters.`;
        total += balance as number;
        for (const { message } of letters.filter((letter) => letter.message.name === 'credit'))
          total += (decodeValue(message.payload!) as { amount: number }).amount;
      }
      const opening = OPENING_BALANCE * accounts.length;
      return total === opening ? undefined : `The accounts began with ${opening} and end with ${total}.`;
    },
  };
};

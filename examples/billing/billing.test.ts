import { DateTime } from 'luxon';
import { MemoryStore, Shell, createNode } from 'vertep';
import { expect, onTestFinished, test } from 'vitest';
import { DAY_MS, MAILER, SUBSCRIPTION } from './billing.js';
import { FlakyGateway } from './gateway.js';
import { fromFirstVersion, subscriptionV2 } from './subscription-v2.js';
import { subscription } from './subscription.js';

/** A trial that starts now ends on 31 January. */
const START_MS = Date.UTC(2027, 0, 17, 12);

function business() {
  const storage = new MemoryStore();
  const { shell } = Shell.virtualTime(START_MS);
  const gateway = new FlakyGateway();
  const mails: string[] = [];
  const deploy = async (chart = subscription(gateway), options = {}) => {
    const node = createNode({ storage, shell });
    onTestFinished(() => node.close());
    node.registerWorker<{ owed: string }>(MAILER, { poolSize: 1 }, ({ data }) => void mails.push(data.owed));
    const subscriptions = await node.host(SUBSCRIPTION, chart, options);
    await node.start();
    const signUp = async (key, zone = 'UTC') => {
      await subscriptions.get(key).spawn({ data: { zone } });
      return subscriptions.get(key);
    };
    return { node, subscriptions, signUp };
  };
  const paidBy = ({ address }) =>
    [...gateway.payments.values()].filter(({ customer }) => customer === address).map(({ cents }) => cents);
  return { gateway, mails, deploy, paidBy };
}

const stateOf = async (customer) => (await customer.state()).configuration.join();

test('a year renews at local midnight, and a gateway that loses answers charges each month once', async () => {
  const { gateway, deploy, paidBy } = business();
  const { node, signUp } = await deploy();
  const zones = ['Europe/Kyiv', 'America/Los_Angeles'];
  const customers = await Promise.all(zones.map((zone, key) => signUp(String(key), zone)));
  await node.runFor(13 * DAY_MS);
  expect(gateway.calls).toBe(0);
  await node.runFor(352 * DAY_MS);

  for (const customer of customers) {
    const { zone, invoices } = (await customer.state()).data;
    const renewals = invoices.slice(1).map(({ atMs }) => DateTime.fromMillis(atMs, { zone }));
    expect(renewals.map(({ day }) => day)).toEqual([28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]);
    expect(new Set(renewals.map((time) => time.toFormat('HH:mm')))).toEqual(new Set(['00:00']));
    expect(paidBy(customer)).toEqual(Array(12).fill(1000));
  }
  expect(gateway.calls).toBeGreaterThan(30);
  expect((await node.verify()).divergences).toEqual([]);
});

test('a change of plan is prorated by the days that are left', async () => {
  const { deploy, paidBy } = business();
  const { node, signUp } = await deploy();
  const ada = await signUp('ada');
  await node.runFor(21 * DAY_MS);
  await ada.send({ name: 'changePlan', data: 'pro' });
  // 21 of February's 28 days, at €15 more a month.
  expect(await ada.ask('statement')).toBe('€11.25');
  await node.runFor(14 * DAY_MS);
  await ada.send({ name: 'changePlan', data: 'basic' });
  await node.runFor(8 * DAY_MS);
  expect(paidBy(ada)).toEqual([1000, 1000 + 1125 - 375]);
});

test('a declined card is tried again after 1, 3 and 5 days, and then the subscription ends', async () => {
  const { gateway, mails, deploy } = business();
  const { node, signUp } = await deploy();
  const ada = await signUp('ada');
  gateway.declining.add(ada.address);
  await node.runFor(14.5 * DAY_MS);
  for (const [sent, days] of [1, 3, 5].entries()) {
    expect([await stateOf(ada), mails.length]).toEqual(['open.pastDue', sent + 1]);
    await node.runFor(days * DAY_MS);
  }
  expect(await stateOf(ada)).toBe('ended');
  expect(mails).toEqual(Array(4).fill('€10.00'));
});

test('a webhook that arrives twice is counted once', async () => {
  const { gateway, deploy } = business();
  const { node, signUp } = await deploy();
  const ada = await signUp('ada');
  gateway.declining.add(ada.address);
  await node.runFor(14.5 * DAY_MS);
  const webhook = () => ada.send({ name: 'transferReceived', data: { cents: 1000 } }, { id: 'evt_1' });
  expect([(await webhook()).outcome, (await webhook()).outcome]).toEqual(['journaled', 'duplicate']);
  expect([await stateOf(ada), await ada.ask('statement')]).toEqual(['open.active', '€0.00']);
});

test('a second version takes over live subscriptions, with their timers', async () => {
  const { gateway, deploy, paidBy } = business();
  const first = await deploy();
  const [ada, bob] = [await first.signUp('ada'), await first.signUp('bob')];
  gateway.declining.add(bob.address);
  await first.node.runFor(16 * DAY_MS);
  expect(await first.subscriptions.find({ inState: 'open.pastDue' })).toMatchObject([{ key: 'bob' }]);
  await first.node.close();

  const { node, subscriptions } = await deploy(subscriptionV2(gateway), { migrate: fromFirstVersion });
  await node.runFor(30 * DAY_MS);
  expect(paidBy(ada)).toEqual([1000, 1000]);
  expect(await stateOf(subscriptions.get('bob'))).toBe('open.suspended');

  gateway.declining.clear();
  await subscriptions.get('bob').send({ name: 'transferReceived', data: { cents: 1000 } });
  await node.runFor(32 * DAY_MS);
  expect(paidBy(bob)).toEqual([1000]);
  expect((await node.verify()).divergences).toEqual([]);
});

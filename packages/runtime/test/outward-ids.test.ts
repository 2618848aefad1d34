import { describe, expect, test } from 'vitest';
import { fnActor } from 'vertep';
import { at, world } from './world.js';

// Two stores that begin alike stand for one store before and after a restore.

const SHOP = at('shop');
const CHARGE = '<send event="charge" target="bank:main"><content expr="amount"/></send>';
const shop = (onPay, rest = '') => `
  <datamodel><data id="amount" expr="0"/></datamodel>
  <state id="open">
    <transition event="price"><assign location="amount" expr="_event.data"/></transition>
    <transition event="pay" target="paying"/>
  </state>
  <state id="paying">${onPay}${rest}</state><state id="paid"/>`;
const THEN_CHARGE = `<transition event="later done.invoke">${CHARGE}</transition>`;

/** Runs a shop, and gives what left it. */
async function run(body, { amount = 10, id = 'pay-1', data = 0, waitMs = 0, restart = false } = {}) {
  const sent = [];
  const keys = [];
  const w = await world(
    { shop: body },
    {
      snapshotInterval: 1,
      setUp(node) {
        node.registerTransport({ types: ['bank'], deliver: async ({ message }) => sent.push(message) });
        node.registerResolver('bank', { resolve: () => ({ transport: 'bank' }) });
        node.registerActorKind(
          'job',
          fnActor(async (_, { idempotencyKey }) => void keys.push(idempotencyKey)),
        );
      },
    },
  );
  await w.node.runFor(waitMs);
  await w.node.send(SHOP, { name: 'price', data: amount }, { id: 'price' });
  await w.node.send(SHOP, { name: 'pay', data }, { id });
  if (restart) await w.restart();
  await w.node.runFor(2000);
  await expect.poll(() => sent).not.toHaveLength(0);
  expect((await w.node.verify()).divergences).toEqual([]);
  return { w, message: sent[0], key: keys[0] };
}

describe.each([
  ['a send', shop(`<onentry>${CHARGE}</onentry>`)],
  ['a delayed send', shop(`<onentry>${CHARGE.replace('<send', '<send delay="1s"')}</onentry>`)],
  ['a send after a timer', shop('<onentry><send event="later" delay="1s"/></onentry>', THEN_CHARGE)],
  ['a send after a send to oneself', shop('<onentry><send event="later"/></onentry>', THEN_CHARGE)],
  ['a send after a job', shop('<invoke type="job"/>', THEN_CHARGE)],
])('%s', (_, body) => {
  const idOf = async (options) => (await run(body, options)).message.messageId;

  test('has another id for another cause or content', async () => {
    const ids = [
      await idOf(),
      await idOf({ amount: 999 }),
      await idOf({ id: 'pay-2' }),
      await idOf({ data: 1 }),
    ];
    expect(new Set(ids).size).toBe(4);
    expect(new Set(ids.map((id) => id.replace(/\.[\w-]{8}$/, ''))).size).toBe(1);
  });

  test('has the same id when it is made again, later or after a restart', async () => {
    expect(await idOf({ waitMs: 5000, restart: true })).toBe(await idOf());
  });
});

test("an invocation's key covers its cause and its input", async () => {
  const body = shop('<invoke type="job" namelist="amount"/>', THEN_CHARGE);
  const keys = [];
  for (const options of [{}, { waitMs: 9 }, { amount: 999 }, { id: 'pay-2' }])
    keys.push((await run(body, options)).key);
  expect(keys[0]).toMatch(/\/entry\/2\/invoke\/0\.[\w-]{8}$/);
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 0, 2, 3]);
});

test('a late reply to a request from before a restore does not answer another request', async () => {
  const body = shop(
    '<vt:request target="bank:main" event="charge" reply="paid"><param name="n" expr="amount"/></vt:request>',
  );
  const before = await run(body);
  const { w, message } = await run(body, { amount: 999 });
  expect(await w.node.send(before.message.correlationId, 'vt:reply')).toMatchObject({
    outcome: 'dead-letter',
  });
  expect(await w.in(SHOP)).toEqual(['paying']);
  await w.node.send(message.correlationId, 'vt:reply');
  expect(await w.in(SHOP)).toEqual(['paid']);
});

test('the journal, the outbox and the graph show the id that goes out', async () => {
  const tried = [];
  const w = await world(
    { shop: shop(`<onentry>${CHARGE}</onentry>`) },
    {
      store: 'tiramemsu',
      setUp(node) {
        const deliver = async ({ message }) =>
          Promise.reject(new Error(`try ${tried.push(message.messageId)}`));
        node.registerTransport({ types: ['bank'], deliver });
        node.registerResolver('bank', { resolve: () => ({ transport: 'bank' }) });
      },
    },
  );
  await w.node.send(SHOP, 'pay');
  await w.restart();
  const [
    {
      sends: [{ messageId }],
    },
  ] = await w.node.journal(SHOP);
  expect(tried.length).toBeGreaterThan(1);
  expect(new Set(tried)).toEqual(new Set([messageId]));
  expect(await w.node.unsent(SHOP)).toMatchObject([{ messageId }]);
  const { rows } = await w.storage.query(
    `SELECT ?name { <${messageId}> <https://w3id.org/vertep/vt#eventName> ?name }`,
  );
  expect(rows.map(({ name }) => name.value)).toEqual(['charge']);
});

test("the runtime's own error events have a code", async () => {
  const w = await world(
    {
      boss: `<datamodel><data id="codes" expr="[]"/></datamodel>
        <state id="a">
          <onentry><send event="x" target="urn:nobody:1"/></onentry>
          <vt:request target="${at('mute')}" event="x" timeout="1s"/>
          <invoke type="job" vt:restart="on-failure" vt:restart-limit="0"/>
          <invoke><content expr="'not a chart'"/></invoke>
          <transition event="error"><script>codes.push(_event.data.code)</script></transition>
        </state>`,
      mute: '<state id="a"><transition event="x"/></state>',
    },
    {
      setUp: (node) =>
        node.registerActorKind(
          'job',
          fnActor(() => Promise.reject(new Error('no'))),
        ),
    },
  );
  await w.node.spawn(at('boss'));
  await w.node.runFor(1000);
  await expect
    .poll(async () => (await w.data(at('boss'))).codes.sort())
    .toEqual(['invalid-chart', 'restart-limit', 'timeout', 'undeliverable']);
  expect((await w.node.verify()).divergences).toEqual([]);
});

import { expect, test } from 'vitest';
import { at, chart, typeOf, world } from './world.js';

const schema = (validate) => ({ '~standard': { version: 1, vendor: 'test', validate } });
const amount = schema((value) =>
  typeof value === 'number' ? { value } : { issues: [{ message: 'Not a number.' }] },
);
const anything = schema((value) => ({ value }));

async function outcomeOf(name, { events, transitions = '', more = '' }) {
  const { node } = await world({});
  const body = `<state id="open">${transitions}<transition event="pay" target="paid"/></state><state id="paid"/>${more}`;
  await node.registerType(typeOf('order'), chart(body), { events });
  return node.send(at('order'), { name, data: 'forged' }).then(
    ({ configuration }) => configuration[0],
    ({ code }) => code,
  );
}

test.each(['pay', 'pay.failed', 'pay.failed.twice', 'pay.'])(
  'a validator for pay refuses a bad payload under the name %s',
  async (name) => {
    expect(await outcomeOf(name, { events: { pay: amount } })).toBe('invalid-event');
  },
);

test('a longer name passes if it has a validator of its own', async () => {
  const events = { pay: amount, 'pay.failed': anything };
  expect(await outcomeOf('pay.failed', { events })).toBe('paid');
  expect(await outcomeOf('pay.failed.twice', { events })).toBe('invalid-event');
});

test.each(['pay.failed', 'pay.failed.*'])(
  'a longer name passes if a transition names it as %s',
  async (named) => {
    const given = { events: { pay: amount }, transitions: `<transition event="${named}"/>` };
    expect(await outcomeOf('pay.failed', given)).toBe('open');
    expect(await outcomeOf('pay.failed.twice', given)).toBe('open');
    expect(await outcomeOf('pay.late', given)).toBe('invalid-event');
  },
);

test('a name that only starts with the same letters needs no validator', async () => {
  expect(await outcomeOf('payment', { events: { pay: amount } })).toBe('open');
});

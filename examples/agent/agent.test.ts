import { expect, onTestFinished, test } from 'vitest';
import { Address, MemoryStore, Shell, createNode } from 'vertep';
import { AGENT_TYPE, followDraft, registerAgent } from './agent.js';

const agent = Address.virtualActor(AGENT_TYPE, 'ticket-7');

/** An agent that has looked an order up, and then waited for approval of a refund across a restart. */
async function awaitingApproval() {
  const calls = [];
  const model = async function* (messages) {
    calls.push('model');
    const steps = [
      { tool: 'lookUp', input: 42 },
      { tool: 'refund', input: messages.at(-1).content },
    ];
    const step = steps[(messages.length - 1) / 2];
    yield* step ? [step] : messages.at(-1).content.split(/(?= )/);
  };
  const tools = {
    lookUp: { run: () => (calls.push('lookUp'), 30) },
    refund: { needsApproval: true, run: (amount) => (calls.push('refund'), `Refunded ${amount}.`) },
  };
  const settings = { storage: new MemoryStore(), shell: Shell.virtualTime(0).shell };
  const open = async () => {
    const node = createNode(settings);
    onTestFinished(() => node.close());
    await registerAgent(node, { model, tools });
    await node.start();
    return node;
  };
  const first = await open();
  await first.send(agent, { name: 'task', data: 'Refund order 42.' });
  await first.runUntilIdle();
  await first.close();
  const node = await open();
  expect((await node.state(agent)).configuration).toEqual(['awaitingApproval']);
  return { node, calls };
}

test.each([
  ['approve', 'Refunded 30.', ['model', 'lookUp', 'model', 'refund', 'model']],
  ['reject', 'A person refused this call.', ['model', 'lookUp', 'model', 'model']],
])('the agent goes on after %s, and repeats no call', async (decision, answer, expected) => {
  const { node, calls } = await awaitingApproval();
  await node.send(agent, decision);
  await node.runUntilIdle();
  expect(await node.state(agent)).toMatchObject({ configuration: ['answered'], data: { answer } });
  expect(calls).toEqual(expected);
});

test('the agent gives up at its deadline', async () => {
  const { node, calls } = await awaitingApproval();
  await node.runFor(24 * 3_600_000);
  expect((await node.state(agent)).configuration).toEqual(['expired']);
  expect(calls).not.toContain('refund');
});

test('tokens stream, an answer that breaks off begins again, and one entry holds the whole', async () => {
  let calls = 0;
  async function* model() {
    if (++calls > 1) return yield* ['It', ' ships', ' today.'];
    yield* ['Your', ' order'];
    throw new Error('The connection was reset.');
  }
  await using node = createNode({ storage: new MemoryStore(), shell: Shell.virtualTime(0).shell });
  await registerAgent(node, { model, tools: {} });
  await node.start();
  const drafts = [];
  followDraft(node, agent, (text) => drafts.push(text));
  await node.send(agent, { name: 'task', data: 'Where is my order?' });
  await node.runFor(5000);
  expect(drafts).toEqual(['Your', 'Your order', 'It', 'It ships', 'It ships today.']);
  const inputs = (await node.journal(agent)).map(({ input }) => input.data);
  expect(inputs).toEqual(['Where is my order?', { answer: 'It ships today.' }]);
});

import { expect, onTestFinished, test } from 'vitest';
import { Address, MemoryStore, Shell, createNode } from 'vertep';
import { AGENT_TYPE, registerAgent } from './agent.js';

const agent = Address.virtualActor(AGENT_TYPE, 'ticket-7');

/** An agent that has looked an order up, and then waited for approval of a refund across a restart. */
async function awaitingApproval() {
  const calls = [];
  const model = (messages) => {
    calls.push('model');
    const steps = [
      { tool: 'lookUp', input: 42 },
      { tool: 'refund', input: messages.at(-1).content },
    ];
    return steps[(messages.length - 1) / 2] ?? { answer: messages.at(-1).content };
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

import { expect, test } from 'vitest';
import { readScxml } from 'vertep';
import { range, testCluster, until } from './harness.js';

const LOOP = 'https://example.org/charts/loop';
const loop = readScxml(`<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <state id="on"><onentry><send event="again"/></onentry><transition event="again" target="on"/></state>
</scxml>`).chart;

/** Its polls are too rare to help, so only the link can make the owner look. */
async function pair() {
  const cluster = testCluster();
  const settings = { nodeOptions: { pollIntervalMs: 600_000 } };
  const [owner, other] = [await cluster.add('a', settings), await cluster.add('b', settings)];
  await until(() => expect([owner.own(), other.own()]).not.toContain(undefined));
  await until(() => expect(other.statuses()).toEqual({ a: 'healthy', b: 'healthy' }));
  return { owner, other };
}

test('a member pauses and resumes an actor that another runs', async () => {
  const { owner, other } = await pair();
  const actor = owner.own();
  await owner.node.send(actor, { name: 'add', data: 1 });
  await other.node.pause(actor);
  expect((await owner.node.send(actor, { name: 'add', data: 2 })).outcome).toBe('queued');
  expect((await other.node.send(actor, { name: 'add', data: 3 })).outcome).toBe('queued');
  await other.node.resume(actor);
  await until(async () => expect(await owner.items(actor)).toEqual([1, 2, 3]));
  const asks = [other, owner].map(({ node }) => node.ask(actor, 'get', { id: 'once' }));
  expect(await Promise.all(asks)).toEqual([3, 3]);
});

test('a member terminates a runaway that another runs', async () => {
  const { owner, other } = await pair();
  await owner.node.registerType(LOOP, loop);
  const actor = range(500)
    .map((key) => `${LOOP}/${key}`)
    .find((address) => owner.cluster.ownerOf(address) === owner.cluster.id);
  await owner.node.spawn(actor);
  const { position } = await other.node.terminate(actor);
  expect(await owner.node.state(actor)).toMatchObject({ status: 'terminated', position });
});

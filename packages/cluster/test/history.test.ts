import { readRoster } from '@vertep/store';
import { expect, test } from 'vitest';
import { settled, testCluster, until } from './harness.js';

const linesOf = async (store) =>
  (await readRoster(store)).history
    .map(({ kind, member, from }) => [member.name, kind, from?.name].filter(Boolean).join(' '))
    .reverse();

test('the store keeps who joined and left, and who took whose shards', async () => {
  const cluster = testCluster();
  const { store } = cluster;
  const [a, b] = await cluster.form(['a', 'b']);
  const owned = b.cluster.shards().flatMap(({ shard, owner }) => (owner === b.cluster.id ? shard : []));
  await b.stop();
  await settled(a);
  await a.stop();
  expect([...new Set(await linesOf(store))]).toEqual([
    'a joined',
    'a took-shards',
    'b joined',
    'b took-shards a',
    'b left',
    'a took-shards b',
    'a left',
  ]);
  const { history, members } = await readRoster(store);
  expect(history.flatMap(({ from, shards }) => (from?.name === 'b' ? shards : []))).toEqual(owned);
  expect(members.map(({ status }) => status)).toEqual(['left', 'left']);
});

test('a member that stops renewing has failed, once, and has returned when it renews again', async () => {
  const cluster = testCluster();
  const { store } = cluster;
  const [, , c] = await cluster.form(['a', 'b', 'c']);
  c.stallStore();
  await until(async () => expect(await linesOf(store)).toContain('a took-shards c'));
  expect((await readRoster(store)).members.map(({ status }) => status)).toEqual(['up', 'up', 'failed']);
  c.resumeStore();
  await until(async () => expect(await linesOf(store)).toContain('c returned'));
  expect((await linesOf(store)).filter((line) => /failed|returned/.test(line))).toEqual([
    'c failed',
    'c returned',
  ]);
});

test('an outage of the store is no failure of any member', async () => {
  const cluster = testCluster();
  const { store } = cluster;
  const members = await cluster.form(['a', 'b']);
  for (const member of members) member.stallStore();
  await until(async () => expect((await readRoster(store)).shards.some(({ owner }) => owner)).toBe(false));
  for (const member of members) member.resumeStore();
  await until(async () => expect((await readRoster(store)).shards.every(({ owner }) => owner)).toBe(true));
  await Promise.all(members.map((member) => member.stop()));
  expect((await linesOf(store)).filter((line) => line.includes('failed'))).toEqual([]);
});

import { federate } from '@vertep/didcomm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LOG, range, settled, testCluster } from '../../cluster/test/harness.js';
import { byHand, party, post, start, startRelay, until } from './parties.js';

/** A cluster whose members all federate as `who`. Each takes messages at a `url` of its own, unless a relay holds them. */
async function federated(who, peer, names, nodeOptions) {
  const world = testCluster();
  const members = [];
  for (const name of names) {
    let federation;
    const prepare = async (node) => {
      const peers = { [peer.did]: { [LOG]: ['add'] } };
      const listen = who.listen && { port: 0 };
      federation = await federate(node, { identity: who.file, logger: who.logger, listen, peers });
      onTestFinished(() => federation.close());
    };
    members.push({ ...(await world.add(name, { prepare, nodeOptions })), federation, url: federation.url });
  }
  await settled(...members);
  return { world, members };
}

test('a peer’s messages keep their order through any members, though one must go through the store', async () => {
  const [alice, bob] = [await party(), await party()];
  const { world, members } = await federated(bob, alice, ['owner', 'linked', 'apart'], {
    pollIntervalMs: 600_000,
  });
  const [owner, linked, apart] = members;
  const to = owner.own();
  world.cut('owner', 'apart');
  for (const [n, member] of [linked, apart, linked, apart, owner].entries()) {
    const envelope = await byHand(alice).event(bob, { to, name: 'add', data: `${n}` });
    expect(await post(member, envelope)).toBe(202);
  }
  await until(async () => expect(await owner.items(to)).toHaveLength(5));
  expect(await owner.items(to)).toEqual(range(5));
});

test('one member picks up from the relay, and another takes over when that one stalls or leaves', async () => {
  const [alice, relay] = [await party(), await party()];
  const bob = await party({ endpoint: relay.did });
  const hub = await startRelay(relay, [bob]);
  const { members } = await federated(bob, alice, ['a', 'b']);
  const a = await start(alice, { [bob.did]: {} });
  const actors = members.map((member) => member.own());
  const receives = members.map(({ node }) => vi.spyOn(node, 'receive'));
  let sent = 0;
  const sendFive = async () => {
    for (const n of range(5)) for (const to of actors) await a.tell('1', `${bob.did}/${to}`, 'add', sent + n);
    sent += 5;
    for (const to of actors) await until(async () => expect(await members[0].items(to)).toEqual(range(sent)));
    await until(async () => expect(await hub.held()).toEqual([]));
  };

  await sendFive();
  const counts = receives.map(({ mock }) => mock.calls.length);
  expect(Math.min(...counts)).toBeLessThan(10);
  const picker = counts.indexOf(Math.max(...counts));
  receives[picker].mockRejectedValue(new Error('The store is out of reach.'));
  await sendFive();
  receives[picker].mockRestore();
  await members[picker].federation.close();
  await sendFive();
  for (const to of actors) expect(await members[0].node.deadLetters(to)).toEqual([]);
});

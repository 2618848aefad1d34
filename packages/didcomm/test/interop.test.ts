import { execFileSync, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { DESK, EVENT, OPEN, byHand, mockServer, party, post, start, startRelay, until } from './parties.js';

const PYTHON = ['/usr/bin/python3', 'python3'].find(
  (python) => spawnSync(python, ['-c', 'import authlib']).status === 0,
);
if (!PYTHON) {
  const message =
    'The second DIDComm implementation needs Authlib. On Debian: apt-get install python3-authlib';
  if (process.env.VERTEP_REQUIRE_PROGRAMS === '1') throw new Error(message);
  console.warn(`Skipping. ${message}`);
}

const SCRIPT = fileURLToPath(new URL('authlib-peer.py', import.meta.url));
const authlib = (request) =>
  JSON.parse(execFileSync(PYTHON, [SCRIPT], { input: JSON.stringify(request), encoding: 'utf8' }));

const secretOf = (who) => byHand(who).key;
const publicOf = (who) => ({ id: secretOf(who).id, jwk: { ...secretOf(who).jwk, d: undefined } });
const typ = 'application/didcomm-plain+json';
const eventFrom = (from, to, body) => ({
  typ,
  id: crypto.randomUUID(),
  type: EVENT,
  from: from.did,
  to: [to.did],
  body,
});
const accepting = () => mockServer((_, response) => response.writeHead(202).end());

describe.skipIf(!PYTHON)('with envelopes from Authlib', () => {
  test('its request is answered, and it answers ours', async () => {
    const inbox = await accepting();
    const [other, bob] = [await party({ endpoint: inbox.url }), await party()];
    const b = await start(bob, { [other.did]: OPEN });
    const send = (body) =>
      post(
        bob,
        JSON.stringify(
          authlib({ message: eventFrom(other, bob, body), to: publicOf(bob), sender: secretOf(other) }),
        ),
      );
    const receive = async (index) => {
      await until(() => expect(inbox.requests).toHaveLength(index + 1));
      return authlib({ envelope: inbox.requests[index].body, to: secretOf(other), sender: publicOf(bob) });
    };

    expect(
      await send({ to: `${DESK}/1`, name: 'price', data: '21', from: 'urn:py:a', request: 'urn:py:1' }),
    ).toBe(202);
    expect(await receive(0)).toMatchObject({
      type: EVENT,
      from: bob.did,
      to: [other.did],
      body: { to: 'urn:py:a', name: 'vt:reply', data: '42', answers: 'urn:py:1' },
    });
    await b.ask('2', `${other.did}/urn:py:a`, { é: [1] });
    const { body } = await receive(1);
    expect(await send({ to: body.from, name: 'vt:reply', data: body.data, answers: body.request })).toBe(202);
    expect(await b.heard('2')).toMatchObject([
      { name: 'vt:reply', data: { é: [1] }, verifiedsender: other.did },
    ]);
  });

  test.each(['A256CBC-HS512', 'A256GCM'])('its forward in %s passes through our relay', async (enc) => {
    const [other, relay] = [await party(), await party()];
    const bob = await party({ endpoint: relay.did });
    await startRelay(relay, [bob]);
    const b = await start(bob, { [other.did]: OPEN });
    const message = eventFrom(other, bob, { to: `${DESK}/1`, name: 'note.a' });
    const attachments = [
      { data: { json: authlib({ message, to: publicOf(bob), sender: secretOf(other) }) } },
    ];
    const forward = {
      typ,
      id: '1',
      type: 'https://didcomm.org/routing/2.0/forward',
      body: { next: bob.did },
      attachments,
    };
    expect(await post(relay, JSON.stringify(authlib({ message: forward, to: publicOf(relay), enc })))).toBe(
      202,
    );
    expect(await b.hears('1', 1)).toMatchObject([{ name: 'note.a', origin: other.did }]);
  });

  test('it opens our forward as a mediator, and then the message as its recipient', async () => {
    const inbox = await accepting();
    const [mediator, bob] = [await party({ endpoint: inbox.url }), await party()];
    const other = await party({ endpoint: mediator.did });
    await (await start(bob, { [other.did]: {} })).tell('1', other.at('1'), 'note.a', 5);
    await until(() => expect(inbox.requests).toHaveLength(1));
    const { body, attachments } = authlib({ envelope: inbox.requests[0].body, to: secretOf(mediator) });
    expect(body).toEqual({ next: other.did });
    const message = authlib({
      envelope: attachments[0].data.json,
      to: secretOf(other),
      sender: publicOf(bob),
    });
    expect(message.body).toMatchObject({ name: 'note.a', data: '5' });
  });

  // Our own library would not write these.
  test('a message whose `from` is not its key’s owner, or whose `to` is another party, is refused', async () => {
    const [alice, bob, carol] = [await party(), await party(), await party()];
    const b = await start(bob, { [alice.did]: OPEN, [carol.did]: OPEN });
    const send = (message, sender) =>
      post(bob, JSON.stringify(authlib({ message, to: publicOf(bob), sender })));
    const body = { to: `${DESK}/1`, name: 'note.a' };
    expect(await send(eventFrom(alice, bob, body), secretOf(carol))).toBe('403 forged-sender');
    expect(await send(eventFrom(alice, bob, body), { ...secretOf(carol), id: secretOf(alice).id })).toBe(
      '400 unreadable',
    );
    expect(await send(eventFrom(alice, bob, body))).toBe('403 unauthenticated');
    expect(await send(eventFrom(alice, carol, body), secretOf(alice))).toBe('404 unknown-recipient');
    expect(await b.actors()).toEqual([]);
  });
});

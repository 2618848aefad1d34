import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '../../../verification/src/programs/postgres.js';
import { expect, test, vi } from 'vitest';
import { ORDER, workspace } from './command.js';

const PAYER = `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <state id="ready"><transition event="go"><send event="pay" targetexpr="_event.data"><param name="amount" expr="30"/></send></transition></state>
</scxml>`;

test('two nodes federate through a relay, with keys and peers from files', async () => {
  const { folder, run, json, serve } = workspace({ 'payer.scxml': PAYER, 'order.scxml': ORDER });
  const create = async (file, endpoint) =>
    (await run('identity', 'create', file, '--endpoint', endpoint)).out.trim();
  const [relayPort, payerPort] = [String(await freePort()), String(await freePort())];
  const [relay, payer] = await Promise.all([
    create('relay.json', `http://127.0.0.1:${relayPort}`),
    create('payer.json', `http://127.0.0.1:${payerPort}`),
  ]);
  const shop = await create('shop.json', relay);
  expect(statSync(join(folder, 'shop.json')).mode & 0o777).toBe(0o600);
  writeFileSync(join(folder, 'a.json'), JSON.stringify({ [shop]: {} }));
  writeFileSync(
    join(folder, 'b.json'),
    `\ufeff${JSON.stringify({ [payer]: { 'urn:chart:order': ['pay'] } })}`,
    'utf16le',
  );
  expect(await json('identity', 'rotate', 'payer.json')).toMatchObject({ keys: 2 });

  const servers = await Promise.all([
    serve('relay', '--store', 'r', '--identity', 'relay.json', '--listen', relayPort, '--client', shop),
    serve(
      'node',
      '--store',
      'a',
      '--chart',
      'payer=payer.scxml',
      '--identity',
      'payer.json',
      '--peers',
      'a.json',
      '--didcomm',
      payerPort,
    ),
    serve(
      'node',
      '--store',
      'b',
      '--chart',
      'order=order.scxml',
      '--identity',
      'shop.json',
      '--peers',
      'b.json',
    ),
  ]);
  expect(servers).toMatchObject([{ did: relay }, {}, { did: shop }]);
  await json('send', '--store', 'a', 'payer/1', 'go', JSON.stringify(`${shop}/urn:chart:order/42`));
  await vi.waitFor(
    async () =>
      expect(JSON.stringify(await json('journal', '--store', 'b', 'order/42'))).toContain(
        `"verifiedSender":"${payer}"`,
      ),
    { timeout: 60_000, interval: 500 },
  );
  for (const server of servers) expect((await server.stop()).code).toBe(0);
});

test('federating needs both an identity and peers', async () => {
  const { code, err } = await workspace().run('node', '--identity', 'shop.json');
  expect([code, err]).toEqual([2, 'error: To federate, give both --identity and --peers.\n']);
});

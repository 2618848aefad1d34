import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { createServer } from 'node:https';
import { serve } from '@vertep/net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasChromium } from '../../verification/src/programs/chromium.js';
import { freePort, hasPostgres, startPostgres } from '../../verification/src/programs/postgres.js';
import { workspace } from '../../vertep/test/cli/command.js';
import { eventually, order, sharedBrowser } from './support.js';

const NODE = ['node', '--chart', 'order=order.scxml', '--listen', '127.0.0.1:0'];
const address = 'urn:chart:order/1';
const hasOpenssl = spawnSync('openssl', ['version']).status === 0;

/** Ends TLS in front of a server, under another host name, and answers 502 while that server is away. */
async function startProxy(port) {
  const made = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout -';
  const pem = execFileSync('openssl', made.split(' '), { stdio: 'pipe' });
  const proxy = createServer({ key: pem, cert: pem }, (incoming, outgoing) => {
    const headers = { ...incoming.headers, host: `127.0.0.1:${port}` };
    const forwarded = request(
      { host: '127.0.0.1', port, path: incoming.url, method: incoming.method, headers },
      (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded).on('error', () => outgoing.writeHead(502).end('Bad Gateway'));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return `https://127.0.0.1:${proxy.address().port}`;
}

describe.skipIf(!hasChromium())('the inspector in bad weather', () => {
  const { start, tab } = sharedBrowser();

  test('says that its data is old while the node is frozen, and loads a chosen entry once the node has restarted', async () => {
    const slowStart = 'export default () => new Promise((resolve) => setTimeout(resolve, 3000));';
    const { serve: run } = workspace({ 'slow-start.mjs': slowStart });
    const args = [...NODE, '--http', `127.0.0.1:${await freePort()}`];
    const node = await run(...args);
    const { page, button, open, lit, outage, textOf, mainText } = await tab(node.url);
    await open('actor', { address });
    await button('note').click();
    await button('Send').click();
    await eventually(() => textOf('Entry 1')).toContain('note');
    await button('pay').click();
    await page.getByLabel('Payload').fill('{"amount":3}');
    await button('Send').click();
    await eventually(lit).toEqual(['waiting']);

    node.child.kill('SIGSTOP');
    await eventually(outage).toMatch(/does not answer\. What you see is old/);
    expect(await mainText()).not.toContain('● live');
    await node.stop('SIGKILL');
    await page.getByRole('link', { name: '#1' }).click();
    await page.getByText('loading entry 1').waitFor();
    expect(await textOf('Entry 1')).toBe('');
    await Promise.all([
      run(...args, '--module', 'slow-start.mjs'),
      eventually(outage).toContain('The node is starting'),
    ]);
    await eventually(lit).toEqual(['open']);
    expect(await textOf('Entry 1')).toContain('note');
    await eventually(outage).toBe('');
    expect(await page.getByRole('alert').count()).toBe(0);
    await button('Latest').click();
    await page.getByText('● live').waitFor();
  });

  test.skipIf(!hasOpenssl)(
    'works behind a TLS proxy with a token, and asks again when the token changes',
    async () => {
      const { node, server } = await start({ token: 'first', basePath: '/ops' });
      const port = Number(new URL(server.url).port);
      const { page, button, open, lit, outage, mainText } = await tab(`${await startProxy(port)}/ops`, {
        ignoreHTTPSErrors: true,
      });
      const enter = (token) =>
        page
          .getByLabel('Token', { exact: true })
          .fill(token)
          .then(() => page.keyboard.press('Enter'));
      await open('actor', { address: order('42') });
      await enter('wrong');
      await eventually(mainText).toContain('does not take this token');
      await enter('first');
      await button('pay').click();
      await button('Send').click();
      await eventually(lit).toEqual(['paid']);

      await server.close();
      await eventually(outage).toContain('502');
      await node.send(order('42'), 'stray');
      await using _again = await serve(node, { port, token: 'second', basePath: '/ops', readOnly: true });
      await eventually(mainText).toContain("The server's token has changed");
      expect(await mainText()).not.toContain('Authorization');
      await enter('second');
      await eventually(mainText).toMatch(/Dead letters.*stray/s);
      expect(
        await page.getByRole('button', { name: /Send|Redrive|Fork|Pause|Terminate|Erase/ }).count(),
      ).toBe(0);
    },
  );

  test.skipIf(!hasPostgres())(
    'tells the truth of a cluster on PostgreSQL through a goodbye, a failover and an outage',
    async () => {
      const postgres = await startPostgres({ fsync: 'off' });
      onTestFinished(() => postgres.stop());
      const { serve: run, json } = workspace();
      const store = ['--store', postgres.url];
      const member = (name) => run(...NODE, ...store, '--name', name, '--http', '127.0.0.1:0');
      const [east, north, south] = await Promise.all(['east', 'north', 'south'].map(member));
      const { page, card, button, open, lit, outage, textOf, mainText } = await tab(south.url);
      const row = (name) => card('Members').getByRole('row').filter({ hasText: name });
      const colour = (name, part) =>
        row(name)
          .locator(part)
          .evaluate((box) => getComputedStyle(box).backgroundColor);
      await open('cluster');
      await eventually(() => textOf('Shard owners')).toMatch(
        /^(?=.*east)(?=.*north)(?=.*south)(?!.*no owner)/s,
      );
      const southsColour = await colour('south', '.swatch');

      await east.stop('SIGTERM');
      await eventually(() => textOf('History')).toMatch(
        /(north|south) took \d+ shards from east.*east left\s+(now|\d+ s ago)/s,
      );
      await north.stop('SIGKILL');
      await eventually(() => textOf('History')).toMatch(/south took \d+ shards from north.*north failed/s);
      await eventually(() => textOf('Members')).toMatch(
        /south\s+healthy\s+\S+\s+64.*east\s+left.*north\s+failed/s,
      );
      expect(
        new Set(await Promise.all(['east', 'north', 'south'].map((name) => colour(name, '.chip')))).size,
      ).toBe(3);
      expect(await colour('south', '.swatch')).toBe(southsColour);
      expect((await json('members', ...store)).map(({ status }) => status)).toEqual(['left', 'failed', 'up']);

      const restarted = postgres.restart('immediate', 7000);
      await eventually(outage).toContain('cannot reach its database');
      expect(await row('south').innerText()).toContain('unknown');
      for (const path of ['healthz', 'v1/members'])
        expect((await fetch(`${south.url}/${path}`)).status).toBe(503);
      await restarted;
      await eventually(() => row('south').innerText()).toContain('healthy');
      expect(await textOf('History')).not.toContain('south failed');

      await open('actor', { address });
      await button('note').click();
      await button('Send').click();
      await eventually(() => textOf('Send an event')).toContain('Journaled as entry 1');
      await eventually(lit).toEqual(['open']);
      await open('attention');
      await eventually(mainText).toMatch(/1\s+node failed\s+north.*1\s+node left\s+east/s);
      await open('query', { query: 'ASK {}', asOf: Date.now() });
      await eventually(() => page.getByRole('alert').allInnerTexts()).toEqual([
        expect.stringContaining('keeps no past states'),
      ]);
      expect(await textOf('Answer')).toBe('');
    },
    180_000,
  );
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createNode } from '@vertep/runtime';
import { TiramemsuBackend } from '@vertep/tiramemsu-ts';
import { expect, onTestFinished, test } from 'vitest';
import { hasChromium, launchChromium } from '../src/programs/chromium.js';

const SERVER = fileURLToPath(new URL('../../../examples/cart/server.js', import.meta.url));

async function startShop(store, port) {
  const child = spawn(process.execPath, [SERVER, '--store', store, '--port', port], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const kill = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  onTestFinished(kill);
  const [line] = await Promise.race([once(child.stdout, 'data'), exited]);
  expect(String(line)).toContain('The shop is at');
  return { url: new URL(/http:\S+/.exec(String(line))[0]), kill };
}

test.skipIf(!hasChromium())('a cart that checks out offline makes exactly one order', async () => {
  const store = await mkdtemp(join(tmpdir(), 'vertep-cart-'));
  onTestFinished(() => rm(store, { recursive: true }));
  const first = await startShop(store, '0');
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const context = await browser.newContext();
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  const shows = (id, text) => expect.poll(() => page.textContent(`#${id}`), { timeout: 30_000 }).toBe(text);

  await page.goto(first.url.href);
  await shows('link', 'open');
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await page.click('#tea');
  await shows('items', 'tea');

  await context.setOffline(true);
  await first.kill();
  await shows('link', 'offline');
  await page.click('#mug');
  await page.click('#checkout');
  await shows('state', 'ordering');
  await page.reload();
  await shows('state', 'ordering');
  await shows('items', 'tea, mug');

  // The order reaches the server, but the browser hears neither the acknowledgement nor the reply.
  const second = await startShop(store, first.url.port);
  let losing = true;
  const lost = [];
  await context.routeWebSocket('**/v1/link', (socket) => {
    socket.connectToServer().onMessage((frame) => {
      const { type } = JSON.parse(frame);
      if (losing && (type === 'ack' || type === 'send')) lost.push(type);
      else socket.send(frame);
    });
  });
  await page.reload();
  await context.setOffline(false);
  await expect.poll(() => new Set(lost), { timeout: 30_000 }).toEqual(new Set(['ack', 'send']));
  await second.kill();
  await shows('state', 'ordering');

  losing = false;
  const third = await startShop(store, first.url.port);
  await shows('state', 'ordered');
  await shows('total', '16.50');
  await third.kill();

  const storage = await TiramemsuBackend.open(store);
  onTestFinished(() => storage.close());
  const reader = createNode({ storage });
  const orders = await reader.find({ type: 'https://example.org/charts/order' });
  expect(orders.map(({ configuration }) => configuration)).toEqual([['placed']]);
  const journal = await reader.journal(orders[0].address);
  expect(journal.map(({ input }) => [input.name, input.data])).toEqual([
    ['place', { items: ['tea', 'mug'] }],
  ]);
  expect(await reader.deadLetters(orders[0].address)).toEqual([]);
  expect(errors).toEqual([]);
});

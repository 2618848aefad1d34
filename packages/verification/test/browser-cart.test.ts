import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createNode } from '@vertep/runtime';
import { TiramemsuBackend } from '@vertep/tiramemsu-ts';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { hasChromium, launchChromium } from '../src/programs/chromium.js';

const EXAMPLES = fileURLToPath(new URL('../../../examples', import.meta.url));
const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true };
const [SHOPPING, WAITING, ORDERED] = ['Add what you like', 'waits for the shop', 'The shop has your order'];

const newStore = () => mkdtemp(join(tmpdir(), 'vertep-cart-'));
const shows = (page, id, text) =>
  expect.poll(() => page.textContent(`#${id}`), { timeout: 30_000 }).toContain(text);
const isKept = (page) => page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));

/** `whenDone` is given the function that kills it. */
async function startShop(store, port, flags = [], whenDone = onTestFinished) {
  const command = [
    'node_modules/jiti/lib/jiti-cli.mjs',
    'cart/server.ts',
    '--store',
    store,
    '--port',
    port,
    ...flags,
  ];
  const child = spawn(process.execPath, command, { cwd: EXAMPLES, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const kill = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  whenDone(kill);
  const [line] = await Promise.race([once(child.stdout, 'data'), exited]);
  expect(String(line)).toContain('The shop is at');
  return { url: new URL(/http:\S+/.exec(String(line))[0]), kill };
}

describe.skipIf(!hasChromium())('the cart', { timeout: 120_000 }, () => {
  let browser, shop, shopStore, killShop;

  beforeAll(async () => {
    shopStore = await newStore();
    shop = await startShop(shopStore, '0', ['--sold-out', 'mug'], (kill) => (killShop = kill));
    browser = await launchChromium();
  }, 120_000);

  afterAll(async () => {
    await browser?.close();
    await killShop?.();
    await rm(shopStore, { recursive: true });
  });

  async function newVisitor(options) {
    const context = await browser.newContext(options);
    onTestFinished(() => context.close());
    return context;
  }

  async function visit(context, url = shop.url.href) {
    const page = await context.newPage();
    await page.goto(url);
    await shows(page, 'state', SHOPPING);
    return page;
  }

  test('shows its prices on a phone, and says why an order was declined, with the items kept', async () => {
    const page = await visit(await newVisitor(PHONE), `${shop.url.href}?a=b`);
    await shows(page, 'items', '€12.00');
    for (const id of ['#add-tea', '#add-mug']) await page.click(id);
    await shows(page, 'total', '€16.50');
    await page.click('#checkout');
    await shows(page, 'notice', 'It has no mug left.');
    await shows(page, 'total', '€16.50');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);

    await page.click('#remove-mug');
    await shows(page, 'total', '€4.50');
    await page.click('#checkout');
    await shows(page, 'state', ORDERED);
    expect(await page.textContent('#notice')).toBe('');
  });

  test('says so when IndexedDB cannot be opened', async () => {
    const context = await newVisitor();
    const page = await context.newPage();
    await page.goto(`${shop.url.href}style.css`);
    await page.evaluate(() => new Promise((resolve) => (indexedDB.open('cart', 1000).onsuccess = resolve)));
    await page.goto(shop.url.href);
    await shows(page, 'problem', 'The cart cannot be opened');
  });

  test('shows another tab’s change with no poll, and never orders what it has not shown', async () => {
    const context = await newVisitor();
    const [first, second] = [await visit(context), await context.newPage()];
    // No poll ever falls due in this tab.
    await second.addInitScript(() => {
      const set = setTimeout;
      globalThis.setTimeout = (run, ms) => set(run, ms >= 500 ? 2 ** 30 : ms);
      globalThis.isDeaf = false;
      const Channel = BroadcastChannel;
      globalThis.BroadcastChannel = function (name) {
        const channel = new Channel(name);
        channel.addEventListener('message', (event) => isDeaf && event.stopImmediatePropagation());
        return channel;
      };
    });
    await second.goto(shop.url.href);
    await shows(second, 'state', SHOPPING);
    await first.click('#add-tea');
    await shows(second, 'total', '€4.50');

    // The click comes before the notice.
    await second.evaluate(() => (isDeaf = true));
    await first.click('#add-tea');
    await shows(first, 'total', '€9.00');
    await shows(second, 'total', '€4.50');
    await second.click('#checkout');
    await shows(second, 'notice', 'The cart has just changed');
    await shows(second, 'total', '€9.00');
    await shows(second, 'state', SHOPPING);
  });

  test('loads the last version seen while the server answers 502 or hangs, with any query', async () => {
    let mode = 'first';
    const front = createServer(async (request, response) => {
      if (mode === 'failing') response.writeHead(502).end('Bad gateway');
      else if (mode !== 'hanging') {
        const answer = await fetch(new URL(request.url, shop.url));
        const text = (await answer.text()).replace('<h1>Cart', `<h1 id="version">${mode}`);
        response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') }).end(text);
      }
    });
    await once(front.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => front.close().closeAllConnections());
    const url = `http://127.0.0.1:${front.address().port}/`;
    const page = await visit(await newVisitor(), url);
    await isKept(page);
    await page.click('#add-tea');
    await shows(page, 'total', '€4.50');

    for (mode of ['second', 'failing', 'hanging']) {
      await page.goto(`${url}?visit=${mode}`);
      await shows(page, 'version', 'second');
      await shows(page, 'total', '€4.50');
    }
  });

  test('at a full quota says so, loses nothing that it showed, and goes on once there is room', async () => {
    const context = await newVisitor();
    const page = await context.newPage();
    const devtools = await context.newCDPSession(page);
    const setQuota = (quotaSize) =>
      devtools.send('Storage.overrideQuotaForOrigin', { origin: shop.url.origin, quotaSize });
    await setQuota(4_000_000);
    await page.goto(shop.url.href);
    await isKept(page);
    await page.click('#add-tea');
    await shows(page, 'count-tea', '1');

    await page.evaluate(async () => {
      const opening = Object.assign(indexedDB.open('ballast'), {
        onupgradeneeded: () => opening.result.createObjectStore('rows', { autoIncrement: true }),
      });
      await new Promise((resolve) => (opening.onsuccess = resolve));
      for (let bytes = 65_536, rows = 0; bytes >= 16 && rows < 1000; rows++) {
        const tx = opening.result.transaction('rows', 'readwrite');
        tx.objectStore('rows').add(crypto.getRandomValues(new Uint8Array(bytes)));
        const { type } = await new Promise((resolve) => (tx.oncomplete = tx.onabort = resolve));
        if (type === 'abort') bytes /= 4;
      }
      opening.result.close();
    });
    // So that the browser's own tidying of its files makes no room.
    await setQuota(3_000_000);
    await page.click('#add-tea');
    await shows(page, 'problem', 'storage for this site is full');
    await shows(page, 'count-tea', '1');
    await page.reload();
    await shows(page, 'count-tea', '1');
    await page.click('#add-tea');
    await shows(page, 'problem', 'storage for this site is full');

    await page.evaluate(
      () => new Promise((resolve) => (indexedDB.deleteDatabase('ballast').onsuccess = resolve)),
    );
    await page.click('#add-tea');
    await shows(page, 'total', '€9.00');
    await expect.poll(() => page.textContent('#problem')).toBe('');
    await page.click('#checkout');
    await shows(page, 'state', ORDERED);
    await shows(page, 'total', '€9.00');
  });

  test('makes exactly one order when it checks out offline', async () => {
    const store = await newStore();
    onTestFinished(() => rm(store, { recursive: true }));
    const first = await startShop(store, '0');
    const context = await newVisitor();
    const errors = [];
    context.on('weberror', (error) => errors.push(error.error()));
    const page = await visit(context, first.url.href);
    await shows(page, 'link', 'Online');
    await isKept(page);
    await page.click('#add-tea');
    await shows(page, 'total', '€4.50');

    await context.setOffline(true);
    await first.kill();
    await shows(page, 'link', 'Offline');
    await page.click('#add-mug');
    await shows(page, 'total', '€16.50');
    await page.click('#checkout');
    await shows(page, 'state', WAITING);
    await page.reload();
    await shows(page, 'state', WAITING);
    await shows(page, 'total', '€16.50');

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
    await shows(page, 'state', WAITING);

    losing = false;
    const third = await startShop(store, first.url.port);
    await shows(page, 'state', ORDERED);
    await shows(page, 'total', '€16.50');
    await third.kill();

    const storage = await TiramemsuBackend.open(store);
    onTestFinished(() => storage.close());
    const reader = createNode({ storage });
    const orders = await reader.find({ type: 'https://example.org/charts/order' });
    expect(orders.map(({ configuration }) => configuration)).toEqual([['placed']]);
    const journal = await reader.journal(orders[0].address);
    expect(journal.map(({ input }) => [input.name, input.data])).toEqual([
      ['place', { items: ['tea', 'mug'], totalCents: 1650 }],
    ]);
    expect(await reader.deadLetters(orders[0].address)).toEqual([]);
    expect(errors).toEqual([]);
  });
});

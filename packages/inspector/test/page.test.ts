import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '@vertep/net';
import { Address, createNode } from '@vertep/runtime';
import { readScxml } from '@vertep/scxml';
import { MemoryStore } from '@vertep/store';
import { TiramemsuBackend } from '@vertep/tiramemsu-ts';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { hasChromium, launchChromium } from '../../verification/src/programs/chromium.js';
import { inspectorAssets } from '../src/index.js';

const TYPE = 'https://example.org/charts/order';
const order = (key) => Address.virtualActor(TYPE, key);
const ORDER = `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <datamodel><data id="amount" expr="0"/></datamodel>
  <state id="open">
    <transition event="pay" target="paid">
      <assign location="amount" expr="_event.data"/>
      <send event="remind" delay="2h"/>
      <send event="invoice" type="urn:example:post" target="urn:example:accounts"/>
    </transition>
  </state>
  <state id="paid"><transition event="ship" target="shipped"/></state>
  <state id="shipped"/>
</scxml>`;
const INVOKING = `<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0">
  <state id="charging" vt:defer="ship">
    <invoke id="payment"><content><scxml version="1.0">
      <datamodel><data id="bank"/></datamodel>
      <state id="asking"><transition event="challenge" target="checking"/></state>
      <state id="checking">
        <invoke idlocation="bank"><content><scxml version="1.0"><state id="calling"/></scxml></content></invoke>
      </state>
    </scxml></content></invoke>
  </state>
</scxml>`;

const eventually = (read) => expect.poll(read, { timeout: 30_000 });

describe.skipIf(!hasChromium())('the inspector', () => {
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());

  async function start({ storage = new MemoryStore(), chart = readScxml(ORDER).chart, ...options } = {}) {
    const node = createNode({ storage });
    // A receiver that never answers, so that what is sent to it stays unsent.
    const stalled = new AbortController();
    const deliver = () => new Promise((resolve) => stalled.signal.addEventListener('abort', resolve));
    node.registerTransport({ types: ['urn:example:post'], deliver });
    await node.registerType(TYPE, chart);
    await node.start();
    const server = await serve(node, { assets: inspectorAssets(), ...options });
    const page = await browser.newPage();
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    page.on('request', (request) => request.url().startsWith(server.url) || faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      await server.close();
      stalled.abort();
      await node.close();
      await storage.close();
      expect(faults).toEqual([]);
    });
    const card = (name) => page.getByRole('region', { name, exact: true });
    return {
      node,
      server,
      page,
      card,
      open: (view, fields = {}) => page.goto(`${server.url}/#/${view}?${new URLSearchParams(fields)}`),
      lit: () => page.locator('.state.active > title').allTextContents(),
      textOf: (name) => card(name).innerText(),
    };
  }

  test('lists actors by state with counts, pages, and searches from the keyboard', async () => {
    const { node, page, open } = await start();
    await Promise.all(Array.from({ length: 55 }, (_, n) => node.spawn(order(`k${n}`))));
    await node.send(order('k7'), 'pay');
    const keys = () => page.locator('a.key').allTextContents();
    await open('actors');
    await eventually(keys).toHaveLength(50);
    await page.getByRole('link', { name: 'Next page' }).click();
    await eventually(keys).toHaveLength(5);
    await page.getByRole('link', { name: 'paid 1' }).click();
    await eventually(keys).toEqual(['k7']);
    await page.getByRole('link', { name: 'open 54' }).click();
    await page.keyboard.press('/');
    await page.keyboard.type('k54');
    await eventually(keys).toEqual(['k54']);
    await page.reload();
    await eventually(keys).toEqual(['k54']);
  });

  test('follows an actor live, and shows each entry with its transition and data change', async () => {
    const { node, page, card, open, lit, textOf } = await start();
    await node.spawn(order('42'));
    await open('actor', { address: order('42') });
    await eventually(lit).toEqual(['open']);
    await page.getByText('● live').waitFor();
    await node.send(order('42'), { name: 'pay', data: 30 });
    await node.send(order('42'), 'ship');
    await eventually(lit).toEqual(['shipped']);
    await eventually(() => textOf('Timers')).toMatch(/remind\s+in 2 h/);
    await eventually(() => textOf('Unsent messages')).toMatch(/invoice\s+urn:example:accounts/);

    await page.getByRole('slider').press('ArrowLeft');
    await eventually(lit).toEqual(['paid']);
    await page.reload();
    await eventually(lit).toEqual(['paid']);
    expect(await textOf('Entry 2')).toContain('open → paid');
    expect(await page.locator('.arrow.taken').allTextContents()).toEqual(['pay']);
    expect(await card('Data').locator('del, ins').allTextContents()).toEqual(['0', '30']);
    await page.keyboard.press('[');
    await eventually(lit).toEqual(['open']);
    await page.keyboard.press('l');
    await eventually(lit).toEqual(['shipped']);
  });

  test('shows deferred and queued mail, and the states of invoked charts, now and in the past', async () => {
    const { node, page, card, open, textOf } = await start({ chart: readScxml(INVOKING).chart });
    await node.spawn(order('42'));
    await node.send(order('42'), { name: 'ship', data: 'express' });
    await open('actor', { address: order('42') });
    await eventually(() => textOf('Waiting messages')).toMatch(/ship\s+deferred.*express/s);
    await eventually(() => textOf('Invocations')).toMatch(/payment\s+asking\s+invoked by charging/);

    await node.send(Address.child(order('42'), 'payment'), 'challenge');
    await eventually(() => textOf('Invocations')).toMatch(
      /payment\s+checking.*payment › checking\.1\s+calling/s,
    );
    await eventually(() => card('Invocations').locator('.state.active > title').allTextContents()).toEqual([
      'checking',
      'calling',
    ]);
    await page.keyboard.press('[');
    await eventually(() => textOf('Invocations')).toMatch(/payment\s+asking/);

    node.setPlacement({ locate: () => ({ kind: 'hold' }) });
    await node.send(order('43'), 'cancel');
    await open('actor', { address: order('43') });
    await eventually(() => textOf('Waiting messages')).toMatch(/cancel\s+queued/);
    await page.getByText('1 waiting message').waitFor();
  });

  test('marks an overdue timer, and keeps Redrive in view beside a wide payload', async () => {
    const { node, page, card, open, textOf } = await start();
    await node.send(order('42'), 'pay');
    await node.send(order('42'), { name: 'display.changed', data: 'x'.repeat(200) });
    await page.clock.setFixedTime(Date.now() + 3 * 3_600_000);
    await page.setViewportSize({ width: 1200, height: 800 });
    await open('actor', { address: order('42') });
    await eventually(() => textOf('Timers')).toMatch(/remind\s+(1 h|60 min) ago\s+overdue/);
    const table = card('Dead letters').locator('.scroll');
    expect(await table.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  });

  test('sends, redrives and forks', async () => {
    const { node, page, open, lit, textOf } = await start();
    const send = async (name, payload) => {
      await page.getByLabel('Event name').fill(name);
      await page.getByLabel('Payload').fill(payload);
      await page.getByRole('button', { name: 'Send' }).click();
    };
    await open('actor', { address: order('42') });
    await send('pay', '{oops');
    await eventually(() => page.getByRole('alert').innerText()).toContain('not JSON');
    await send('ship', '');
    await eventually(() => textOf('Dead letters')).toMatch(/ship\s+unhandled/);
    await send('pay', '30');
    await eventually(lit).toEqual(['paid']);
    await page.getByRole('button', { name: 'Redrive' }).click();
    await eventually(lit).toEqual(['shipped']);

    await page.getByRole('link', { name: '#2' }).click();
    await page.getByText('Fork from here').click();
    await page.getByLabel('Key of the new actor').fill('what/if');
    await page.getByRole('button', { name: 'Fork at entry 2' }).click();
    await eventually(() => page.getByRole('heading', { level: 1 }).allInnerTexts()).toEqual([
      'order / what/if',
    ]);
    expect(await node.state(order('what/if'))).toMatchObject({
      configuration: ['paid'],
      data: { amount: 30 },
    });
  });

  test('shows markup in keys, state ids, events and payloads as text', async () => {
    const markup = '<img/src=x/onerror=alert(1)>"\'&amp;';
    const chart = JSON.parse(
      JSON.stringify(readScxml(ORDER).chart).replaceAll('"paid"', JSON.stringify(markup)),
    );
    const { node, page, open, lit, textOf } = await start({ chart });
    const key = `${markup} #?&=%/`;
    await node.send(order(key), { name: markup, data: markup });
    await node.send(order(key), { name: 'pay', data: markup });
    const images = () => page.locator('main img').count();

    await open('actors');
    await page.getByRole('link', { name: `${markup} 1` }).click();
    expect(await images()).toBe(0);
    await page.getByRole('link', { name: key }).click();
    await eventually(lit).toEqual([markup]);
    expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe(`order / ${key}`);
    for (const name of ['Entry 2', 'Data', 'Dead letters']) {
      await eventually(() => textOf(name)).toContain(JSON.stringify(markup));
    }
    expect(await images()).toBe(0);

    await open('query');
    await page.getByRole('button', { name: 'Run' }).click();
    await eventually(() => textOf('Answer')).toContain(markup);
    expect(await images()).toBe(0);
  });

  test('answers SPARQL now and as of a time, and shows a mistake', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'vertep-inspector-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const { node, page, open, textOf } = await start({ storage: await TiramemsuBackend.open(folder) });
    await node.send(order('42'), 'pay');
    await sleep(5);
    const asOf = Date.now();
    await sleep(5);
    await node.send(order('42'), 'ship');
    const run = () => page.getByRole('textbox', { name: 'Query' }).press('Control+Enter');
    await open('query', { asOf });
    await run();
    await eventually(() => textOf('Answer')).toContain('paid');
    await page.getByLabel('As of').fill('');
    await run();
    await eventually(() => textOf('Answer')).toContain('shipped');
    await page.getByRole('textbox', { name: 'Query' }).fill('SELEKT');
    await run();
    await eventually(() => page.getByRole('alert').innerText()).toContain('not valid SPARQL');
  });

  test('asks for the token, works under a base path, and offers no writes when read-only', async () => {
    const { node, page, open, lit } = await start({ token: 'secret', readOnly: true, basePath: '/ops' });
    await node.send(order('42'), 'ship');
    await open('actor', { address: order('42') });
    await page.getByLabel('Token', { exact: true }).fill('secret');
    await page.keyboard.press('Enter');
    await page.getByText('● live').waitFor();
    await node.send(order('42'), 'pay');
    await eventually(lit).toEqual(['paid']);
    await page.getByText('1 dead letter').waitFor();
    expect(await page.getByText(/^(Send|Redrive|Fork from here)$/).count()).toBe(0);
  });

  test('catches up after the server restarts', async () => {
    const { node, server, page, open, lit } = await start();
    await node.spawn(order('42'));
    await open('actor', { address: order('42') });
    await page.getByText('● live').waitFor();
    await eventually(lit).toEqual(['open']);
    await server.close();
    await page.getByText('connecting…').waitFor();
    await node.send(order('42'), 'pay');
    await using _again = await serve(node, { port: Number(new URL(server.url).port) });
    await eventually(lit).toEqual(['paid']);
    await page.getByText('● live').waitFor();
  });

  test("shows members and shard owners, in the system's theme or the chosen one", async () => {
    const { page, open, textOf } = await start({
      members: () => [{ id: 'm1', name: 'north', address: '127.0.0.1:7000', status: 'alive' }],
      shards: () => [{ shard: 0, owner: 'm1' }, { shard: 1 }],
    });
    await open('cluster');
    await eventually(() => textOf('Members')).toMatch(/north\s+127.0.0.1:7000\s+alive\s+1 shard/);
    expect(await textOf('Shard owners')).toMatch(/0 north\s+1 no owner/);

    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await background()).not.toBe(light);
    await page.getByLabel('Theme').selectOption('light');
    await eventually(background).toBe(light);
  });

  test('a page on another origin can neither read nor send', async () => {
    const { node, server } = await start();
    const body = new TextEncoder().encode('<!doctype html>');
    await using other = await serve(node, {
      assets: new Map([['index.html', { body, contentType: 'text/html' }]]),
    });
    const page = await browser.newPage({ bypassCSP: true });
    onTestFinished(() => page.close());
    await page.goto(other.url);
    const statuses = [];
    server.httpServer.on('request', (_, response) =>
      response.on('finish', () => statuses.push(response.statusCode)),
    );
    await page.evaluate(
      ([url, to]) => {
        const send = { method: 'POST', body: JSON.stringify({ to, event: 'pay' }) };
        return Promise.allSettled([
          fetch(`${url}/v1/find`),
          fetch(`${url}/v1/types`, { mode: 'no-cors' }),
          fetch(`${url}/v1/send`, { ...send, mode: 'no-cors' }),
          fetch(`${url}/v1/send`, { ...send, headers: { 'content-type': 'application/json' } }),
        ]).then(() => undefined);
      },
      [server.url, order('42')],
    );
    await eventually(() => statuses).toEqual([403, 403, 403, 403]);
    expect((await node.state(order('42'))).position).toBe(0);
  });
});

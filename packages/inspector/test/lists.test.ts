import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '@vertep/net';
import { Shell } from '@vertep/runtime';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasChromium } from '../../verification/src/programs/chromium.js';
import { TYPE, eventually, order, range, scxml, sharedBrowser } from './support.js';

const VT = 'PREFIX vt: <https://w3id.org/vertep/vt#>\n';
const WHERE_EACH_IS = `${VT}SELECT ?who ?state { ?who vt:inState/vt:id ?state }`;

/** A time between what was done before the call and what is done after it. */
async function momentBetween() {
  await sleep(5);
  const timeMs = Date.now();
  await sleep(5);
  return timeMs;
}

describe.skipIf(!hasChromium())("the inspector's lists", () => {
  const { start, newPage } = sharedBrowser();

  test('an empty store says how to start an actor, and the keyboard alone can do it', async () => {
    const { node, page, open, lit, mainText } = await start({ chart: null });
    await open('');
    await eventually(mainText).toContain('vertep node --chart');
    await node.registerType(
      TYPE,
      scxml('<state id="a"><transition event="go" target="b"/></state><state id="b"/>'),
    );
    await page.reload();
    await page.getByLabel('Key').waitFor();
    for (const key of ['Tab', 'Tab', '7', 'Enter']) await page.keyboard.press(key);
    await page.getByRole('button', { name: 'go', exact: true }).waitFor();
    for (const key of ['s', 'g', 'o', 'Enter']) await page.keyboard.press(key);
    await eventually(lit).toEqual(['b']);
    await page.getByRole('link', { name: 'Needs me' }).press('Enter');
    await eventually(mainText).toContain('Nothing needs you');
  });

  test('the first page lists what needs an operator, each line leads to its list, and every view fits a phone', async () => {
    const chart = scxml(`
      <state id="open">
        <transition event="work"><send event="go" targetexpr="'urn:example:' + _event.data"/></transition>
        <transition event="loop"><send event="loop"/><send event="loop"/></transition>
        <transition event="close" target="closed"/>
      </state><final id="closed"/>`);
    const fail = () => Promise.reject(new Error('the bank is down'));
    let behindMs = 2 * 86_400_000;
    const { node, page, button, open, keys, confirm, mainText } = await start({
      chart,
      nodeOptions: {
        limits: { waitingMessages: 20 },
        shell: { ...Shell.real(), now: () => Date.now() - behindMs },
      },
      setUp(node) {
        node.registerWorker('urn:example:failing', { poolSize: 1, retry: { maxAttempts: 1 } }, fail);
        node.registerWorker(
          'urn:example:retrying',
          { poolSize: 1, retry: { maxAttempts: 9, backoffMs: 3_600_000 } },
          fail,
        );
        node.registerWorker('urn:example:slow', { poolSize: 1 }, (_, { signal }) =>
          sleep(60_000, 0, { signal }),
        );
      },
    });
    await node.spawn(order('old'));
    behindMs = 20_000;
    await node.subscribe('mirror', {}, fail);
    for (const [key, data] of ['failing', 'retrying', 'slow', 'slow'].entries())
      await node.send(order(key), { name: 'work', data });
    await node.send(order('lost'), 'stray');
    await node.pause(order('lost'));
    behindMs = 0;
    await node.spawn(order('loop'));
    await node.send(order('loop'), 'loop');

    const follow = async (name) => {
      await open('attention');
      await page.getByRole('link', { name }).click();
    };
    for (const [line, key] of [
      ['1 failed job', 'order / 0'],
      ['1 job being retried', 'order / 1'],
      ['1 waiting job urn:example:slow', 'order / 3'],
      ['1 actor: runaway', 'order / loop'],
      ['1 paused actor', 'lost'],
      ['1 actor in open for over 1 d', 'old'],
    ]) {
      await follow(line);
      await eventually(keys).toEqual([key]);
    }
    await follow('dead letters: unhandled');
    await eventually(keys).toContain('order / lost');
    await follow('subscription mirror');
    await eventually(mainText).toMatch(/mirror.*failing.*the bank is down/s);

    await page.setViewportSize({ width: 360, height: 740 });
    for (const [view, fields, text] of [
      ['attention', {}, 'failed job'],
      ['actors', { type: TYPE }, 'Last entry'],
      ['actor', { address: order(1) }, 'the bank is down'],
      ['letters', {}, 'stray'],
      ['troubles', { kind: 'runaway' }, 'order / loop'],
      ['subscriptions', {}, 'mirror'],
      ['query', { query: WHERE_EACH_IS }, 'order/old'],
      ['jobs', {}, 'the bank is down'],
    ]) {
      await open(view, fields);
      await eventually(() => page.locator('main').textContent()).toContain(text);
      const overflows = () =>
        [document.documentElement, ...document.querySelectorAll('.card, .scroll')].filter(
          (box) => box.scrollWidth > box.clientWidth,
        ).length;
      expect([view, await page.evaluate(overflows)]).toEqual([view, 0]);
    }

    await open('jobs', { status: 'retrying' });
    await button('Cancel all that match…').click();
    expect(await confirm('Cancel 1 job')).toBe('1 job: Cancelled');
    expect(await node.jobs({ status: 'retrying' })).toEqual([]);
  });

  test('dead letters come newest first in pages, and are redriven together, oldest first', async () => {
    const chart = scxml(`<datamodel><data id="got" expr="[]"/></datamodel>
      <state id="shut"><transition event="open" target="open"/></state>
      <state id="open"><transition event="add"><script>got.push(_event.data)</script></transition></state>`);
    const { node, page, button, open, confirm } = await start({ chart });
    await Promise.all(range(105).map((data) => node.send(order('42'), { name: 'add', data })));
    await node.send(order('42'), 'open');
    const payloads = async () => (await page.locator('td .value').allTextContents()).map(Number);
    await open('actor', { address: order('42') });
    await page.getByRole('link', { name: 'All its dead letters' }).click();
    for (const from of [0, 50, 100]) {
      if (from > 0) await page.getByRole('link', { name: 'Next page' }).click();
      await eventually(payloads).toEqual(
        range(105)
          .reverse()
          .slice(from, from + 50),
      );
    }
    await button('Redrive all that match…').click();
    expect(await confirm('Redrive 105 dead letters')).toBe('105 dead letters: Offered again');
    await eventually(async () => (await node.state(order('42'))).data.got).toEqual(range(105));
  });

  test('actors are found by state, key, variable and a past time, and a list is acted on', async () => {
    const { node, page, button, dialog, open, keys, lit, confirm, mainText } = await start();
    await Promise.all(range(51).map((n) => node.spawn(order(`Key-${n}`))));
    const asOf = await momentBetween();
    for (const n of [7, 8, 9]) await node.send(order(`Key-${n}`), { name: 'pay', data: n * 10 });

    await open('actors', { type: TYPE, state: 'open', asOf });
    await eventually(mainText).toContain('50 of 51 actors as of');
    await page.getByRole('link', { name: 'Next page' }).click();
    await eventually(keys).toHaveLength(1);
    await open('actors', { type: TYPE, state: 'open', key: 'key-7', asOf });
    await page.getByRole('link', { name: 'Key-7' }).click();
    await eventually(lit).toEqual(['open']);

    await open('actors');
    await eventually(keys).toHaveLength(50);
    for (const [typed, found] of [
      ['kEY-50', 'Key-50'],
      ['Key-49 ', 'Key-49'],
      [order('Key-4'), 'Key-4'],
    ]) {
      await page.getByLabel('Search keys').fill(typed);
      await eventually(keys).toEqual([found]);
    }

    await open('actors', { type: TYPE });
    await page.getByRole('link', { name: '3 in paid' }).click();
    await eventually(keys).toHaveLength(3);
    await page.getByLabel('Variable').fill('amount');
    await page.getByLabel('Comparison').selectOption('gte');
    await page.getByLabel('Value').fill('80');
    await button('Add').click();
    await page.getByRole('link', { name: 'amount', exact: true }).click();
    await page.reload();
    await eventually(() => page.locator('td .value').allTextContents()).toEqual(['90', '80']);
    await button('Terminate all…').click();
    await eventually(() => dialog.innerText()).toMatch(
      /Terminate 2 actors\?.*Key-8, order \/ Key-9.*cannot be undone/s,
    );
    expect(await confirm('Terminate 2 actors')).toBe('2 actors: Terminated');
    await button('Pause all…').click();
    expect(await confirm('Pause 2 actors')).toMatch(/2 actors failed:.*it is terminated/s);
    expect(await node.count({ status: 'terminated' })).toBe(2);

    await page.getByLabel('Idle for').selectOption({ label: 'over 1 h' });
    await eventually(mainText).toContain('No actor matches');
    await open('actors', { type: TYPE, where: '[["amount"]]' });
    await eventually(mainText).toContain('conditions in this link are damaged');
  });

  test("a query's answer is that of its link, with its actors linked as of its time", async () => {
    const { node, page, button, open, lit, textOf } = await start();
    await node.send(order('42'), 'pay');
    const asOf = await momentBetween();
    await node.send(order('42'), 'ship');
    const box = page.getByRole('textbox', { name: 'Query' });
    await open('query');
    for (const label of (await page.getByLabel('Examples').locator('option').allTextContents()).slice(1)) {
      await page.getByLabel('Examples').selectOption({ label });
      const answered = page.waitForResponse('**/v1/query');
      await button('Run').click();
      expect([label, (await answered).status()]).toEqual([label, 200]);
    }
    await open('query', { query: WHERE_EACH_IS, asOf });
    await eventually(() => textOf('Answer')).toContain('paid');
    expect(await box.inputValue()).toBe(WHERE_EACH_IS);
    await page.getByRole('link', { name: order('42') }).click();
    await eventually(lit).toEqual(['paid']);
    await page.goBack();
    await page.getByLabel('As of').fill('');
    await box.press('Control+Enter');
    await eventually(() => textOf('Answer')).toContain('shipped');
  });

  test("a query's mistake has a line and a column, and is marked in the box", async () => {
    const { page, open } = await start();
    for (const [query, line, marked] of [
      [`${VT}SELEKT * { ?s ?p ?o }`, 2, 'SELEKT'],
      ['SELECT * {\n  ?s ?p ?o', 2, expect.any(String)],
      ['SELECT * {\n\n  ?s nope:key ?o }', 3, 'nope:key'],
    ]) {
      await open('query', { query });
      await eventually(() => page.getByRole('textbox', { name: 'Query' }).inputValue()).toBe(query);
      await eventually(() => page.getByRole('alert').allInnerTexts()).toEqual([
        expect.stringMatching(`line ${line}, column \\d`),
      ]);
      expect(await page.locator('mark').allTextContents()).toEqual([marked]);
    }
  });

  test('a query is cancelled when another is run, and when its page is left', async () => {
    const { node, server, page, open, textOf } = await start();
    await Promise.all(range(20).map((n) => node.spawn(order(n))));
    const slow = { query: 'SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }' };
    const ends = [];
    server.httpServer.on('request', ({ url }, response) => {
      if (url !== '/v1/query') return;
      const index = ends.push('running') - 1;
      response.on('close', () => (ends[index] = response.writableEnded ? 'answered' : 'cancelled'));
    });
    await open('query', slow);
    await eventually(() => ends).toEqual(['running']);
    await page.getByRole('textbox', { name: 'Query' }).fill('ASK {}');
    await page.keyboard.press('Control+Enter');
    await eventually(() => textOf('Answer')).toContain('Yes');
    await open('query', slow);
    await eventually(() => ends).toHaveLength(3);
    expect(await textOf('Answer')).toBe('');
    await open('actors');
    await eventually(() => ends).toEqual(['cancelled', 'answered', 'cancelled']);
  });

  test("the theme is the system's, or the chosen one", async () => {
    const { page, open } = await start();
    await open('');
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
    const page = await newPage({ bypassCSP: true });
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

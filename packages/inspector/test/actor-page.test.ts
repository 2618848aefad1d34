import { Address, createNode } from '@vertep/runtime';
import { setup } from '@vertep/typed';
import { describe, expect, test } from 'vitest';
import { hasChromium } from '../../verification/src/programs/chromium.js';
import { ORDER, QUIET, TYPE, eventually, order, range, scxml, sharedBrowser } from './support.js';

const address = order('42');

const INVOKING = scxml(`
  <state id="charging" vt:defer="ship">
    <vt:request event="quote" type="urn:example:post" target="urn:example:bank" timeout="3h"/>
    <invoke id="payment"><content><scxml version="1.0">
      <datamodel><data id="bank"/></datamodel>
      <state id="asking"><transition event="challenge" target="checking"/></state>
      <state id="checking">
        <invoke idlocation="bank"><content><scxml version="1.0"><state id="calling"/></scxml></content></invoke>
      </state>
    </scxml></content></invoke>
  </state>`);

describe.skipIf(!hasChromium())("an actor's page", () => {
  const { start } = sharedBrowser();

  test('follows the actor, and shows each entry with its transition and data change', async () => {
    const { node, page, card, open, lit, textOf } = await start();
    await node.spawn(address);
    await open('actor', { address });
    await eventually(lit).toEqual(['open']);
    await page.getByText('● live').waitFor();
    await node.send(address, { name: 'pay', data: 30 });
    await node.send(address, 'ship');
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

    await page.clock.setFixedTime(Date.now() + 3 * 3_600_000);
    await page.reload();
    await eventually(() => textOf('Timers')).toMatch(/remind\s+(1 h|60 min) ago\s+overdue/);
  });

  test('shows open requests, deferred and queued mail, and the states of invoked charts', async () => {
    const { node, page, card, open, textOf } = await start({ chart: INVOKING });
    await node.spawn(address);
    await node.send(address, { name: 'ship', data: 'express' });
    await open('actor', { address });
    await eventually(() => textOf('Open requests')).toMatch(/quote by charging\s+urn:example:bank.*in 3 h/s);
    await eventually(() => textOf('Waiting messages')).toMatch(/ship.*express.*deferred/s);
    await eventually(() => textOf('Invocations')).toMatch(/payment\s+asking\s+invoked by charging/);

    await node.send(Address.child(address, 'payment'), 'challenge');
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
  });

  test('lights only the transition that ran, and shows what a guard or an action threw at its entry', async () => {
    const chart = scxml(`
      <state id="open">
        <transition event="check" cond="_event.data.deep.er" target="paid"/>
        <transition event="act"><script>throw new Error('no stock')</script></transition>
        <transition event="pay" cond="_event.data > 100" target="paid"/>
        <transition event="pay" cond="_event.data > 0" target="paid"/>
      </state><state id="paid"/>`);
    const { node, page, open, textOf } = await start({ chart });
    await node.spawn(address);
    for (const event of [{ name: 'check', data: {} }, 'act', { name: 'pay', data: 5 }])
      await node.send(address, event);
    await open('actor', { address });
    await eventually(() => page.locator('.arrow.taken').allTextContents()).toEqual(['pay [_event.data > 0]']);
    await eventually(() => textOf('Journal')).toMatch(/act\s+error.*check\s+error/s);
    await page.getByRole('link', { name: '#3' }).click();
    await eventually(() => textOf('Entry 3')).toMatch(/Error in open:.*no stock\s+The turn was undone/);
    await page.getByRole('link', { name: '#2' }).click();
    await eventually(() => textOf('Entry 2')).toMatch(/Error in open:.*undefined/);
  });

  test('sends once for a double click, and once for a second press after a lost answer', async () => {
    const { node, page, card, button, open, textOf } = await start();
    await node.spawn(address);
    await open('actor', { address });
    await eventually(() =>
      card('Send an event').getByRole('group').getByRole('button').allInnerTexts(),
    ).toEqual(['note', 'pay']);
    await button('note').click();
    await button('Send').dblclick({ delay: 60 });
    await eventually(() => textOf('Send an event')).toContain('Journaled as entry 2');

    // The node gets the request, and the browser does not get the answer.
    await page.route('**/v1/send', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await button('note').click();
    await button('Send').click();
    await eventually(() => textOf('Send an event')).toContain('not known whether this took effect');
    await button('Send').click();
    await eventually(() => textOf('Send an event')).toContain('It had arrived already. Journaled as entry 3');
    expect((await node.state(address)).position).toBe(3);

    await button('note').click();
    for (const [payload, problem] of [
      ['{oops', 'not JSON'],
      ['9007199254740993', '9007199254740993'],
    ]) {
      await page.getByLabel('Payload').fill(payload);
      await page.keyboard.press('Control+Enter');
      await eventually(() => page.getByRole('alert').allInnerTexts()).toEqual([
        expect.stringContaining(problem),
      ]);
    }
  });

  test('sends once when a refusal comes between a lost answer and the next press', async () => {
    const { node, page, button, open, textOf } = await start();
    await node.spawn(address);
    await open('actor', { address });
    await page.route('**/v1/send', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await button('note').click();
    await button('Send').click();
    await eventually(() => textOf('Send an event')).toContain('not known whether this took effect');
    // A proxy limits the rate.
    await page.route('**/v1/send', (route) => route.fulfill({ status: 429 }), { times: 1 });
    await button('Send').click();
    await eventually(() => textOf('Send an event')).toContain('429');
    await button('Send').click();
    await eventually(() => textOf('Send an event')).toContain('Journaled as entry');
    expect((await node.state(address)).position).toBe(2);
  });

  test('pauses again after a pause whose answer was lost has been undone', async () => {
    const { node, page, button, open, mainText } = await start();
    await node.spawn(address);
    await open('actor', { address });
    await page.route('**/v1/pause', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await button('Pause').click();
    await eventually(mainText).toContain('not known whether this took effect');
    await button('Resume').click();
    await eventually(mainText).toContain('Resumed');
    await button('Pause').click();
    await eventually(mainText).toContain('Paused');
    expect((await node.state(address)).status).toBe('paused');
  });

  test('rewinds once for a second press after a lost answer', async () => {
    const { node, page, dialog, button, open } = await start();
    await node.spawn(address);
    await node.send(address, 'pay');
    await open('actor', { address, at: 1 });
    await button('Rewind to here…').click();
    await button('Rewind 1 actor').waitFor();
    await page.route('**/v1/rewind', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await button('Rewind 1 actor').click();
    await button('Try 1 actor again').click();
    await eventually(() => dialog.innerText()).toContain('1 actor: It was done already');
    expect((await node.state(address)).position).toBe(3);
  });

  test('stops a deed on Escape, and still shows what came of it', async () => {
    const { node, page, dialog, button, open } = await start();
    await node.spawn(address);
    await open('actor', { address });
    const held = new Promise((resolve) => void page.route('**/v1/terminate', resolve));
    await button('Terminate…').click();
    await button('Terminate 1 actor').click();
    await button('Stop').waitFor();
    await page.keyboard.press('Escape');
    await (await held).continue();
    await eventually(() => dialog.innerText()).toContain('1 actor: Terminated');
  });

  test('redrives only the chosen letter for a double click, and shows what became of it', async () => {
    const { node, card, open, textOf } = await start();
    await node.send(address, 'ship');
    await node.send(address, { name: 'stray', data: 'x'.repeat(200) });
    await node.send(address, 'pay');
    await open('actor', { address });
    const rows = card('Dead letters').locator('tbody tr');
    await rows.first().getByRole('button').dblclick({ delay: 150 });
    await eventually(() => textOf('Dead letters')).toContain('Became a dead letter: unhandled');
    expect(await node.state(address)).toMatchObject({ configuration: ['paid'], position: 4 });
    await rows.filter({ hasText: 'ship' }).getByRole('button').click();
    await eventually(() => rows.filter({ hasText: 'ship' }).innerText()).toMatch(
      /Redriven\s+Journaled as entry 5/,
    );
    expect(
      await card('Dead letters')
        .locator('.scroll')
        .evaluate((box) => box.scrollWidth - box.clientWidth),
    ).toBe(0);
  });

  test('pauses, resumes, forks, rewinds, terminates and erases, and asks before what cannot be undone', async () => {
    const { node, page, button, dialog, open, confirm, textOf, mainText } = await start();
    const status = async () => (await node.state(address)).status;
    await node.send(address, 'note');
    await node.send(address, { name: 'pay', data: 30 });
    await open('actor', { address });
    await button('Pause').dblclick({ delay: 200 });
    await eventually(() => textOf('Why it waits')).toContain('It is paused');
    await button('Resume').click();
    await eventually(status).toBe('running');

    await page.getByRole('link', { name: '#2' }).click();
    await page.getByRole('region', { name: 'Entry 2' }).getByText('Fork from here').click();
    await page.getByLabel('Key of the new actor').fill('what/if');
    await button('Fork at entry 2').click();
    await eventually(() => page.getByRole('heading', { level: 1 }).allInnerTexts()).toEqual([
      'order / what/if',
    ]);
    expect(await node.state(order('what/if'))).toMatchObject({
      configuration: ['paid'],
      data: { amount: 30 },
    });

    await open('actor', { address, at: 1 });
    await button('Rewind to here…').click();
    await dialog.getByLabel('Reason').fill('paid twice');
    expect(await confirm('Rewind 1 actor')).toBe('1 actor: Rewound, and paused');
    await eventually(() => textOf('Why it waits')).toContain('It is paused (paid twice)');

    await button('Terminate…').dblclick();
    await eventually(() => dialog.innerText()).toMatch(/Terminate 1 actor\?.*cannot be undone/s);
    await page.keyboard.press('Escape');
    expect(await status()).toBe('paused');
    await button('Terminate…').click();
    expect(await confirm('Terminate 1 actor')).toBe('1 actor: Terminated');

    await button('Erase…').click();
    await eventually(() => dialog.innerText()).toContain('6 entries will go');
    expect(await confirm('Erase 1 actor')).toMatch(/Erased.*urn:example:accounts/);
    await eventually(mainText).toContain('has been erased');
    expect(await mainText()).not.toContain('paid twice');
  });

  test("names a typed chart's functions, and shows a job's attempts and missing code", async () => {
    let isDown = true;
    const chart = setup({
      guards: { isLarge: () => true },
      actions: { audit: () => {} },
      jobs: { charge: async () => (isDown ? Promise.reject(new Error('the bank is down')) : 'ok') },
    }).chart({
      states: {
        open: { on: { pay: { cond: 'isLarge', actions: 'audit', target: 'paying' } } },
        paying: {
          invoke: { job: 'charge', retry: { maxAttempts: 5, backoffMs: 3_600_000 }, onDone: 'paid' },
        },
        paid: { on: { ship: { actions: 'audit' } } },
      },
    });
    const { node, button, open, lit, textOf, mainText } = await start({ chart });
    await node.send(address, 'pay');
    await open('actor', { address });
    await eventually(() => textOf('Entry 1')).toContain('open → paying [isLarge] / audit');
    await eventually(() => textOf('Jobs')).toMatch(
      /charge\s+retrying\s+1 attempt, next in .*the bank is down/s,
    );
    isDown = false;
    await button('Retry').click();
    await eventually(lit).toEqual(['paid']);
    expect(await textOf('Jobs')).toContain('Runs again');

    node.setPlacement({ locate: () => ({ kind: 'hold' }) });
    await node.deactivate(address);
    await using bare = createNode({ storage: node.storage, logger: QUIET });
    await bare.start();
    await bare.send(address, 'ship');
    await eventually(mainText).toMatch(/Missing code\..*lacks .*audit/s);
  });

  test('shows a journal that begins after entry 1, with a request that is older than that', async () => {
    const chart = scxml(`<state id="asking">
      <vt:request event="quote" type="urn:example:post" target="urn:example:bank" timeout="3h"/>
      <transition event="note"/></state>`);
    const { node, open, textOf, mainText } = await start({ chart, typeOptions: { retain: { entries: 5 } } });
    await Promise.all(range(3000).map(() => node.send(address, 'note')));
    const first = async () => (await node.storage.deletion.extent(address)).first;
    await eventually(first).toBeGreaterThan(1);
    await open('actor', { address, at: 1 });
    await eventually(mainText).toMatch(
      /Entry 1 is no longer kept.*Earlier entries are no longer kept.*asking \(stays\)/s,
    );
    expect(await textOf('Open requests')).toMatch(/by asking.*in 3 h/s);
  });

  test('says beforehand what cannot be shown or forked', async () => {
    const chart = scxml('<datamodel><data id="walk" expr="[1].values()"/></datamodel><state id="open"/>');
    const { node, button, open, textOf } = await start({ chart });
    await node.spawn(address);
    await open('actor', { address });
    await eventually(() => textOf('Data')).toMatch(/walk\s+Cannot be shown/);
    expect(await textOf('Entry 1')).toContain('cannot be forked');
    expect(await button('Fork from here…').count()).toBe(0);
  });

  test('shows the journal of an actor whose replay diverges, and repairs it', async () => {
    const { node, button, open, confirm, lit, textOf, mainText } = await start();
    await node.send(address, 'note');
    await node.deactivate(address);
    const [first] = await node.storage.read(address, 1, 1);
    const wrong = { ...first, position: 2, input: { messageId: 'm', name: 'note' }, detail: undefined };
    await node.storage.commit([{ actor: address, expected: 1, entries: [wrong], changes: [undefined] }]);
    await open('actor', { address });
    await eventually(() => textOf('Entry 2')).toContain('diverges at entry 2');
    expect(await mainText()).not.toMatch(/node\.repair|vertep repair/);
    await button('Repair…').click();
    expect(await confirm('Repair 1 actor')).toBe('1 actor: Repaired');
    await eventually(lit).toEqual(['open']);
  });

  test('shows markup in keys, state ids, events and payloads as text', async () => {
    const markup = '<img/src=x/onerror=alert(1)>"\'&amp;';
    const chart = JSON.parse(JSON.stringify(ORDER).replaceAll('"paid"', JSON.stringify(markup)));
    const { node, page, open, lit, textOf } = await start({ chart });
    const key = `${markup} #?&=%/`;
    await node.send(order(key), { name: markup, data: markup });
    await node.send(order(key), { name: 'pay', data: markup });
    const images = () => page.locator('main img').count();

    await open('actors', { type: TYPE });
    await page.getByRole('link', { name: `${markup} 1`, exact: true }).click();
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
});

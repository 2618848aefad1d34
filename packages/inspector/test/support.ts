import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serve } from '@vertep/net';
import { Address, createNode } from '@vertep/runtime';
import { readScxml } from '@vertep/scxml';
import { TiramemsuBackend } from '@vertep/tiramemsu-ts';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../verification/src/programs/chromium.js';
import { inspectorAssets } from '../src/index.js';

export const TYPE = 'https://example.org/charts/order';
export const order = (key) => Address.virtualActor(TYPE, String(key));
export const range = (length) => Array.from({ length }, (_, index) => index);
export const eventually = (read) => expect.poll(read, { timeout: 30_000 });
export const QUIET = { info() {}, warn() {}, error() {} };

export const scxml = (body) =>
  readScxml(
    `<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0">${body}</scxml>`,
  ).chart;

export const ORDER = scxml(`
  <datamodel><data id="amount" expr="0"/></datamodel>
  <state id="open">
    <transition event="note"/>
    <transition event="pay" target="paid">
      <assign location="amount" expr="_event.data"/>
      <send event="remind" delay="2h"/>
      <send event="invoice" type="urn:example:post" target="urn:example:accounts"/>
    </transition>
  </state>
  <state id="paid"><transition event="ship" target="shipped"/></state>
  <state id="shipped"/>`);

/** One Chromium for the tests of a `describe`. */
export function sharedBrowser() {
  let browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());

  /** A tab on a server's page. The test fails if the page throws, or asks another server for anything. */
  async function tab(url, options = {}) {
    const page = await browser.newPage(options);
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    page.on('request', (request) => request.url().startsWith(url) || faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    const card = (name) => page.getByRole('region', { name, exact: true });
    const dialog = page.getByRole('dialog');
    return {
      page,
      card,
      dialog,
      button: (name) => page.getByRole('button', { name, exact: true }),
      open: (view, fields = {}) => page.goto(`${url}/#/${view}?${new URLSearchParams(fields)}`),
      lit: () => page.locator('.state.active > title').allTextContents(),
      keys: () => page.locator('a.key').allTextContents(),
      textOf: async (name) => (await card(name).allInnerTexts()).join(),
      mainText: () => page.locator('main').innerText(),
      outage: () => page.locator('.outage').innerText(),
      /** Says yes to the question that names this deed, and gives the outcome. */
      confirm: async (deed) => {
        await dialog.getByRole('button', { name: deed, exact: true }).click();
        await dialog.getByRole('button', { name: 'Close' }).waitFor();
        const outcome = await dialog.getByRole('status').innerText();
        await page.keyboard.press('Escape');
        return outcome;
      },
    };
  }

  /** A node on tiramemsu behind a server, and a tab on that. */
  async function start({ chart = ORDER, setUp, nodeOptions, typeOptions, ...options } = {}) {
    const folder = mkdtempSync(join(tmpdir(), 'vertep-inspector-'));
    const storage = await TiramemsuBackend.open(folder);
    const node = createNode({ storage, logger: QUIET, ...nodeOptions });
    // A receiver that never answers, so that what is sent to it stays unsent.
    const stalled = new AbortController();
    const deliver = () => new Promise((resolve) => stalled.signal.addEventListener('abort', resolve));
    node.registerTransport({ types: ['urn:example:post'], deliver });
    if (chart) await node.registerType(TYPE, chart, typeOptions);
    await setUp?.(node);
    await node.start();
    const server = await serve(node, { assets: inspectorAssets(), logger: QUIET, ...options });
    onTestFinished(async () => {
      await server.close();
      stalled.abort();
      await node.close({ drainMs: 0 });
      await storage.close();
      rmSync(folder, { recursive: true });
    });
    return { node, server, ...(await tab(server.url)) };
  }

  return { tab, start, newPage: (options) => browser.newPage(options) };
}

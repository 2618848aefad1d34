import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { TiramemsuBackend, createNode, hostDocuments, joinCluster, serveWebSocket } from 'vertep';
import { expect, onTestFinished, test } from 'vitest';
import * as Y from 'yjs';
import { bundleForBrowser } from '../src/browser/bundle.js';
import { hasChromium, launchChromium } from '../src/programs/chromium.js';

const PAGE = fileURLToPath(new URL('browser/document-page.ts', import.meta.url));
const FACADE = new URL('../../vertep/dist/index.js', import.meta.url);
const logger = { info() {} };
const until = (read) => expect.poll(read, { timeout: 30_000 });

async function openStore() {
  const folder = await mkdtemp(join(tmpdir(), 'vertep-documents-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const storage = await TiramemsuBackend.open(folder);
  onTestFinished(() => storage.close());
  return storage;
}

test('without Yjs, the facade loads none of the replica’s code, and hostDocuments says what to install', () => {
  const hook = `
    import { writeSync } from 'node:fs';
    export function resolve(name, context, next) {
      // From the root of the file system, where Node finds no packages.
      return next(name, name === 'yjs' ? { ...context, parentURL: 'file:///program.js' } : context);
    }
    export const load = (url, context, next) => (url.includes('/packages/crdt/') && writeSync(1, url + '\\n'), next(url, context));`;
  const program = `
    import { register } from 'node:module';
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
    const { MemoryStore, createNode, hostDocuments } = await import(${JSON.stringify(FACADE)});
    const node = createNode({ storage: new MemoryStore() });
    (await import('node:fs')).writeSync(1, 'imported\\n');
    await hostDocuments(node, 'urn:shop:note').catch(({ code, message }) => console.log(code, message));`;
  const printed = execFileSync(process.execPath, ['--input-type=module', '-e', program], {
    encoding: 'utf8',
  });
  const [before, after] = printed.split('imported\n');
  expect(before).toMatch(/^\S+crdt\/dist\/index\.js\n$/);
  expect(after).toMatch(/^missing-package .*`npm install yjs`/m);
});

test('documents that are bound on two members of a cluster converge, also after one has left', async () => {
  const storage = await openStore();
  const members = [];
  for (const name of ['a', 'b']) {
    const node = createNode({ storage, logger });
    const notes = await hostDocuments(node, 'urn:shop:note');
    const seeds = members.map(({ cluster }) => cluster.address);
    const cluster = await joinCluster(node, { name, listen: '127.0.0.1:0', seeds });
    onTestFinished(() => cluster.leave().then(() => node.close()));
    members.push({ notes, cluster, doc: new Y.Doc() });
  }
  const [a, b] = members;
  const textOf = ({ doc }) => doc.getText('body').toJSON();
  await a.notes.get('draft').connect('urn:shop:note/copy');
  await b.notes.get('copy').connect('urn:shop:note/draft');
  const [first, second] = [await a.notes.get('draft').bind(a.doc), await b.notes.get('copy').bind(b.doc)];
  a.doc.getText('body').insert(0, 'a');
  b.doc.getText('body').insert(0, 'b');
  await until(() => [textOf(a).length, textOf(b)]).toEqual([2, expect.stringMatching(/^(ab|ba)$/)]);
  expect(textOf(a)).toBe(textOf(b));

  await first.close();
  await a.cluster.leave();
  b.doc.getText('body').insert(2, '!');
  await until(async () => textOf({ doc: await b.notes.get('draft').read(new Y.Doc()) })).toBe(textOf(b));
  await second.close();
}, 60_000);

test.skipIf(!hasChromium())(
  'a browser’s replica takes edits with no link, keeps them over a reload, and converges with the server’s',
  async () => {
    const chunks = await bundleForBrowser(PAGE);
    const server = createServer((request, response) => {
      const script = chunks.find(({ fileName }) => `/${fileName}` === request.url);
      response.setHeader('content-security-policy', "default-src 'self'");
      response.setHeader('content-type', script ? 'text/javascript; charset=utf-8' : 'text/html');
      response.end(script?.code ?? '<script type="module" src="/main.js"></script>');
    });
    const node = createNode({ storage: await openStore(), logger });
    onTestFinished(() => node.close());
    const note = (await hostDocuments(node, 'urn:shop:note')).get('42');
    let grant;
    const links = await serveWebSocket(node, { server, authorize: () => grant });
    onTestFinished(() => links.close());
    await node.start();
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    await note.connect('urn:tablet:note/42', { via: 'websocket' });
    const doc = new Y.Doc();
    const body = doc.getText('body');
    await using _binding = await note.bind(doc);
    // More than one frame holds.
    body.insert(0, 's'.repeat(900_000));

    await using browser = await launchChromium();
    const page = await browser.newPage();
    const type = (text) =>
      page.evaluate(
        (each) => opened.then(({ body, binding }) => (body.insert(0, each), binding.saved())),
        text,
      );
    const summary = (text) => `${text.length} ${text.replace(/s+/, 's')}`;
    const shown = async () => summary(await page.evaluate(() => opened.then(({ body }) => body.toJSON())));
    await page.goto(`http://127.0.0.1:${server.address().port}`);
    await type('tea');
    await page.reload();
    expect(await shown()).toBe('3 tea');

    grant = { speaksAs: ['urn:tablet:note/42'], sendsTo: [note.address] };
    await until(shown).toMatch(/^900003 (teas|stea)$/);
    await type('hot ');
    await until(() => summary(body.toJSON())).toBe(await shown());
    expect(await node.deadLetters(note.address)).toEqual([]);
  },
  90_000,
);

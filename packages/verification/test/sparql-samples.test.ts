import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Address, createNode, Shell } from '@vertep/runtime';
import { readScxml } from '@vertep/scxml';
import { MemoryStore } from '@vertep/sparql';
import { Projector } from '@vertep/store';
import { TiramemsuBackend } from '@vertep/tiramemsu-ts';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const ORDER = 'https://example.org/charts/order';
const CHART = `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" initial="open">
  <datamodel><data id="total" expr="0"/></datamodel>
  <state id="open">
    <transition event="pay" target="paid">
      <assign location="total" expr="_event.data.amount"/>
      <send event="ship" delay="200ms"/>
    </transition>
  </state>
  <state id="paid"><transition event="ship" target="shipped"/></state>
  <state id="shipped"/>
</scxml>`;

const filesIn = (folder) => readdirSync(join(ROOT, folder)).map((name) => join(folder, name));
const samples = ['.', 'docs', ...filesIn('packages')]
  .flatMap(filesIn)
  .filter((page) => page.endsWith('.md'))
  .flatMap((page) =>
    Array.from(
      readFileSync(join(ROOT, page), 'utf8').matchAll(/^```sparql\n(.*?)^```/gms),
      ([, sparql], index) => ({
        name: `${page}, sample ${index + 1}`,
        sparql,
      }),
    ),
  );

/** Other pages have data of their own. */
const orderSamples = samples.filter(({ name }) => /^docs.(?:queries|rdf)\.md/.test(name));

/** Order 42 has shipped, 43 is paid, and 44 is open with a dead letter. */
async function placeOrders(storage) {
  const node = createNode({ storage, shell: Shell.virtualTime(Date.UTC(2026, 0, 1)).shell });
  await node.registerType(ORDER, readScxml(CHART).chart);
  await node.start();
  await node.send(Address.virtualActor(ORDER, '42'), { name: 'pay', data: { amount: 30 } });
  await node.runFor(200);
  await node.send(Address.virtualActor(ORDER, '43'), { name: 'pay', data: { amount: 45 } });
  await node.send(Address.virtualActor(ORDER, '44'), 'refund');
  await node.close();
}

test('the docs have SPARQL samples', () => expect(orderSamples.length).toBeGreaterThan(4));

describe.each([
  ['MemoryStore', async () => new MemoryStore()],
  ['tiramemsu', (directory) => TiramemsuBackend.open(directory, { shards: 2 })],
])('on %s', (_, open) => {
  let directory, storage;
  beforeAll(async () => {
    directory = mkdtempSync(join(tmpdir(), 'vertep-samples-'));
    storage = await open(directory);
    await placeOrders(storage);
  });
  afterAll(async () => {
    await storage?.close();
    rmSync(directory, { recursive: true });
  });

  test.each(orderSamples)('$name finds something', async ({ sparql }) => {
    expect((await storage.query(sparql)).rows).not.toEqual([]);
  });

  test.each(samples.filter((sample) => !orderSamples.includes(sample)))('$name runs', async ({ sparql }) => {
    await expect(storage.query(sparql)).resolves.toHaveProperty('form');
  });

  test('a projection gives the same answers', async () => {
    const projection = new MemoryStore();
    await new Projector(storage, projection).runOnce();
    for (const { sparql } of orderSamples) {
      const [{ rows }, projected] = [await storage.query(sparql), await projection.query(sparql)];
      expect(new Set(projected.rows)).toEqual(new Set(rows));
    }
  });
});

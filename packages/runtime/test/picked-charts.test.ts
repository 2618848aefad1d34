import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadChart } from 'vertep';
import { at, world } from './world.js';

const scxml = (body) => `<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">${body}</scxml>`;

async function picking(src) {
  const directory = await mkdtemp(join(tmpdir(), 'vertep-test-'));
  onTestFinished(() => rm(directory, { recursive: true }));
  const child = join(directory, 'child.scxml');
  await writeFile(
    child,
    scxml(
      '<state id="c"><onentry><send event="end" delay="1s"/></onentry><transition event="end" target="f"/></state><final id="f"/>',
    ),
  );
  await writeFile(
    join(directory, 'parent.scxml'),
    scxml(
      `<state id="s"><invoke srcexpr="'${src}'"/><transition event="done.invoke" target="ok"/><transition event="error" target="failed"/></state><state id="ok"/><state id="failed"/>`,
    ),
  );
  const w = await world({ parent: (await loadChart(join(directory, 'parent.scxml'))).chart });
  await w.node.spawn(at('parent'));
  await w.node.runUntilIdle();
  await rm(child);
  await w.restart({}, { downMs: 2000, types: {} });
  return w.in(at('parent'));
}

test('a chart that srcexpr picked is stored, so replay reads no file', async () => {
  expect(await picking('child.scxml')).toEqual(['ok']);
});

test('srcexpr cannot leave the folder of its chart', async () => {
  expect(await picking('../child.scxml')).toEqual(['failed']);
});

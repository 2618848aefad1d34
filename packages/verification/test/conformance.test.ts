import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { Address, createNode, Shell } from '@vertep/runtime';
import { MemoryStore } from '@vertep/store';
import { loadChart, readScxml } from 'vertep';
import { MODES } from '../src/conformance/modes.js';
import { runSuite } from '../src/conformance/run-suite.js';
import { runTest } from '../src/conformance/run-test.js';
import { findTests } from '../src/conformance/suite.js';

const SHARED = fileURLToPath(new URL('../../../../shared/scxml/', import.meta.url));

const waitsThen = (transition) =>
  readScxml(`<scxml><state id="s"><onentry><send event="t" delay="5s"/></onentry>${transition}</state>
    <final id="pass"/><final id="fail"/></scxml>`).chart;

describe.each(MODES)('the runner in mode $name', (mode) => {
  test('passes a chart that reaches pass, crashing after every entry if the mode does', async () => {
    const outcome = await runTest(waitsThen('<transition event="t" target="pass"/>'), mode);
    expect(outcome).toEqual({ failure: undefined, entries: 2, crashes: mode.crashAt ? 2 : 0 });
  });

  test('fails a chart that ends elsewhere or never ends', async () => {
    expect((await runTest(waitsThen('<transition event="t" target="fail"/>'), mode)).failure).toBe(
      'ended in fail',
    );
    expect((await runTest(waitsThen('<transition event="t" target="s"/>'), mode)).failure).toBe('stuck in s');
  });
});

describe.skipIf(!existsSync(SHARED))('public charts', () => {
  test('every mandatory W3C test passes in memory', async () => {
    expect(await runSuite(findTests(`${SHARED}w3c/mandatory`), MODES[0])).toMatchObject([
      { passed: 159, failed: [] },
    ]);
  });

  test('every optional W3C test passes in memory, Basic HTTP included', async () => {
    expect(await runSuite(findTests(`${SHARED}w3c/optional`), MODES[0])).toMatchObject([
      { passed: 33, failed: [] },
    ]);
  });

  test.each([
    ['StopWatch', 'button.1'],
    ['morseEcma', 'device.press'],
  ])('%s, saved by an editor, runs', async (name, event) => {
    const node = createNode({ storage: new MemoryStore(), shell: Shell.virtualTime(0).shell });
    await node.registerType('urn:editor', (await loadChart(`${SHARED}from-editors/${name}.scxml`)).chart);
    await node.start();
    const actor = Address.virtualActor('urn:editor', name);
    await node.spawn(actor);
    const before = await node.state(actor);
    await node.send(actor, event);
    expect((await node.state(actor)).configuration).not.toEqual(before.configuration);
    await node.runFor(1000);
    expect((await node.verify()).divergences).toEqual([]);
    await node.close();
  });
});

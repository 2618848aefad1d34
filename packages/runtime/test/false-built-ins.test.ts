import { MemoryStore, createNode, defineChart } from 'vertep';
import { expect, it, onTestFinished } from 'vitest';

const TYPE = 'urn:test:odd';

it.each(['Date', 'Map', 'Set', 'RegExp', 'Uint8Array'])(
  'runs an actor whose variable only inherits from %s',
  async (name) => {
    const node = createNode({ storage: new MemoryStore(), snapshotInterval: 2 });
    onTestFinished(() => node.close());
    const go = { actions: { assign: { n: 'n + 1', odd: `Object.create(${name}.prototype)` } } };
    await node.registerType(TYPE, defineChart({ data: { n: 0, odd: 0 }, states: { a: { on: { go } } } }));
    await node.start();
    for (let sent = 1; sent <= 3; sent++) {
      await node.send(`${TYPE}/1`, 'go');
      expect((await node.state(`${TYPE}/1`)).data.n).toBe(sent);
    }
    await node.deactivate(`${TYPE}/1`);
    expect((await node.state(`${TYPE}/1`)).data.n).toBe(3);
    expect((await node.verify()).divergences).toEqual([]);
  },
);

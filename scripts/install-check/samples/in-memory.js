import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { Address, Shell, createNode } from '@vertep/runtime';
import { readScxml } from '@vertep/scxml';
import { MemoryStore } from '@vertep/store';

const ORDER_TYPE = 'https://example.org/charts/order';
const node = createNode({ storage: new MemoryStore(), shell: Shell.virtualTime(0).shell });
await node.registerType(ORDER_TYPE, readScxml(readFileSync('order.scxml', 'utf8')).chart);
await node.start();
const order = Address.virtualActor(ORDER_TYPE, '42');
await node.send(order, 'pay');
await node.runFor(1000);
assert.deepEqual((await node.state(order)).configuration, ['shipped']);
await node.close();

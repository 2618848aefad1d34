// Runs in Chromium, in a page and in a web worker.
import { parseXml } from '@vertep/core';
import { Address, connectHandle, createNode } from '@vertep/runtime';
import { readScxml } from '@vertep/scxml';
import { queryTestCases, storeTestCases } from '@vertep/store/test-kit';
import { IndexedDbStore } from '@vertep/web';
import { compareWithMemory } from '../../src/model/compare.js';
import * as databases from './databases.js';

const TYPE = 'https://example.org/counter';
const CHART = `
<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
  <datamodel><data id="count" expr="0"/><data id="rings" expr="0"/></datamodel>
  <state id="counting">
    <transition event="add"><assign location="count" expr="count + 1"/></transition>
    <transition event="arm"><send event="ring" delay="3600s"/></transition>
    <transition event="ring"><assign location="rings" expr="rings + 1"/></transition>
    <transition event="get"><send event="vt:reply" targetexpr="_event.origin" namelist="count"/></transition>
  </state>
</scxml>`;

async function startNode(database) {
  const node = createNode({ storage: await IndexedDbStore.open(database), failureBackoffMs: 10 });
  await node.registerType(TYPE, readScxml(CHART).chart);
  await node.start();
  return node;
}

function runCase(name) {
  const { run } = [...storeTestCases, ...queryTestCases].find((each) => each.name === name);
  return run(() => IndexedDbStore.open(crypto.randomUUID()));
}

const counter = Address.virtualActor(TYPE, '1');
Object.assign(globalThis, databases, {
  IndexedDbStore,
  compareWithMemory,
  createNode,
  connectHandle,
  counter,
  parseXml,
  runCase,
  startNode,
});

if (!globalThis.document) {
  void startNode('worker').then((node) => {
    const port = node.handle();
    postMessage(port, { transfer: [port] });
  });
}

import { Address, createNode } from '@vertep/runtime';
import { readScxml } from '@vertep/scxml';
import { MemoryStore } from '@vertep/store';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { onTestFinished } from 'vitest';
import { serve } from '../src/index.js';

export const ORDER_TYPE = 'https://example.org/charts/order';
export const order = (key) => Address.virtualActor(ORDER_TYPE, key);

const ORDER = `<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0">
  <datamodel><data id="notes" expr="0"/><data id="last"/></datamodel>
  <state id="live">
    <transition event="note"><assign location="notes" expr="notes + 1"/><assign location="last" expr="_event.data"/></transition>
    <transition event="count"><send event="vt:reply" targetexpr="_event.origin"><content expr="notes"/></send></transition>
    <transition event="type"><script>last.text += _event.data; notes++</script></transition>
    <transition event="cancel" target="cancelled"/>
    <state id="open"><transition event="pay" target="paid"><send event="remind" delay="1h"/></transition></state>
    <state id="paid"><transition event="ship" target="shipped"/></state>
    <state id="shipped"/>
  </state>
  <final id="cancelled"/>
</scxml>`;

/** A started node with the order chart. It closes with the test. */
export async function startNode(storage = new MemoryStore()) {
  const node = createNode({ storage });
  await node.registerType(ORDER_TYPE, readScxml(ORDER).chart);
  node.registerWorker('urn:example:charge', { poolSize: 1 }, () => 'charged');
  await node.start();
  onTestFinished(async () => {
    await node.close();
    await storage.close();
  });
  return node;
}

/** A node behind a server on loopback, with helpers that give `{ status, body }`. */
export async function startServer(options = {}, storage?) {
  const node = await startNode(storage);
  const server = await serve(node, options);
  onTestFinished(() => server.close());
  const call = async (path, init) => {
    const response = await fetch(server.url + path, init);
    return { status: response.status, body: await response.json(), headers: response.headers };
  };
  const get = (path, query = {}, headers = {}) => call(`${path}?${new URLSearchParams(query)}`, { headers });
  const post = (path, body, headers = {}) =>
    call(path, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    });
  return { node, server, call, get, post };
}

/** Reads the server-sent events of a response. */
export const readerOf = (response) =>
  response.body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();

/** The status and the code of a failure. */
export const failure = ({ status, body }) => [status, body.error?.code];

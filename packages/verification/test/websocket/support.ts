import { once } from 'node:events';
import { createServer } from 'node:http';
import { serveWebSocket } from '@vertep/net';
import { createNode } from '@vertep/runtime';
import { readScxml } from '@vertep/scxml';
import { MemoryStore } from '@vertep/store';
import { connectWebSocket } from '@vertep/web';
import { expect, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';

export const PHONE = 'https://example.org/phone';
export const DESK = 'https://example.org/desk';
export const [ALICE, BOB, FRONT, BACK] = [`${PHONE}/alice`, `${PHONE}/bob`, `${DESK}/front`, `${DESK}/back`];

/** It notes what it hears, answers `question`, and sends or asks what it is told to. */
const CHART = readScxml(`
<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0">
  <datamodel><data id="heard" expr="[]"/></datamodel>
  <state id="all">
    <transition event="tell"><send type="websocket" event="note" targetexpr="_event.data.to"><content expr="_event.data.note"/></send></transition>
    <transition event="route"><send event="note" targetexpr="_event.data.to"><content expr="_event.data.note"/></send></transition>
    <transition event="note"><assign location="heard" expr="[...heard, _event.data]"/></transition>
    <transition event="error.communication"><assign location="heard" expr="[...heard, _event.data.message]"/></transition>
    <transition event="question"><send event="vt:reply" targetexpr="_event.origin" typeexpr="_event.origintype"/></transition>
    <state id="idle"><transition event="ask" target="asking"/><transition event="askBoth" target="askingBoth"/></state>
    <state id="asking">
      <onentry><send type="websocket" event="aside" target="${PHONE}/nobody"/></onentry>
      <vt:request type="websocket" event="question" targetexpr="_event.data" reply="answered"/>
    </state>
    <state id="askingBoth">
      <vt:request type="websocket" event="question" target="${ALICE}"/>
      <vt:request type="websocket" event="question" target="${BOB}" reply="answered"/>
    </state>
    <state id="answered"/>
  </state>
</scxml>`).chart;

const logger = { info() {}, warn() {}, error() {} };
export const until = (read) => expect.poll(read, { timeout: 20_000, interval: 10 });
export const heardBy = async (node, address) => (await node.state(address)).data.heard;

async function nodeOf(type, storage) {
  const node = createNode({ storage, logger, failureBackoffMs: 10 });
  await node.registerType(type, CHART);
  return node;
}

export async function startServer({ storage = new MemoryStore(), port = 0, ...options } = {}) {
  const node = await nodeOf(DESK, storage);
  const server = createServer();
  const authorize = (name) => name && { speaksAs: [`${PHONE}/${name}`], sendsTo: [FRONT] };
  const links = await serveWebSocket(node, { server, authorize, logger, ...options });
  await node.start();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const stop = () => Promise.all([links.close(), node.close(), new Promise((done) => server.close(done))]);
  onTestFinished(stop);
  ({ port } = server.address());
  return { node, links, storage, port, url: `ws://127.0.0.1:${port}/v1/link`, stop };
}

export async function startClient(url, { storage = new MemoryStore(), ...options } = {}) {
  const node = await nodeOf(PHONE, storage);
  const link = connectWebSocket(node, {
    url,
    credential: 'alice',
    WebSocket,
    maxBackoffMs: 20,
    logger,
    ...options,
  });
  await node.start();
  const stop = () => (link.close(), node.close());
  onTestFinished(stop);
  return { node, link, storage, stop };
}

/** A client that writes its own frames. */
export async function rawClient(url, hello = { protocol: 1, credential: 'alice' }) {
  const socket = new WebSocket(url);
  onTestFinished(() => socket.terminate());
  const frames = [];
  socket.on('message', (data) => frames.push(JSON.parse(data)));
  const closed = new Promise((resolve) => socket.on('close', (code, reason) => resolve(`${code} ${reason}`)));
  await once(socket, 'open');
  if (hello) {
    socket.send(JSON.stringify({ type: 'hello', ...hello }));
    await until(() => frames.length).toBeGreaterThan(0);
  }
  let lastId = 0;
  const write = (fields) => {
    const id = ++lastId;
    const usual = {
      type: 'send',
      id,
      to: FRONT,
      origin: ALICE,
      messageId: `${ALICE}/entry/${id}/send/0`,
      name: 'note',
    };
    socket.send(JSON.stringify({ ...usual, ...fields }));
    return id;
  };
  const send = async (fields) => {
    const id = write(fields);
    const answer = () => frames.find((frame) => frame.id === id && frame.type !== 'send');
    await until(answer).toBeDefined();
    return answer();
  };
  return { socket, frames, closed, write, send };
}

/** A store whose commits wait, or fail, while `gate` says so. */
export class GatedStore extends MemoryStore {
  gate = undefined;
  async commit(writes) {
    await this.gate?.();
    return super.commit(writes);
  }
}

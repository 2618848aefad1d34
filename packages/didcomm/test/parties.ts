import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createIdentity, federate, rotateKey, serveRelay } from '@vertep/didcomm';
import { createNode } from '@vertep/runtime';
import { readScxml } from '@vertep/scxml';
import { MemoryStore } from '@vertep/store';
import { expect, onTestFinished, vi } from 'vitest';
import { Documents } from '../src/did/documents.js';
import { Envelopes } from '../src/envelope/envelopes.js';
import { wrapForMediators } from '../src/envelope/library.js';
import { HttpClient } from '../src/http/client.js';

export const DESK = 'urn:test:desk';
export const EVENT = 'https://w3id.org/vertep/event/1.0/event';
export const OPEN = { [DESK]: ['note.*', 'price'] };

/** Sends and asks as it is told, answers `price`, and lists all else that it hears. */
const desk = readScxml(`
<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:vt="https://w3id.org/vertep/vt#" version="1.0">
  <datamodel><data id="heard" expr="[]"/><data id="order"/><data id="waiting"/></datamodel>
  <state id="desk">
    <transition event="tell">
      <send id="told" targetexpr="_event.data.to" eventexpr="_event.data.name"><content expr="_event.data.data"/></send>
    </transition>
    <transition event="ask" target="asking"><assign location="order" expr="_event.data"/></transition>
    <transition event="price" cond="_event.data === 'later'"><assign location="waiting" expr="_event.correlationid"/></transition>
    <transition event="price">
      <send event="vt:reply" targetexpr="_event.origin"><content expr="_event.data * 2"/></send>
    </transition>
    <transition event="answer"><send event="vt:reply" targetexpr="waiting"><content expr="_event.data"/></send></transition>
    <transition event="*"><script>heard.push({ ..._event })</script></transition>
    <state id="idle"/>
    <state id="asking">
      <vt:request targetexpr="order.to" event="price"><content expr="order.data"/></vt:request>
    </state>
  </state>
</scxml>`).chart;

export const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 20 });

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'vertep-didcomm-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A server on loopback that lists the requests that it gets. */
export async function mockServer(answer = (_request, response) => response.writeHead(404).end()) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    requests.push({ url: request.url, body: Buffer.concat(chunks).toString() });
    answer(request, response, requests.at(-1).body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => new Promise((resolve) => (server.close(resolve), server.closeAllConnections()));
  onTestFinished(close);
  const { port } = server.address();
  return { port, url: `http://127.0.0.1:${port}`, requests, close };
}

/** An identity, with a port of its own unless `endpoint` is given. */
export async function party(options = {}) {
  const { port, url, close } = await mockServer();
  await close();
  const file = join(scratch(), 'identity.json');
  const { did } = await createIdentity(file, { endpoint: url, ...options });
  const logs = [];
  const note = (message) => void logs.push(message);
  const logger = { info: note, warn: note, error: note };
  const listen = options.endpoint ? undefined : { port };
  return { did, file, url, listen, logs, logger, at: (key) => `${did}/${DESK}/${key}` };
}

/** Starts a node for a party. Start it again on the same `storage` for a restart. */
export async function start(who, peers, { storage = new MemoryStore(), limits, events, ...options } = {}) {
  const { file: identity, listen, logger } = who;
  const node = createNode({ storage, logger, limits });
  await node.registerType(DESK, desk, { events });
  const federation = await federate(node, { identity, listen, logger, peers, ...options });
  const stop = async () => (await federation.close(), node.close());
  onTestFinished(stop);
  await node.start();
  const heard = async (key) => (await node.state(`${DESK}/${key}`)).data.heard ?? [];
  return {
    node,
    federation,
    storage,
    stop,
    heard,
    tell: (key, to, name, data) => node.send(`${DESK}/${key}`, { name: 'tell', data: { to, name, data } }),
    ask: (key, to, data) => node.send(`${DESK}/${key}`, { name: 'ask', data: { to, data } }),
    /** Waits until an actor has heard exactly so many events. */
    hears: (key, count) => until(async () => (expect(await heard(key)).toHaveLength(count), heard(key))),
    actors: async () =>
      (await storage.actors({ limit: 100 })).map(({ address, position }) => [address, position]),
  };
}

export async function startRelay(who, clients, { storage = new MemoryStore(), ...options } = {}) {
  const { file: identity, listen, logger } = who;
  const relay = await serveRelay(storage, {
    identity,
    listen,
    logger,
    clients: clients.map(({ did }) => did),
    ...options,
  });
  onTestFinished(() => relay.close());
  /** The bodies in the store. */
  const held = async () => {
    const rows = await storage.jobs.list({ status: 'waiting', limit: 1000 });
    return Promise.all(rows.map(({ id }) => storage.jobs.body(id)));
  };
  return { ...relay, storage, held };
}

/** Writes and reads envelopes by hand, with the keys that a party has now. */
export function byHand(who) {
  const { keys } = JSON.parse(readFileSync(who.file, 'utf8'));
  const http = new HttpClient();
  onTestFinished(() => http.close());
  const documents = new Documents(http);
  const envelopes = new Envelopes({ keys, refresh: async () => {} }, documents);
  const resolve = (did) => documents.resolve(did);
  const pack = (to, message) =>
    envelopes.pack({ id: crypto.randomUUID(), body: {}, ...message }, to.did, keys[0].id);
  return {
    key: keys[0],
    resolve,
    pack,
    event: (to, body, headers) =>
      pack(to, { type: EVENT, body: { to: `${DESK}/1`, name: 'note.a', ...body }, ...headers }),
    forward: (envelope, to, relay) => wrapForMediators(envelope, to.did, [relay.did], resolve),
    open: async (envelope) => (await envelopes.open(envelope, () => true)).message,
  };
}

/** Posts an envelope. Gives the status and the error's code, or else the answer. */
export async function post({ url }, body, type = 'application/didcomm-encrypted+json') {
  const response = await fetch(url, {
    method: 'POST',
    headers: { 'content-type': type },
    body,
    duplex: 'half',
  });
  const text = await response.text();
  if (response.status === 200) return text;
  return response.ok ? response.status : `${response.status} ${JSON.parse(text).error.code}`;
}

/** Rotates a party's key, and gives the JWT that proves it. */
export async function rotate(who) {
  await rotateKey(who.file);
  return JSON.parse(readFileSync(who.file, 'utf8')).rotations.at(-1);
}

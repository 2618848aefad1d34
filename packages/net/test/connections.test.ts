import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { order, startServer } from './support.js';

const actor = order('42');

/** Writes bytes to a server, and collects what comes back. */
function open({ httpServer }, text) {
  const socket = connect(httpServer.address().port, '127.0.0.1').on('error', () => {});
  onTestFinished(() => void socket.destroy());
  const connection = { socket, received: '', closed: new Promise((resolve) => socket.on('close', resolve)) };
  socket.on('data', (chunk) => (connection.received += chunk)).write(text);
  return connection;
}

const postHead = (length) =>
  `POST /v1/send HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: ${length}\r\n\r\n`;

test('a caller that is refused and goes on with its body reads why, and loses its connection', async () => {
  const { server } = await startServer({ maxBodyBytes: 1000 });
  const connection = open(server, `${postHead(1e9)}{`);
  await connection.closed;
  expect(connection.received).toMatch(/^HTTP\/1.1 413[^]*body-too-large/);
});

test('a body may come in pieces, and one that breaks off sends nothing and logs nothing', async () => {
  const error = vi.fn();
  const { node, server } = await startServer({ logger: { error } });
  const body = JSON.stringify({ to: actor, event: 'note' });
  const whole = open(server, postHead(body.length) + body.slice(0, 9));
  await once(server.httpServer, 'request');
  whole.socket.write(body.slice(9));
  await expect.poll(() => whole.received).toContain('journaled');
  const broken = open(server, postHead(body.length + 1) + body);
  await once(server.httpServer, 'request');
  broken.socket.destroy();
  await server.close();
  expect([(await node.state(actor)).position, error.mock.calls]).toEqual([1, []]);
});

test('a hook sees the path that is routed, whatever the host and the target say', async () => {
  const paths = [];
  const authorize = ({ url }) => paths.push(new URL(url).pathname) > 0;
  const { server } = await startServer({ token: 't', authorize });
  const statusOf = async (target, host) => {
    const head = `GET ${target} HTTP/1.1\r\nHost: ${host}\r\nAuthorization: Bearer t\r\nConnection: close\r\n\r\n`;
    const connection = open(server, head);
    await connection.closed;
    return Number(connection.received.split(' ')[1]);
  };
  expect(await statusOf('/v1/members', 'localhost/public?')).toBe(200);
  expect(await statusOf('/public/../v1/members', 'localhost')).toBe(200);
  expect(await statusOf('http://localhost/v1/members', 'localhost')).toBe(200);
  expect(paths).toEqual(['/v1/members', '/v1/members', '/v1/members']);
  expect(await statusOf('/v1/members', 'no host')).toBe(400);
});

test('a hook can use its request as any other', async () => {
  const seen = [];
  const authorize = (request) =>
    seen.push(request instanceof Request, request.signal.aborted, request.clone().headers.get('x-role')) > 0;
  const { post } = await startServer({ authorize });
  expect((await post('/v1/send', { to: actor, event: 'note' }, { 'x-role': 'clerk' })).status).toBe(200);
  expect(seen).toEqual([true, false, 'clerk']);
});

test('a mounted handler gets the body, sets cookies, and hears that its caller has gone', async () => {
  const { server } = await startServer();
  const [cancel, abort] = [vi.fn(), vi.fn()];
  const headers = ['a=1', 'b=2'].map((cookie) => ['set-cookie', cookie]);
  server.mount('/echo', async (request) => new Response(await request.text(), { status: 201, headers }));
  server.mount('/endless', ({ signal }) => {
    signal.addEventListener('abort', abort);
    return new Response(new ReadableStream({ cancel }));
  });
  const echo = await fetch(`${server.url}/echo`, { method: 'PUT', body: 'é' });
  expect([echo.status, await echo.text(), echo.headers.getSetCookie()]).toEqual([201, 'é', ['a=1', 'b=2']]);
  const { socket } = open(server, 'GET /endless HTTP/1.1\r\nHost: localhost\r\n\r\n');
  await once(socket, 'data');
  socket.destroy();
  await expect.poll(() => [cancel.mock.calls.length, abort.mock.calls.length]).toEqual([1, 1]);
});

test('an answer that comes after its caller has gone is cancelled', async () => {
  const { server } = await startServer();
  const cancel = vi.fn();
  const { socket } = open(server, 'GET /late HTTP/1.1\r\nHost: localhost\r\n\r\n');
  server.mount('/late', async ({ signal }) => {
    socket.destroy();
    await once(signal, 'abort');
    return new Response(new ReadableStream({ cancel }));
  });
  await expect.poll(() => cancel.mock.calls.length).toBe(1);
});

test('all JSON has the same protective headers, and anything else has those of a page too', async () => {
  const { server, get } = await startServer();
  server.mount('/page', () => new Response('<p>', { headers: { 'content-type': 'text/html' } }));
  const names = [
    'cache-control',
    'x-content-type-options',
    'cross-origin-resource-policy',
    'x-frame-options',
  ];
  const protectionOf = ({ headers }) => names.map((name) => headers.get(name));
  const common = ['no-store', 'nosniff', 'same-origin'];
  expect(protectionOf(await get('/v1/members'))).toEqual([...common, null]);
  expect(protectionOf(await get('/nowhere'))).toEqual([...common, null]);
  expect(protectionOf(await fetch(`${server.url}/page`))).toEqual([...common, 'DENY']);
});

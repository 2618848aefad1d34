import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { serveWebSocket } from '@vertep/net';
import { createNode } from '@vertep/runtime';
import { readScxml } from '@vertep/scxml';
import { TiramemsuBackend } from '@vertep/tiramemsu-ts';
import { build } from 'rolldown';
import { ORDER_TYPE, addressesFor } from './addresses.js';

// Chart expressions compile to functions, which takes 'unsafe-eval'.
const POLICY = "default-src 'self'; script-src 'self' 'unsafe-eval'";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const { values } = parseArgs({
  options: { port: { type: 'string', default: '8080' }, store: { type: 'string' } },
});
if (!values.store) {
  console.error('Usage: node examples/cart/server.js --store DIR [--port 8080]');
  process.exit(2);
}

const { output } = await build({
  input: here('page.js'),
  platform: 'browser',
  moduleTypes: { '.scxml': 'text' },
  // Loaded only by a SPARQL query or by Turtle, and this page uses neither.
  external: ['oxigraph', /^@traqula\//, 'n3'],
  // The built packages, not the sources that the repository's tsconfig.json points to.
  tsconfig: false,
  write: false,
  output: { minify: true, codeSplitting: false },
});
const files = new Map([
  ['/', ['text/html', await readFile(here('index.html'))]],
  ['/page.js', ['text/javascript', output[0].code]],
  ['/offline.js', ['text/javascript', await readFile(here('offline.js'))]],
]);
const server = createServer((request, response) => {
  const [type, body] = files.get(request.url) ?? ['text/plain'];
  response.writeHead(body ? 200 : 404, { 'content-type': type, 'content-security-policy': POLICY }).end(body);
});

const storage = await TiramemsuBackend.open(values.store);
const node = createNode({ storage });
await node.registerType(ORDER_TYPE, readScxml(await readFile(here('order.scxml'), 'utf8')).chart);
await serveWebSocket(node, {
  server,
  // A browser may speak as its own cart and send to its own order, and nothing else.
  async authorize(secret) {
    if (!/^[0-9a-f]{32}$/.test(secret)) return undefined;
    const { cart, order } = await addressesFor(secret);
    return { speaksAs: [cart], sendsTo: [order] };
  },
});
await node.start();

await once(server.listen(Number(values.port), '127.0.0.1'), 'listening');
console.log(`The shop is at http://127.0.0.1:${server.address().port}/`);

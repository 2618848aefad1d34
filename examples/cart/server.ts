import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'rolldown';
import { TiramemsuBackend, createNode, serveWebSocket } from 'vertep';
import { ORDER_TYPE, addressesFor } from './addresses.js';
import { orderChart } from './order.js';

const here = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
const { values } = parseArgs({
  options: {
    store: { type: 'string' },
    port: { type: 'string', default: '8080' },
    'sold-out': { type: 'string', multiple: true, default: [] },
  },
});
if (!values.store) {
  console.error('Usage: npx jiti cart/server.ts --store DIR [--port 8080] [--sold-out mug]');
  process.exit(2);
}

async function bundle(name: string): Promise<string> {
  const { output } = await build({
    input: here(name),
    platform: 'browser',
    // Loaded only by a SPARQL query or by Turtle, and this page uses neither.
    external: ['oxigraph', /^@traqula\//, 'n3'],
    // The built packages, not the sources that the repository's tsconfig.json points to.
    tsconfig: false,
    write: false,
    output: { minify: true, codeSplitting: false },
  });
  return output[0].code;
}

const files = new Map([
  ['/', { type: 'text/html', body: await readFile(here('index.html'), 'utf8') }],
  ['/style.css', { type: 'text/css', body: await readFile(here('style.css'), 'utf8') }],
  ['/page.js', { type: 'text/javascript', body: await bundle('page.ts') }],
  ['/offline.js', { type: 'text/javascript', body: await bundle('offline.ts') }],
]);
const server = createServer((request, response) => {
  const file = files.get(request.url!.split('?')[0]!);
  response.writeHead(file ? 200 : 404, {
    'content-type': `${file?.type ?? 'text/plain'}; charset=utf-8`,
    'content-security-policy': "default-src 'self'",
  });
  response.end(file?.body ?? 'There is no such page.');
});

const node = createNode({ storage: await TiramemsuBackend.open(values.store) });
await node.registerType(ORDER_TYPE, orderChart(values['sold-out']));
await serveWebSocket(node, {
  server,
  // A browser may speak as its own cart and send to its own order, and nothing else.
  async authorize(secret = '') {
    if (!/^[0-9a-f]{32}$/.test(secret)) return undefined;
    const { cart, order } = await addressesFor(secret);
    return { speaksAs: [cart], sendsTo: [order] };
  },
});
await node.start();

await once(server.listen(Number(values.port), '127.0.0.1'), 'listening');
console.log(`The shop is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);

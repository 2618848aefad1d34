import { TiramemsuBackend, createNode, inspectorAssets, serve } from 'vertep';
import { ORDER, order } from './order.js';

// The `vertep` command looks in this folder too.
const storage = await TiramemsuBackend.open('./vertep-data');
const node = createNode({ storage });
// With `migrate`, running orders move to the new version when you change the chart.
await node.host(ORDER, order, { migrate: true });
await node.start();

const server = await serve(node, { port: Number(process.env.PORT ?? 8080), assets: inspectorAssets() });
console.log(`The HTTP API and the inspector are at ${server.url}`);

await new Promise((stop) => process.on('SIGINT', stop).on('SIGTERM', stop));
await server.close();
await node.close();
await storage.close();

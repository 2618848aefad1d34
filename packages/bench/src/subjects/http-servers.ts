import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Node, serve } from 'vertep';
import { callsPerSecond } from '../measure/rounds.js';
import { COUNTER } from './charts.js';
import { Workload } from './counter.js';
import { addressOf, countersOn, startNode, storedValue } from './vertep.js';

let node: Node;
let direct: Workload;

/** Serves counters until the process ends, and gives the URL. */
export async function serveCounters(directory: string, keys: number): Promise<string> {
  node = await startNode(directory, COUNTER);
  direct = await new Workload(
    countersOn(node, (key) => addressOf(keys + key)),
    keys,
  ).warmUp();
  return (await serve(node)).url;
}

/** The rate of as many other counters of the same node, called in process. */
export function directRate(roundMs: number): Promise<number> {
  return callsPerSecond(direct.next, roundMs);
}

/** The sum of the served counters, read back from storage. */
export async function storedTotal(keys: number): Promise<number> {
  let total = 0;
  for (let key = 0; key < keys; key++)
    total += Number((await storedValue(node, addressOf(key), 'count')) ?? 0);
  await direct.finish();
  return total;
}

/** Answers each request with its body until the process ends, and gives the URL. */
export async function serveEcho(): Promise<string> {
  const server = createServer((request, response) => {
    const chunks: Buffer[] = [];
    request.on('data', (chunk: Buffer) => chunks.push(chunk));
    request.on('end', () => response.end(Buffer.concat(chunks)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

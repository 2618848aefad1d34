import { enableBasicHttp, serve } from '@vertep/net';
import { createNode } from '@vertep/runtime';
import { MemoryStore } from '@vertep/store';
import type { AttachHttp } from './run-test.js';

const PATH = '/scxml';

/**
 * Runs a job with the Basic HTTP Event I/O Processor on offer, over a real socket on loopback. One server outlives
 * all the nodes, as a send that is in the outbox at a crash still names its port.
 */
export async function withHttp<T>(job: (attachHttp: AttachHttp) => Promise<T>): Promise<T> {
  const idle = createNode({ storage: new MemoryStore() });
  const server = await serve(idle);
  try {
    return await job((node) => server.mount(PATH, enableBasicHttp(node, { url: server.url + PATH })));
  } finally {
    await server.close();
    await idle.close();
  }
}

// A query thread. It parses, plans and evaluates, and asks the thread that started it for quads, a page at a time.
import { VertepError, messageOf } from '@vertep/core';
import type { QuadPattern, QuadSource } from '@vertep/rdf';
import { Engine, type Task } from '../engine/engine.js';
import { QueryError } from '../query/errors.js';
import { queryRequest } from '../query/request.js';
import { packResult, packTerm, unpackQuads } from './packing.js';
import type { FromThread, PackedPattern, Page, ToThread } from './protocol.js';

const port = process.getBuiltinModule('node:worker_threads').parentPort!;
const engine = new Engine();
const waiting = new Map<number, (page: Page | undefined) => void>();
const warnings = new WeakMap<QuadPattern, string>();
let scans = 0;

function post(message: FromThread, moved: Uint8Array<ArrayBuffer>[] = []): void {
  port.postMessage(
    message,
    moved.map(({ buffer }) => buffer),
  );
}

const source: QuadSource = {
  warningFor: async (wanted) => warnings.get(wanted),
  async *match(wanted) {
    const { subject, predicate, object, graph, subjects } = wanted;
    const scan = scans++;
    const terms = [subject, predicate, object, graph].map((term) => term && packTerm(term));
    const ask = (pattern?: PackedPattern): Promise<Page | undefined> => {
      post({ kind: 'next', scan, pattern });
      return new Promise((resolve) => waiting.set(scan, resolve));
    };
    let isOpen = true;
    try {
      for (let next = ask({ terms, subjects }); isOpen;) {
        const page = await next;
        isOpen = page?.isLast === false;
        if (!page) throw new Error('The quads could not be read.');
        if (page.warning) warnings.set(wanted, page.warning);
        // The other thread reads the next page while this one works on this.
        if (isOpen) next = ask();
        yield unpackQuads(page);
      }
    } finally {
      waiting.delete(scan);
      if (isOpen) post({ kind: 'stop', scan });
    }
  },
};

async function perform(task: Task): Promise<void> {
  try {
    const value = await engine.perform(task, source);
    if (value instanceof Uint8Array) return post({ kind: 'value', value }, [value]);
    if (!value || !('rows' in value)) return post({ kind: 'value', value });
    const result = packResult(value);
    post({ kind: 'result', result }, result.pieces);
  } catch (error) {
    const code = error instanceof VertepError ? error.code : 'query-failed';
    const { line, column } = error instanceof QueryError ? error : {};
    post({ kind: 'refusal', code, message: messageOf(error), line, column });
  }
}

// This loads the parser and Oxigraph, so that no query's time limit pays for them.
await engine.perform({ kind: 'answer', request: queryRequest('ASK {}') });
port.on('message', (message: ToThread) => {
  if (message.kind === 'page') waiting.get(message.scan)?.(message.page);
  else void perform(message.task);
});
post({ kind: 'ready' });

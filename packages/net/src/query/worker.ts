// A query thread. It parses, plans and evaluates, and asks the server for quads one page at a time.
import { parentPort } from 'node:worker_threads';
import { VertepError } from '@vertep/core';
import { type QuadSource, QueryError, type QueryOptions, answerQuery, copyQuad } from '@vertep/sparql';
import { type FromThread, type Page, type ToThread, plain } from './protocol.js';

const LONGEST_ANSWER_CHARACTERS = 32_000_000;

const port = parentPort!;
const post = (message: FromThread): void => port.postMessage(message);
const waiting = new Map<number, (page: Page | undefined) => void>();
let scans = 0;

const serverQuads: QuadSource = {
  async *match({ subject, predicate, object, graph }) {
    const scan = scans++;
    const pattern = {
      subject: plain(subject),
      predicate: plain(predicate),
      object: plain(object),
      graph: plain(graph),
    };
    try {
      for (;;) {
        post({ kind: 'next', scan, pattern });
        const page = await new Promise<Page | undefined>((resolve) => waiting.set(scan, resolve));
        if (!page) return;
        yield page.map(copyQuad);
      }
    } finally {
      waiting.delete(scan);
      post({ kind: 'stop', scan });
    }
  },
};

async function answer(sparql: string, options: QueryOptions): Promise<FromThread> {
  try {
    const json = JSON.stringify(await answerQuery(serverQuads, sparql, options));
    if (json.length <= LONGEST_ANSWER_CHARACTERS) return { kind: 'answer', json };
    throw new QueryError(
      'query-too-large',
      `The answer is over ${LONGEST_ANSWER_CHARACTERS} characters. Add a LIMIT.`,
    );
  } catch (error) {
    if (!(error instanceof VertepError)) throw error;
    return { kind: 'refusal', code: error.code, message: error.message };
  }
}

// This loads the parser and the engine, so that no query's time limit pays for them.
await answerQuery({ async *match() {} }, 'ASK {}');
port.on('message', (message: ToThread) => {
  if (message.kind === 'page') waiting.get(message.scan)?.(message.page);
  // A rejection ends the thread, and reaches the server as its error.
  else void answer(message.sparql, message.options).then(post);
});
post({ kind: 'ready' });

import { hash } from 'node:crypto';
import { HttpError } from '../http/errors.js';
import type { Route } from '../http/route.js';

const ID_HEADER = 'Idempotency-Key';
const MESSAGE_PATHS = new Set(['/v1/send', '/v1/send-batch', '/v1/ask']);
const KEPT_MS = 600_000;
const MOST_KEPT = 20_000;

/** The header by which an operator's command is made once, as the OpenAPI description has it. */
export const COMMAND_HEADERS: Record<string, string> = {
  [ID_HEADER]:
    'For ten minutes, this server answers a request with the same key as it did the first, and does nothing.',
};

/** Whether a route writes something other than messages, whose ids the store itself keeps. */
export function isCommand({ action, path }: Route): boolean {
  return action === 'write' && !MESSAGE_PATHS.has(path);
}

/** Makes a command safe to repeat after its answer was lost. A command that failed is forgotten, and may be tried again. */
export class KeptAnswers {
  /** Oldest first. */
  readonly #kept = new Map<string, { input: string; untilMs: number; answer: Promise<unknown> }>();

  once(route: Route, input: unknown, { headers }: Request, run: () => unknown): unknown {
    const id = isCommand(route) ? headers.get(ID_HEADER) : null;
    if (id === null) return run();
    const nowMs = performance.now();
    for (const [key, { untilMs }] of this.#kept) {
      if (untilMs > nowMs && this.#kept.size < MOST_KEPT) break;
      this.#kept.delete(key);
    }
    const [key, digest] = [hash('sha256', `${route.operation} ${id}`), hash('sha256', JSON.stringify(input))];
    let kept = this.#kept.get(key);
    if (!kept) {
      this.#kept.set(
        key,
        (kept = { input: digest, untilMs: nowMs + KEPT_MS, answer: Promise.resolve().then(run) }),
      );
      kept.answer.catch(() => this.#kept.delete(key));
    }
    if (kept.input !== digest)
      throw new HttpError(
        422,
        'id-reused',
        `This ${ID_HEADER} came with another request before. Give each its own.`,
      );
    return kept.answer.then((answer) => (answer instanceof Response ? answer.clone() : answer));
  }
}

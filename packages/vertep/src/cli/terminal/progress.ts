import { note } from './print.js';

const TERMINAL_INTERVAL_MS = 200;
const LOG_INTERVAL_MS = 5000;
const ERASE_LINE = '\r\u001b[K';

/** Shows how long work is going, on standard error: one line in place on a terminal, else a line now and then. */
export async function withProgress<Result>(
  first: string,
  work: (report: (status: string) => void) => Promise<Result>,
): Promise<Result> {
  const { isTTY } = process.stderr;
  const startedMs = performance.now();
  let shownMs = startedMs;
  let status = first;
  const intervalMs = isTTY ? TERMINAL_INTERVAL_MS : LOG_INTERVAL_MS;
  const show = (): void => {
    shownMs = performance.now();
    const line = `${status} (${Math.round((shownMs - startedMs) / 1000)} s)`;
    if (isTTY) process.stderr.write(ERASE_LINE + line);
    else note(line);
  };
  const ticker = setInterval(show, intervalMs);
  try {
    return await work((next) => (status = next));
  } finally {
    clearInterval(ticker);
    if (isTTY && shownMs > startedMs) process.stderr.write(ERASE_LINE);
  }
}

import type { Shell } from './shell.js';

/** `setTimeout` fires at once for anything longer. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;
const BASE64URL = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

/** The shell on the host's own clock and event loop. */
export function realShell(): Shell {
  return {
    now: () => Date.now(),
    setTimer,
    defer: typeof setImmediate === 'function' ? (callback) => void setImmediate(callback) : deferByMessage(),
    random: () => Math.random(),
    randomId: () =>
      Array.from(crypto.getRandomValues(new Uint8Array(11)), (byte) => BASE64URL[byte & 63]).join(''),
  };
}

function setTimer(delayMs: number, callback: () => void, options?: { background?: boolean }): () => void {
  let handle: ReturnType<typeof setTimeout>;
  const wait = (leftMs: number): void => {
    const next = leftMs > LONGEST_TIMEOUT_MS ? () => wait(leftMs - LONGEST_TIMEOUT_MS) : callback;
    handle = setTimeout(next, Math.min(leftMs, LONGEST_TIMEOUT_MS));
    // In a browser the handle is a number.
    if (options?.background && typeof handle === 'object') handle.unref();
  };
  wait(Math.max(0, delayMs));
  return () => clearTimeout(handle);
}

/** Browsers slow down nested `setTimeout` calls, but not messages. */
function deferByMessage(): (callback: () => void) => void {
  const callbacks: (() => void)[] = [];
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => callbacks.shift()?.();
  return (callback) => {
    callbacks.push(callback);
    port2.postMessage(null);
  };
}

const followers = new WeakMap<AbortSignal, Set<() => void>>();

/**
 * Calls back when a signal aborts. One listener serves all followers, since Node warns of a leak at eleven.
 * @returns A function that stops following.
 */
export function follow(signal: AbortSignal, onAbort: () => void): () => void {
  let callbacks = followers.get(signal);
  if (!callbacks) {
    followers.set(signal, (callbacks = new Set()));
    signal.addEventListener('abort', () => followers.get(signal)!.forEach((callback) => callback()));
  }
  callbacks.add(onAbort);
  return () => callbacks.delete(onAbort);
}

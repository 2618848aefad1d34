import { useEffect, useRef, useState } from 'preact/hooks';

/** The last answer, and the error if the last attempt failed. */
export interface Loaded<Value> {
  value?: Value | undefined;
  error?: unknown;
}

/** The least time between two loads, so that a busy actor or a dragged slider does not flood the server. */
const GAP_MS = 120;

/** Loads a value again whenever `inputs` change, one load at a time. The old value stays until the new one is in. */
export function useLoaded<Value>(load: () => Promise<Value>, inputs: readonly unknown[]): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  const work = useRef<{ next?: (() => Promise<Value>) | undefined; busy: boolean }>({ busy: false }).current;

  const drain = async (): Promise<void> => {
    work.busy = true;
    for (let next = work.next; next; next = work.next) {
      work.next = undefined;
      await next().then(
        (value) => setLoaded({ value }),
        (error: unknown) => setLoaded(({ value }) => ({ value, error })),
      );
      await new Promise((resolve) => setTimeout(resolve, GAP_MS));
    }
    work.busy = false;
  };
  useEffect(() => {
    work.next = load;
    if (!work.busy) void drain();
    return () => (work.next = undefined);
  }, [...inputs]);
  return loaded;
}

/** A number that grows at an interval while the tab is in view. */
export function useTicks(intervalMs: number): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setTicks((count) => count + 1), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
  return ticks;
}

/** Something that the user starts, with its outcome. */
export function useAction<Value>(): Loaded<Value> & {
  busy: boolean;
  run: (work: () => Promise<Value>) => void;
} {
  const [state, setState] = useState<Loaded<Value> & { busy: boolean }>({ busy: false });
  const run = (work: () => Promise<Value>): void => {
    if (state.busy) return;
    setState({ busy: true });
    work().then(
      (value) => setState({ value, busy: false }),
      (error: unknown) => setState({ error, busy: false }),
    );
  };
  return { ...state, run };
}

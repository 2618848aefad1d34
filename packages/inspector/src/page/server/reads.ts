import { QueryClient, keepPreviousData, useQuery } from '@tanstack/preact-query';
import { useRef } from 'preact/hooks';
import { type Fields, get } from './api.js';
import { isPassing } from './errors.js';

/** Holds all that the page has read. A read that nothing shows any more is cancelled. */
export const client: QueryClient = new QueryClient({
  defaultOptions: {
    queries: {
      retry: (_, error) => isPassing(error),
      retryDelay: (failures) => Math.min(500 * 2 ** failures, 2000),
      // A server on this machine answers while the browser is offline.
      networkMode: 'always',
      gcTime: 30_000,
    },
  },
});

/** How to keep a value up to date. */
export interface ReadOptions<Value> {
  /** How often to read it again. Without this, it is read again only after a command. */
  everyMs?: number | ((value: Value | undefined) => number | false) | undefined;
  /** Set for a value that never changes. */
  isFixed?: boolean | undefined;
  /** Shows the value of the key before until this one is in. `isBehind` then says so. */
  keepsLast?: boolean | undefined;
  enabled?: boolean | undefined;
  /** Gives up at the first failure, even one that may pass. */
  once?: boolean | undefined;
}

/** A value, or why there is none. A failure that may pass is no `error`: it is tried again, and the top of the page tells of it. */
export interface Read<Value> {
  value: Value | undefined;
  error: Error | undefined;
  isBehind: boolean;
  isLoading: boolean;
  reload: () => void;
}

/** Loads the value that a key stands for. */
export function useLoad<Value>(
  key: readonly unknown[],
  load: (signal: AbortSignal) => Promise<Value>,
  { everyMs, isFixed, keepsLast, enabled = true, once }: ReadOptions<Value> = {},
): Read<Value> {
  const query = useQuery<Value>(
    {
      queryKey: key,
      queryFn: ({ signal }) => load(signal),
      enabled,
      refetchInterval: ({ state }) =>
        typeof everyMs === 'function' ? everyMs(state.data) : (everyMs ?? false),
      refetchOnWindowFocus: everyMs !== undefined,
      ...(isFixed && { staleTime: 'static' }),
      ...(keepsLast && { placeholderData: keepPreviousData }),
      ...(once && { retry: false }),
    },
    client,
  );
  // The library forgets an error while it reads again, which would make the message blink.
  const error = useRef<Error>();
  const isReadAgain = query.isFetching && query.errorUpdateCount > 0 && query.dataUpdatedAt === 0 && !once;
  error.current = query.error ?? (isReadAgain ? error.current : undefined);
  return {
    value: query.data,
    error: error.current,
    isBehind: query.isPlaceholderData,
    isLoading: query.isFetching,
    reload: () => void query.refetch(),
  };
}

/** Reads a route under `/v1`. */
export function useRead<Value>(
  route: string,
  fields: Fields = {},
  options?: ReadOptions<Value>,
): Read<Value> {
  return useLoad([route, fields], (signal) => get<Value>(route, fields, signal), options);
}

/** Reads again all that is shown, since a command may have changed any of it. */
export function reloadAll(): void {
  void client.invalidateQueries();
}

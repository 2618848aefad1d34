import { createContext } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { request } from './api.js';
import { isPassing } from './errors.js';
import { type Read, client, useLoad } from './reads.js';

const HEARTBEAT_MS = 2000;
/** The server itself waits two seconds for its store. */
const SILENCE_MS = 5000;

/** What the server can do. */
export interface Info {
  readOnly: boolean;
  query: boolean;
  asOf: boolean;
  cluster: boolean;
}

/** Why what is shown is not up to date, and when the oldest of it was read. */
export interface Outage {
  message: string;
  readAtMs: number | undefined;
}

/** What every view knows of its server. */
export const Server = createContext<Info & { isOld: boolean }>({
  readOnly: true,
  query: false,
  asOf: false,
  cluster: false,
  isOld: false,
});

/** Asks again and again, and so finds out that the server is frozen, has lost its store or has another token. */
export function useHeartbeat(): Read<Info> {
  const options = { everyMs: HEARTBEAT_MS };
  useLoad(['healthz'], (signal) => request('healthz', { signal, timeoutMs: SILENCE_MS }), options);
  return useLoad(['info'], (signal) => request<Info>('v1/info', { signal, timeoutMs: SILENCE_MS }), options);
}

/** Set while any read that is shown is being tried again. */
export function useOutage(): Outage | undefined {
  const [outage, setOutage] = useState<Outage>();
  useEffect(
    () =>
      client.getQueryCache().subscribe(() => {
        const next = findOutage();
        setOutage((last) => (last?.message === next?.message ? last : next));
      }),
    [],
  );
  return outage;
}

function findOutage(): Outage | undefined {
  const failing = client
    .getQueryCache()
    .findAll({ type: 'active' })
    .map(({ state }) => state)
    .filter(({ fetchStatus, fetchFailureReason }) => fetchStatus !== 'idle' && isPassing(fetchFailureReason));
  if (failing.length === 0) return undefined;
  const times = failing.map(({ dataUpdatedAt }) => dataUpdatedAt).filter(Boolean);
  return {
    message: failing[0]!.fetchFailureReason!.message,
    readAtMs: times.length > 0 ? Math.min(...times) : undefined,
  };
}

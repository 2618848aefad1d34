import type { ActorView } from '@vertep/runtime';
import { EventSource } from 'eventsource';
import { useEffect, useState } from 'preact/hooks';
import { credentials, get, withFields } from './api.js';
import { type Loaded, useLoaded, useTicks } from './loading.js';

const RETRY_MS = 3000;

/** An actor's newest state, and whether changes are arriving. */
export function useLiveState(actor: string): Loaded<ActorView> & { connected: boolean } {
  const [streamed, setStreamed] = useState<ActorView>();
  const [connected, setConnected] = useState(false);
  const isVisible = useVisibility();
  const ticks = useTicks(RETRY_MS);
  // Without a stream, asking at intervals keeps the page right, and tells what is wrong.
  const asked = useLoaded(() => get<ActorView>('state', { actor }), [connected ? -1 : ticks]);
  const value = streamed && streamed.position >= (asked.value?.position ?? 0) ? streamed : asked.value;
  // A browser has six connections to a server for all its tabs, so a hidden tab gives up its stream.
  const isWanted =
    isVisible && value !== undefined && value.status !== 'done' && value.status !== 'terminated';

  useEffect(() => {
    if (!isWanted) return undefined;
    // The browser's own EventSource cannot send a token.
    const source = new EventSource(withFields('v1/watch', { actor }), {
      fetch: (url, init) => fetch(url, { ...init, headers: { ...init.headers, ...credentials() } }),
    });
    source.addEventListener('open', () => setConnected(true));
    source.addEventListener('error', () => setConnected(false));
    source.addEventListener('state', ({ data }) => setStreamed(JSON.parse(data)));
    return () => {
      source.close();
      setConnected(false);
    };
  }, [isWanted]);
  return { value, error: asked.error, connected };
}

function useVisibility(): boolean {
  const [isVisible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const update = (): void => setVisible(!document.hidden);
    document.addEventListener('visibilitychange', update);
    return () => document.removeEventListener('visibilitychange', update);
  }, []);
  return isVisible;
}

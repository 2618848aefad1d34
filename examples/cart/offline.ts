// A service worker that keeps the last version of the page that it saw, for when the server is away, slow or failing.
const FILES = ['/', '/page.js', '/style.css'];
/** How long a visit waits for a newer version. One that comes later is kept for the next visit. */
const PATIENCE_MS = 3000;
const DOWNLOAD_MS = 60_000;

/** TypeScript's types for workers cannot be loaded beside those for pages. */
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
const on = addEventListener as (type: string, listener: (event: WorkerEvent) => void) => void;

/** Keeps all the files or none, so that they are of one version. It rejects unless each answer is a success. */
async function download(): Promise<void> {
  const init: RequestInit = { cache: 'no-store', signal: AbortSignal.timeout(DOWNLOAD_MS) };
  const cache = await caches.open('cart');
  await cache.addAll(FILES.map((path) => new Request(path, init)));
}

async function answer(event: WorkerEvent, path: string): Promise<Response> {
  if (event.request.mode === 'navigate') {
    const downloaded = download().catch(console.warn);
    event.waitUntil(downloaded);
    await Promise.race([downloaded, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  }
  return (await caches.match(path)) ?? fetch(event.request);
}

on('install', (event) => event.waitUntil(download()));
on('fetch', (event) => {
  const { pathname } = new URL(event.request.url);
  if (FILES.includes(pathname)) event.respondWith(answer(event, pathname));
});

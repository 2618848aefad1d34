// A service worker that keeps the page's two files, so that it can be reloaded with no network.
const FILES = ['/', '/page.js'];

addEventListener('install', (event) =>
  event.waitUntil(caches.open('cart').then((cache) => cache.addAll(FILES))),
);

addEventListener('fetch', (event) => {
  if (!FILES.includes(new URL(event.request.url).pathname)) return;
  event.respondWith(fetch(event.request).catch(() => caches.match(event.request)));
});

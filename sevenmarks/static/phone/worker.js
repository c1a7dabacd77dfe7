// The service worker for one phone page. The server's stub, which imports this, lists the page's files in `FILES`.

const PAGE = self.registration.scope;
const PATIENCE_MS = 3000;

async function keepFiles() {
  const cache = await caches.open(PAGE);
  await cache.addAll([...self.FILES, new Request(PAGE, { cache: "reload" })]);
  const wanted = new Set([PAGE, ...self.FILES.map((file) => new URL(file, PAGE).href)]);
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
  await self.skipWaiting();
}

/** The kept page is the one that matches the kept files, so it is replaced only when they are. */
async function openPage(request) {
  const fresh = fetch(request);
  const giveUp = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const reply = await Promise.race([fresh.catch(() => null), giveUp]);
  return reply?.status < 500 ? reply : ((await kept(PAGE)) ?? fresh);
}

const kept = (request) => caches.match(request, { cacheName: PAGE, ignoreVary: true });

self.addEventListener("install", (event) => event.waitUntil(keepFiles()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") event.respondWith(openPage(request));
  else if (request.destination) event.respondWith(kept(request).then((reply) => reply ?? fetch(request)));
});

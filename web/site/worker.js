// Keeps a copy of the site, so that it opens with no network. A new release is fetched at one visit, and shown at the next.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other sites may share this host, and so its caches. */
const OURS = `overboard ${worker.registration.scope} `;
/** `scripts/build-page` fills in a hash of the files. A browser starts this script anew only when its text changes. */
const CACHE = OURS + "{{version}}";
const FILES = ["./", "manifest.json", "icon.png"];

async function keepFiles() {
  // The browser's own cache may still have the release before.
  await (await caches.open(CACHE)).addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function dropOlderCopies() {
  for (const name of await caches.keys()) if (name.startsWith(OURS) && name !== CACHE) await caches.delete(name);
}

/** @param {Request} request */
async function answer(request) {
  const file = new URL(request.url);
  file.pathname = file.pathname.replace(/\/index\.html$/, "/");
  return (await caches.match(file, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderCopies()));
worker.addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));

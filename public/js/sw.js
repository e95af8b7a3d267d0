// The service worker: keeps one whole release for offline use. It touches only the caches of its own scope,
// since other sites may share the origin.

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PREFIX = `locality-lab:${scope.registration.scope}:`;
const CACHE = PREFIX + RELEASE.version;

/** A file's address without a query, and a folder's without index.html. @param {string} address */
function plain(address) {
  const url = new URL(address, scope.registration.scope);
  return url.origin + url.pathname.replace(/\/index\.html$/, "/");
}

const known = new Set(Object.keys(RELEASE.files).map(plain));

// The hashes make the installation fail, to be tried again later, if the server is between two releases.
async function install() {
  const requests = Object.entries(RELEASE.files).map(([path, integrity]) =>
    // The page has just asked for these under the same address, so they need no second download.
    path.startsWith("public/")
      ? new Request(`${plain(path)}?v=${RELEASE.version}`, { integrity })
      : new Request(plain(path), { integrity, cache: "reload" }),
  );
  await (await caches.open(CACHE)).addAll(requests);
}

// The release before this one stays, for tabs that still run it.
async function activate() {
  const older = [];
  for (const name of await caches.keys()) {
    if (!name.startsWith(PREFIX) || name === CACHE) continue;
    if (await caches.match(plain("index.html"), { cacheName: name })) older.push(name);
    else await caches.delete(name); // an installation that failed
  }
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const asked = request.mode === "navigate" ? null : new URL(request.url).searchParams.get("v");
  const cacheName = PREFIX + (asked ?? RELEASE.version);
  return (await caches.match(plain(request.url), { cacheName, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("message", () => scope.skipWaiting());
scope.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && known.has(plain(event.request.url))) event.respondWith(answer(event.request));
});

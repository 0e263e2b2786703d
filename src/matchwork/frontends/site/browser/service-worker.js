// Answers from the caches, so that the site works without the network. The build puts PLAN first.
/* global PLAN */

const SCOPE = self.registration.scope;
const PREFIX = `matchwork ${SCOPE}`;
const [APP] = PLAN.required;
const LOOSE = Object.keys(PLAN.loose).map((file) => SCOPE + file);

const cacheName = ({ folder }) => PREFIX + folder;
const urlsOf = ({ folder, sizes }) => Object.keys(sizes).map((file) => SCOPE + folder + file);

// Some hosts send their front page for a missing file.
const isFile = (response) => response.ok && !response.headers.get("content-type")?.includes("html");

async function missing(part, urls = urlsOf(part)) {
  const kept = await (await caches.open(cacheName(part))).keys();
  return urls.filter((url) => !kept.some((request) => request.url === url));
}

async function keep(part, urls, options) {
  const cache = await caches.open(cacheName(part));
  const kept = urls.map(async (url) => {
    const response = await fetch(url, options);
    if (!isFile(response)) throw new Error(`${url}: ${response.status}`);
    await cache.put(url, response);
  });
  await Promise.all(kept);
}

/** Fetch what the required parts lack, and these files from outside the parts. */
async function fill(loose) {
  await Promise.all(PLAN.required.map(async (part) => keep(part, await missing(part))));
  await keep(APP, loose, { cache: "no-cache" });
}

/** A build takes over only once all of it is here. Until then the one before goes on. */
async function install() {
  try {
    await fill(LOOSE);
  } catch (error) {
    if (!self.registration.active)
      for (const page of await pages()) page.postMessage("site.not_offline");
    throw error;
  }
  await self.skipWaiting();
}

async function pages() {
  const all = await self.clients.matchAll({ includeUncontrolled: true });
  return all.filter(({ url }) => isPage(url));
}

/** A page has started, and says which build it runs. */
async function onPageStarted({ data, source }) {
  if (!isPage(source.url)) return; // another site, in a folder inside this one
  if (data !== SCOPE + APP.folder) return source.postMessage("site.updated");
  await removeOlderBuilds();
  // A browser that is short of room may drop the caches, yet keep this worker.
  await fill(await missing(APP, LOOSE)).catch(() => source.postMessage("site.not_offline"));
}

/** Their caches stay while another page may need them. */
async function removeOlderBuilds() {
  const current = [...PLAN.required, ...PLAN.optional].map(cacheName);
  const isOurs = (name) => name.startsWith(PREFIX) && /^[^/]+\/$/.test(name.slice(PREFIX.length));
  const stale = (await caches.keys()).filter((name) => isOurs(name) && !current.includes(name));
  const alone = (await pages()).length === 1;
  if (alone && !self.registration.installing && !self.registration.waiting)
    await Promise.all(stale.map((name) => caches.delete(name)));
}

const withoutQuery = (url) => url.replace(/[?#].*/, "");
const isPage = (url) => [SCOPE, `${SCOPE}index.html`].includes(withoutQuery(url));
const htmlResponse = (text) => new Response(text, { headers: { "content-type": "text/html" } });

async function answer(request) {
  const url = withoutQuery(request.url);
  if (isPage(url)) {
    if (!(await missing(APP)).length) return htmlResponse(PLAN.page);
    // The host may have a newer build by now, so the page comes from there too.
    return fetch(request, { cache: "no-cache" }).catch(() => htmlResponse(PLAN.evictedPage));
  }
  const own = await caches.match(url, { cacheName: cacheName(APP), ignoreVary: true });
  return own ?? (await caches.match(url, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => event.waitUntil(onPageStarted(event)));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method !== "GET" || !url.startsWith(SCOPE)) return;
  // The folder may hold other people's pages too.
  const path = withoutQuery(url).slice(SCOPE.length);
  if (isPage(url) || Object.hasOwn(PLAN.loose, path) || /^[\w-]+-[0-9a-f]{12}\//.test(path))
    event.respondWith(answer(event.request));
});

// Keeps the whole site, for use with no network. The build writes its list of files into BUILD.

/** @type {{pages: string[], files: string[]}} A file's name changes with its content. */
const BUILD = { pages: [], files: [] };
const PATIENCE = 1500; // ms for which a page waits for the network, if there is a copy

const worker = /** @type {any} */ (self);
const { scope } = worker.registration;
const [pages, files] = [BUILD.pages, BUILD.files].map((names) => names.map((name) => scope + name));
// Several sites may share one host.
const store = () => caches.open(`linreg-lab ${scope}`);

/** Pages come last, so that a kept page never names a file that is not kept. */
async function keepAll() {
  const cache = await store();
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = files.filter((url) => !kept.has(url));
  await cache.addAll(missing.map((url) => new Request(url, { cache: "force-cache" })));
  await cache.addAll(pages.map((url) => new Request(url, { cache: "reload" })));
  await worker.skipWaiting();
}

async function dropOlderBuilds() {
  const cache = await store();
  for (const request of await cache.keys()) {
    if (![...pages, ...files].includes(request.url)) await cache.delete(request);
  }
  await worker.clients.claim();
}

/**
 * The network comes first, so that a new build shows on the very next visit.
 * @type {(request: Request, page: string) => Promise<Response>}
 */
async function newestPage(request, page) {
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const kept = await (await store()).match(page, { ignoreVary: true });
  if (!kept) return fresh;
  const late = new Promise((resume) => setTimeout(resume, PATIENCE, kept));
  return Promise.race([
    fresh.then((got) => (got.status < 500 ? got : kept)).catch(() => kept),
    late,
  ]);
}

/** @param {Request} request */
async function respond(request) {
  const { origin, pathname, search } = new URL(request.url);
  const address = origin + pathname;
  if (request.mode !== "navigate" || files.includes(address)) {
    return (await (await store()).match(address, { ignoreVary: true })) ?? fetch(request);
  }
  if (pages.includes(`${address}/`)) return Response.redirect(`${address}/${search}`);
  return newestPage(request, address.replace(/index\.html$/, ""));
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepAll());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOlderBuilds());
worker.onfetch = (/** @type {any} */ event) => {
  const address = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  const ours = files.includes(address) || pages.includes(address) || pages.includes(`${address}/`);
  if (ours && event.request.method === "GET") event.respondWith(respond(event.request));
};

// The service worker. It keeps only what `PLAN` lists: files, and pages that hold nobody's data.
// Nothing that passes through it is ever stored. scorepad/pad/views/shells.py makes the plan.

const { release, debug, shells, files } = self.PLAN;
const CACHE = `pad-release-${release}`;
// On a connection that is up but dead, the pad opens by itself after this long.
const PATIENCE_MS = 4000;
// A proxy answers with these for a server that is down. A 503 may be the server's own, with a cause.
const UNREACHED = [502, 504];
const DOWN = [...UNREACHED, 503];

const kept = async (address) => (await caches.open(CACHE)).match(address, { ignoreVary: true });

async function install() {
  const pages = Object.values(shells).flatMap(Object.values);
  await (await caches.open(CACHE)).addAll([...pages, ...files]);
  await self.skipWaiting();
}

async function takeOver() {
  const older = (await caches.keys()).filter((name) => name.startsWith("pad-release-") && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function shell(name) {
  const language = await (await (await caches.open("pad-language")).match("/language/"))?.text();
  return kept((shells[language] ?? Object.values(shells)[0])[name]);
}

async function padPage(request, name) {
  const asked = fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([asked.catch(() => null), late]);
  return answer && !DOWN.includes(answer.status) ? answer : ((await shell(name)) ?? asked);
}

async function otherPage(request, name) {
  const asked = fetch(request);
  const answer = await asked.catch(() => null);
  return answer && !UNREACHED.includes(answer.status) ? answer : ((await shell(name)) ?? asked);
}

function page(request, { pathname }) {
  if (pathname === "/pad/") return padPage(request, "start");
  if (/^\/pad\/[\w-]+\/$/.test(pathname)) return padPage(request, "sheet");
  return otherPage(request, pathname === "/rules/" ? "rules" : "other");
}

/** A file's address names its release, except while debugging. */
async function file(request) {
  if (debug) return fetch(request).catch(() => kept(request));
  return (await kept(request)) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request, address));
  else if (files.includes(address.pathname + address.search)) event.respondWith(file(request));
});

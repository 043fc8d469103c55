// The service worker, which serves the page when the network does not.
//
// Each release has a cache that is filled all at once, and its files' names hold their hashes. So
// whichever page is served finds its own parts, and never those of another release.

import { CACHE, FOLDER } from "./languages/files";

interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface Fetching extends Lasting {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

/** The library of types for service workers cannot be combined with the page's. */
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  addEventListener(type: "install" | "activate", listener: (event: Lasting) => void): void;
  addEventListener(type: "fetch", listener: (event: Fetching) => void): void;
};

/** Filled in by the build: the files that every visit needs, and those that its page names. */
declare const RELEASE: { files: string[]; named: string[] };

/** In milliseconds. A network that is slower than this counts as none. */
const PATIENCE = 3000;

const HOME = self.registration.scope;
const RELEASES = `zelva release ${HOME} `;

const addressesOf = (files: (typeof LANGUAGES)[0]) => [FOLDER + files.page, FOLDER + files.engine];

/** A release is whole only with the languages that have been used here. */
async function renewLanguages(): Promise<void> {
  const cache = await caches.open(CACHE);
  const kept = (await cache.keys()).map(({ url }) => url);
  const used = LANGUAGES.filter(({ code }) =>
    kept.some((it) => it.startsWith(`${FOLDER}${code}-`)),
  );
  await cache.addAll(used.flatMap(addressesOf).filter((address) => !kept.includes(address)));
}

async function install(): Promise<void> {
  const page = await fetch(HOME, { cache: "no-cache" });
  const html = await page.clone().text();
  if (!RELEASE.named.every((name) => html.includes(name))) {
    throw new Error("The server is between two releases.");
  }
  const cache = await caches.open(RELEASES + Date.now());
  await cache.addAll(RELEASE.files);
  await renewLanguages();
  // It comes last, as the sign that the release is whole.
  await cache.put(HOME, page);
}

/** The page of the newest whole release, and the caches from before it. */
async function newest(): Promise<{ page?: Response; older: string[] }> {
  const names = (await caches.keys()).filter((name) => name.startsWith(RELEASES));
  while (names.length > 0) {
    const page = await caches.match(HOME, { cacheName: names.pop(), ignoreVary: true });
    if (page) return { page, older: names };
  }
  return { older: [] };
}

/** It waits until no tab of an older release is open, as such a tab may yet start a worker. */
async function activate(): Promise<void> {
  for (const name of (await newest()).older) await caches.delete(name);
  const [cache, current] = [await caches.open(CACHE), LANGUAGES.flatMap(addressesOf)];
  for (const { url } of await cache.keys()) if (!current.includes(url)) await cache.delete(url);
  await self.clients.claim();
}

async function servePage(request: Request): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE));
  const answer = await Promise.race([fresh.catch(() => undefined), late]);
  return answer && answer.status < 400 ? answer : ((await newest()).page ?? fresh);
}

async function servePart(request: Request): Promise<Response> {
  const kept = await caches.match(request, { ignoreVary: true });
  const response = kept ?? (await fetch(request));
  if (!kept && response.ok && request.url.startsWith(FOLDER)) {
    const cache = await caches.open(CACHE);
    await cache.put(request, response.clone()).catch(() => {});
  }
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/, "");
  if (request.method !== "GET" || !address.startsWith(HOME)) return;
  if (request.mode !== "navigate") event.respondWith(servePart(request));
  else if ([HOME, `${HOME}index.html`].includes(address)) event.respondWith(servePage(request));
});

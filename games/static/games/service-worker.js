// @ts-check
/// <reference lib="webworker" />
// Opens the client offline, shows pushes, and opens their games. It holds no token and keeps
// nothing of a player's. The server puts `SHELL`, the list of this version's files, before it.

/** @typedef {{folder: string, files: string[]}} Shell */
/** @typedef {{notice: string, title: string, body: string, game: string, tournament?: string, badge: number, silent: boolean}} Push */

const worker = /** @type {ServiceWorkerGlobalScope & {SHELL: Shell}} */ (
  /** @type {unknown} */ (self)
);
const { folder, files } = worker.SHELL;
const [PAGE, CATALOG] = ["/", "/api/v1/rules"];
const PATIENCE_SECONDS = 4;
const ANSWER_SECONDS = 0.5;
// Chrome calls itself Safari too.
const IS_SAFARI = /^(?!.*Chrome).*Safari/.test(worker.navigator.userAgent);

worker.addEventListener("install", (event) => event.waitUntil(keepShell()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("push", (event) => event.waitUntil(showPush(event.data?.json())));

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method !== "GET" || origin !== worker.location.origin) return;
  if (pathname.startsWith(folder)) event.respondWith(keptOrFresh(event.request));
  else if (pathname === PAGE || pathname === CATALOG) {
    event.respondWith(freshOrKept(event.request, pathname));
  }
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openScreen(event.notification.tag));
});

async function keepShell() {
  const cache = await caches.open(folder);
  await cache.addAll([PAGE, CATALOG, ...files.map((name) => folder + name)]);
  // The server may have been upgraded since this script was fetched.
  const page = await (await cache.match(PAGE))?.text();
  if (!page?.includes(folder)) throw new Error("The page and its files are of different versions.");
  await worker.skipWaiting();
}

async function takeOver() {
  const outdated = (await caches.keys()).filter((name) => name !== folder);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function keptOrFresh(request) {
  return (await caches.match(request, { cacheName: folder, ignoreVary: true })) ?? fetch(request);
}

/**
 * The server's answer if it comes soon, so that an upgrade shows at once.
 * @param {Request} request
 * @param {string} path
 */
async function freshOrKept(request, path) {
  const fresh = fetch(request);
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_SECONDS * 1000, null));
  const answer = await Promise.race([fresh.catch(() => null), late]);
  if (answer && answer.status < 500) return answer;
  const kept = await caches.match(path, { cacheName: folder, ignoreVary: true });
  if (!kept) return fresh;
  // The client sets its clock by this.
  const headers = new Headers(kept.headers);
  headers.delete("Date");
  return new Response(kept.body, { headers });
}

/** The app's windows, the last focused first. A window's `url` is only where it began. */
async function windows() {
  const all = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const ours = all.filter((it) => new URL(it.url).pathname === PAGE);
  return Promise.all(ours.map(async (client) => ({ client, path: await pathIn(client) })));
}

/**
 * Asks which screen is open. A tab that the browser has put to sleep does not answer.
 * @param {WindowClient} client
 * @returns {Promise<string | null>}
 */
function pathIn(client) {
  const { port1, port2 } = new MessageChannel();
  client.postMessage({}, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, ANSWER_SECONDS * 1000, null);
  });
}

/** @param {Push} push */
async function showPush({ notice, title, body, game, tournament, badge, silent }) {
  worker.navigator.setAppBadge?.(badge).catch(() => {});
  const open = await windows();
  const isLooking = open.some((it) => it.client.focused && it.path === `/games/${game}`);
  // Safari ends a subscription whose pushes show nothing.
  if (isLooking && !IS_SAFARI) return;
  const options = {
    body,
    tag: game || (tournament ? `/tournaments/${tournament}` : `notice-${notice}`),
    silent: silent || isLooking,
    renotify: !silent && !isLooking,
    icon: `${folder}icons/app-192.png`,
    badge: `${folder}icons/badge-96.png`,
  };
  await worker.registration.showNotification(title, options);
}

/** @param {string} tag A game's id or a tournament's screen, if the notice is about either. */
async function openScreen(tag) {
  const path = tag.startsWith("notice-") ? "/" : tag.startsWith("/") ? tag : `/games/${tag}`;
  const open = await windows();
  if (!open.length) return worker.clients.openWindow(`/#${path}`);
  const { client } = open.find((it) => it.path === path) ?? open[0];
  client.postMessage({ open: path });
  return client.focus();
}

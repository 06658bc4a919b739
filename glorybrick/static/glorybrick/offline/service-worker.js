// Saves the pages that the site marks for it, and shows a copy when the site does not answer.
"use strict";

const SHELL = "shell", PAGES = "pages-", LIST = "/offline/", SIGN_OUT = "/accounts/logout/";
const PATIENCE = 4000, MOST_PAGES = 60;
let reader, listed = false, silentAt = 0;
// Goes up when the account changes, so that a page which was on its way is not saved afterwards.
let era = 0;

const shelves = async () => (await caches.keys()).filter((name) => name.startsWith(PAGES));
const isDown = (answer) => !answer || [502, 503, 504].includes(answer.status);
const after = (ms) => new Promise((resolve) => { setTimeout(resolve, ms); });

async function forgetAllBut(current) {
  if (reader !== undefined && reader !== current) era += 1;
  reader = current;
  for (const name of await shelves()) if (name !== PAGES + current) await caches.delete(name);
}

async function forgetBelow(url) {
  for (const name of await shelves()) {
    const shelf = await caches.open(name);
    for (const each of await shelf.keys()) if (each.url.startsWith(url)) await shelf.delete(each);
  }
}

async function saveFilesOf(html) {
  const shell = await caches.open(SHELL);
  const files = new Set([...html.matchAll(/(?:src|href)="(\/static\/[^"]+)"/g)].map((found) => found[1]));
  await Promise.allSettled([...files].map(async (file) => await shell.match(file, { ignoreVary: true }) ?? shell.add(file)));
}

async function saveList() {
  const answer = await fetch(LIST);
  if (!answer.ok) throw new Error(`${LIST} answered ${answer.status}`);
  await saveFilesOf(await answer.clone().text());
  await (await caches.open(SHELL)).put(LIST, answer);
  listed = true;
}

async function note(url, answer, asked) {
  const whose = answer.headers.get("X-Reader");
  if (asked !== era) return;
  const forgetting = whose && forgetAllBut(whose), since = era;
  await forgetting;
  if ([403, 404].includes(answer.status)) await forgetBelow(url);
  if (!answer.headers.has("X-Save-Copy") || answer.redirected || new URL(url).search) return;

  const html = await answer.text();
  const headers = { "X-Saved-At": Date.now() };
  for (const name of ["Content-Type", "Content-Security-Policy"]) headers[name] = answer.headers.get(name);
  await saveFilesOf(html);
  if (since !== era) return;
  const shelf = await caches.open(PAGES + whose);
  const marked = html.replace("<html", `<html data-saved-at="${headers["X-Saved-At"]}"`);
  await shelf.put(url, new Response(marked, { headers }));
  for (const oldest of (await shelf.keys()).slice(0, -MOST_PAGES)) await shelf.delete(oldest);
  const also = answer.headers.get("X-Save-Also");
  if (also) await save(new URL(also, url).href);
  if (!listed) await saveList();
}

async function save(url) {
  const asked = era, answer = await fetch(url, { redirect: "manual" });
  if (answer.type === "opaqueredirect") await forgetBelow(url);
  else await note(url, answer, asked);
}

async function copyOf(url) {
  const [cacheName] = await shelves();
  // The recording form's query only says who attacked, and its script reads that itself.
  return cacheName && caches.match(url, { cacheName, ignoreSearch: new URL(url).pathname.endsWith("/record/") });
}

// The site's answer; or the copy, if there is one and the site is down or slow.
async function freshOr(fetching, finding, patience) {
  const answer = await Promise.race([fetching, after(patience)]);
  if (!isDown(answer)) return answer;
  const copy = await finding().catch(() => null);
  if (copy && patience) silentAt = Date.now();
  return copy || fetching;
}

async function page(event) {
  const url = event.request.url.split("#")[0], asked = era;
  const fetching = fetch(event.request).catch(() => null);
  event.waitUntil(fetching.then((answer) => {
    if (isDown(answer)) return null;
    silentAt = 0;
    // Any other answer may be a download, which must not be held in memory.
    return note(url, answer.headers.has("X-Save-Copy") ? answer.clone() : answer, asked);
  }).catch(() => null));
  return await freshOr(fetching, () => copyOf(url), PATIENCE) ?? await list();
}

// A page that draws itself again in place keeps its copy up to date.
async function redrawn(event) {
  const asked = era, answer = await fetch(event.request).catch(() => null);
  if (answer) event.waitUntil(note(event.request.url, answer.clone(), asked).catch(() => null));
  return answer ?? Response.error();
}

async function list() {
  const html = await (await caches.match(LIST, { ignoreVary: true }))?.text();
  if (!html) return Response.error();
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": "default-src 'self'; img-src 'self' data:" };
  return new Response(html.replace("<html", "<html data-unsaved"), { headers });
}

async function file(event) {
  const { request } = event, fetching = fetch(request).catch(() => null);
  event.waitUntil(fetching.then((answer) => {
    const copy = answer?.status === 200 && answer.clone();
    return copy && caches.open(SHELL).then((shell) => shell.put(request.url, copy));
  }).catch(() => null));
  // A page that has just waited in vain should not wait again for each of its files.
  const patience = Date.now() - silentAt < PATIENCE ? 0 : PATIENCE;
  return await freshOr(fetching, () => caches.match(request.url, { ignoreVary: true }), patience) ?? Response.error();
}

self.addEventListener("install", (event) => event.waitUntil(saveList().then(() => self.skipWaiting())));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
// The first page came before there was a worker to see it.
self.addEventListener("message", (event) => event.waitUntil(save(event.source.url.split("#")[0]).catch(() => null)));

self.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request, { origin, pathname } = new URL(url);
  if (origin !== location.origin) return;
  if (method !== "GET") {
    if (pathname === SIGN_OUT) event.waitUntil(forgetAllBut("nobody"));
  } else if (mode === "navigate") event.respondWith(page(event));
  else if (event.request.headers.has("X-Redraw")) event.respondWith(redrawn(event));
  else if (pathname.startsWith("/static/")) event.respondWith(file(event));
});

// The server puts SITE above this. Only the offline pages, their files and the language are cached.

// A new worker waits until the site's tabs are closed. Replacing the old one at once would drop
// requests that were passing through it, and leave a page without its style or its script.
self.addEventListener("install", (event) => {
  const urls = [...Object.values(SITE.offline), ...SITE.files];
  const requests = urls.map((url) => new Request(url, { cache: "no-cache" }));
  event.waitUntil(caches.open(SITE.cache).then((cache) => cache.addAll(requests)));
});

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name !== SITE.cache && name !== "language");
  await Promise.all(old.map((name) => caches.delete(name)));
  // A page is then requested while this worker is still starting.
  await self.registration.navigationPreload?.enable();
  await self.clients.claim();
}

self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

// app.js notes the language that was last read.
async function offlinePage() {
  const language = await (await caches.match("/language"))?.text();
  return SITE.offline[language] ?? Object.values(SITE.offline)[0];
}

async function fromNetwork(event, fallback) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return (await caches.match(await fallback(), { ignoreVary: true })) ?? Response.error();
  }
}

// A form that fails is left to the browser, which offers to send it again.
self.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(fromNetwork(event, offlinePage));
  else if (SITE.files.includes(new URL(url).pathname)) event.respondWith(fromNetwork(event, () => url));
});

// Browsers end the subscription of a site that gets a push and shows nothing.
self.addEventListener("push", (event) => {
  let push = {};
  try {
    push = event.data.json() ?? {};
  } catch {}
  const { title = "Take 6", body, tag, lang, url = "/", badge } = push;
  const look = { icon: SITE.icon, badge: SITE.silhouette, renotify: Boolean(tag) };
  event.waitUntil(Promise.allSettled([
    self.registration.showNotification(title, { body, tag, lang, data: { url }, ...look }),
    navigator.setAppBadge?.(badge),
  ]));
});

async function show(path) {
  let url = new URL(path, location.origin);
  if (url.origin !== location.origin) url = new URL("/", location.origin);
  const windows = await self.clients.matchAll({ type: "window" });
  const open = windows.find((each) => new URL(each.url).pathname === url.pathname);
  return open ? open.focus() : self.clients.openWindow(url.href);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data.url));
});

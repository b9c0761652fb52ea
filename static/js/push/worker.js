// The service worker's part in notifications. games/push/delivery.py says what a message holds.
// A path with a fragment leads to a page that does not update itself, so having it open is not enough.

async function pagesAt(path) {
  const pages = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.filter(({ url }) => new URL(url).pathname === path);
}

async function show({ title, body, path, tag, lang, dir }) {
  const silent = (await pagesAt(path)).some((page) => page.visibilityState === "visible" && page.focused);
  // Safari ends a subscription whose messages show nothing, so even a needless one is shown first.
  await self.registration.showNotification(title, { body, tag, lang, dir, silent, renotify: !silent, icon: "/favicon.ico", data: path });
  if (silent) for (const shown of await self.registration.getNotifications({ tag })) shown.close();
}

/** No other page is taken over: it may be a game in play. */
async function openPage(path) {
  const [address, fragment] = path.split("#");
  const [page] = await pagesAt(address);
  if (!page) return self.clients.openWindow(path);
  await page.focus();
  if (fragment) await page.navigate(address);
}

self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data));
});

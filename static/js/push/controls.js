// A page's offers and switches for notifications. docs/inside/notifications.md describes their attributes.

import { gettext } from "../i18n.js";
import { post } from "../pad/server.js";
import { stored } from "../storage.js";
import { toast } from "../toast.js";
import { clearSeen, renew, state, subscribe, unsubscribe } from "./subscription.js";

const SLOW_MS = 1000;
const declined = stored("rummy:notifications-declined", false);
const underWay = new Set();

function render() {
  const now = state();
  for (const part of document.querySelectorAll("[data-if-notifications]")) {
    const isUnwanted = part.hasAttribute("data-offer") && declined.read();
    part.hidden = isUnwanted || !part.dataset.ifNotifications.split(" ").includes(now);
  }
}

function wordsFor({ status, text }, done) {
  if (status === 204) return done;
  if (status === 400) return text;
  if (status === 429) return gettext("That was too often. Wait a little, then try again.");
  return gettext("That did not reach the server. Check your connection, and try again.");
}

const actions = {
  async on() {
    // Safari asks only while the tap is being handled, so nothing is awaited before this.
    const permission = await Notification.requestPermission();
    if (permission === "denied") return gettext("Notifications are blocked. You can allow them in your browser’s settings for this site.");
    if (permission !== "granted") return gettext("Notifications stay off until you allow them when the browser asks.");
    const slow = setTimeout(toast, SLOW_MS, gettext("Turning notifications on…"));
    return subscribe().finally(() => clearTimeout(slow)).then(
      (answer) => wordsFor(answer, gettext("Notifications are on for this device.")),
      () => gettext("This browser could not reach its notification service. Try again later, or in another browser."),
    );
  },
  async off() {
    declined.write(true);
    await unsubscribe();
    return gettext("Notifications are off for this device.");
  },
  async test() {
    return wordsFor(await post("/notifications/test/", {}), gettext("A test is on its way."));
  },
  async decline() {
    declined.write(true);
    return gettext("You can turn notifications on later, on your account page.");
  },
};

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-notifications]");
  const action = button?.dataset.notifications;
  if (!action || underWay.has(action)) return;
  const around = button.closest("details, dialog") ?? document.getElementById("main");
  underWay.add(action);
  toast(await actions[action]().finally(() => underWay.delete(action)));
  render();
  // The button may have gone, and the keyboard's place with it.
  if (button.closest("[hidden]") && [button, document.body].includes(document.activeElement)) {
    (around.querySelector("[data-notifications]:not([hidden], [hidden] *)") ?? around.querySelector(":scope > summary") ?? around).focus({ preventScroll: true });
  }
});

for (const event of ["live:updated", "htmx:afterSwap", "visibilitychange"]) document.addEventListener(event, render);
document.addEventListener("visibilitychange", clearSeen);
render();
clearSeen();
const section = document.getElementById("notifications");
if (section && location.hash === "#notifications") section.open = true;
// The account page says that notifications are on, and others hold back their offer, so they make sure.
renew({ now: Boolean(section ?? document.querySelector("[data-offer]")) }).then(render, console.warn);

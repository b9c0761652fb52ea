// This browser's subscription to notifications, and the server's copy of it.

import { ask, post } from "../pad/server.js";
import { stored } from "../storage.js";

// A browser that cannot reach its maker's service may never say so.
const PATIENCE_MS = 30_000;
// What the server was last told. Null unless notifications were turned on here.
const told = stored("rummy:notifications", null);
let renewal = null;

const current = async () => (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
const today = () => `${new Date().toDateString()} ${document.documentElement.lang}`;
const isIPhone = () => /iPhone|iPad|Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
const bytesOf = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

/** "on" or "off", or what stands in the way: "insecure", "install", "unsupported" or "denied". */
export function state() {
  if (!isSecureContext) return "insecure";
  if (!(window.PushManager && window.Notification && navigator.serviceWorker)) {
    return isIPhone() && !navigator.standalone ? "install" : "unsupported";
  }
  if (Notification.permission === "denied") return "denied";
  return Notification.permission === "granted" && told.read() ? "on" : "off";
}

async function subscribeWith(key) {
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const earlier = await pushManager.getSubscription();
  if (earlier && String(new Uint8Array(earlier.options.applicationServerKey)) === String(key)) return earlier;
  await earlier?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

/** Gives the server's answer. Throws if the browser could not subscribe. */
export async function subscribe() {
  const keyed = await ask("/notifications/key/");
  if (!keyed.key) return keyed;
  const late = new Promise((resolve, reject) => setTimeout(reject, PATIENCE_MS));
  const { endpoint, keys } = (await Promise.race([subscribeWith(bytesOf(keyed.key)), late])).toJSON();
  const answer = await post("/notifications/on/", { endpoint, ...keys });
  if (answer.status === 204) told.write(today());
  return answer;
}

/** Either half is enough to stop them, so this works with no connection too. */
export async function unsubscribe() {
  await renewal;
  told.write(null);
  await Promise.allSettled([current().then((subscription) => subscription?.unsubscribe()), post("/notifications/off/", {})]);
}

async function subscribeAgain() {
  const answer = await subscribe().catch(() => null);
  // With nobody signed in, there is no use in asking again on every page.
  if (answer?.status === 403) told.write(today());
  // The browser has ended the subscription, and wants a tap for a new one.
  if (!answer && !(await current())) told.write(null);
}

/** The endpoint, the server's key and the language can all change, so they are sent daily. */
export async function renew({ now = false } = {}) {
  if (state() === "on" && (now || told.read() !== today())) await (renewal ??= subscribeAgain());
}

/** Takes away the notifications that lead to this page, once it is on the screen. */
export async function clearSeen() {
  if (state() !== "on" || document.hidden) return;
  const shown = await (await navigator.serviceWorker.getRegistration())?.getNotifications();
  for (const one of shown ?? []) if (one.data === location.pathname) one.close();
}

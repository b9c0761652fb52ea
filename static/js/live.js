// A page that follows the server: applies the frames that arrive, and sends what is asked for.
// docs/pages.md describes the messages.

import { gettext } from "./i18n.js";
import { swapIn } from "./morph.js";
import { keepConnected } from "./socket.js";
import { toast } from "./toast.js";

// A socket that is back within this time was not worth mentioning.
const BANNER_DELAY_MS = 1000;
const RELOAD_GAP_MS = 10_000;
// Signing in on another tab closes this socket just before the new session's cookie arrives.
const RELOAD_DELAY_MS = 500;

const live = document.getElementById("live");
const banner = document.getElementById("live-offline");
const slowBanner = document.getElementById("live-slow");
const stamp = document.getElementById("live-version");
const shownVersion = () => Number(stamp.dataset.version);

let bannerTimer = null;

function announce(name, detail) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

/** Reloads, unless it just did: two releases behind one address must not cause a loop. */
function reload(reason) {
  const last = history.state?.reloaded;
  if (last?.reason === reason && Date.now() - last.at < RELOAD_GAP_MS) return false;
  history.replaceState({ reloaded: { reason, at: Date.now() } }, "");
  setTimeout(() => location.reload(), RELOAD_DELAY_MS);
  return true;
}

function showConnection(online) {
  clearTimeout(bannerTimer);
  live.toggleAttribute("data-online", online);
  slowBanner.hidden = true;
  if (online) banner.hidden = true;
  else bannerTimer = setTimeout(() => (banner.hidden = false), BANNER_DELAY_MS);
}

/** Acts on a frame's instructions, and returns the elements that are to be swapped in. */
function receive(frame) {
  const { version = shownVersion(), release = stamp.dataset.release } = frame.getElementById(stamp.id)?.dataset ?? {};
  if (release !== stamp.dataset.release && reload(release)) return [];

  slowBanner.hidden = !frame.getElementById("live-busy");
  const notice = frame.getElementById("live-notice");
  if (notice) {
    const text = notice.textContent.trim();
    const event = new CustomEvent("live:notice", { cancelable: true, detail: { ...notice.dataset, text } });
    if (document.dispatchEvent(event)) toast(text);
  }
  const redirect = frame.getElementById("live-redirect");
  if (redirect) location.assign(redirect.dataset.url);

  if (Number(version) < shownVersion()) return [];
  stamp.dataset.version = version;
  return [...frame.children].filter(({ id }) => id !== stamp.id);
}

function showFrame(html) {
  if (swapIn(html, receive)) announce("live:updated", { version: shownVersion() });
}

showConnection(false);
export const { send, isOnline } = keepConnected(live.dataset.path, {
  ping: () => ({ action: "ping", version: shownVersion() }),
  onMessage: showFrame,
  onRemoved: () => reload("access"),
  onChange(online) {
    showConnection(online);
    announce(online ? "live:online" : "live:offline");
  },
});

// Nothing is queued: a tap made offline would land on a position its author has not seen.
function sendFrom(control, fields) {
  const values = JSON.parse(control.dataset.values ?? "{}");
  const sent = send({ action: control.dataset.send, ...values, ...fields });
  if (!sent) toast(gettext("Not sent: there is no connection. Try again in a moment."));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest?.("button[data-send]");
  if (!button) return;
  event.preventDefault();
  sendFrom(button, button.name ? { [button.name]: button.value } : {});
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-send]")) return;
  event.preventDefault();
  const fields = Object.fromEntries(new FormData(form));
  delete fields.csrfmiddlewaretoken;
  if (submitter?.name) fields[submitter.name] = submitter.value;
  sendFrom(form, fields);
});

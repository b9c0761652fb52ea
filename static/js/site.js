// Behaviours that any page asks for with a data- attribute. Listeners sit on the document,
// so they also serve markup that arrives later.

import "./confirm.js";
import "./going-back.js";
import { gettext } from "./i18n.js";
import { setCookie } from "./storage.js";
import { toast } from "./toast.js";

const DOUBLE_TAP_MS = 1500;
const SMALLEST_KEYBOARD_PX = 150;

async function copy(field) {
  field.focus();
  field.select();
  // Plain HTTP has no clipboard API, and a browser may refuse it anywhere.
  const copied =
    document.execCommand("copy") ||
    (await navigator.clipboard?.writeText(field.value).then(() => true, () => false));
  toast(copied ? gettext("Copied.") : gettext("The text is selected. Copy it from here."));
}

function toggleFullscreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
}

const CLICKS = {
  "data-open": (button) => document.getElementById(button.dataset.open).showModal(),
  "data-close": (button) => button.closest("dialog").close(),
  "data-copy": (button) => copy(document.getElementById(button.dataset.copy)),
  "data-print": () => window.print(),
  "data-back": () => history.back(),
  "data-fullscreen": toggleFullscreen,
};

document.addEventListener("click", (event) => {
  for (const [attribute, act] of Object.entries(CLICKS)) {
    const control = event.target.closest?.(`[${attribute}]`);
    if (control) act(control);
  }
});

document.addEventListener("change", (event) => {
  event.target.closest("form[data-autosubmit]")?.requestSubmit();
});

// A browser cannot point at a wrong value while it is folded away.
document.addEventListener("invalid", ({ target }) => {
  for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(target);
}, true);

// The backdrop reports its dialog as the target, so only the position tells the two apart.
function isBesideSheet({ target, clientX, clientY }) {
  if (!target.matches?.("dialog.sheet:not([data-stay])")) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return clientX < left || clientX > right || clientY < top || clientY > bottom;
}

// A whole tap beside a sheet closes it; a selection dragged out of it does not.
let pressedBeside = false;
document.addEventListener("pointerdown", (event) => (pressedBeside = isBesideSheet(event)));
document.addEventListener("click", (event) => {
  if (pressedBeside && isBesideSheet(event)) event.target.close();
});

// A double tap must not open two tables. On the window, this runs after scripts had their turn.
const submitting = new WeakSet();
window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (submitting.has(form)) return event.preventDefault();
  submitting.add(form);
  setTimeout(() => submitting.delete(form), DOUBLE_TAP_MS);
});

document.addEventListener("htmx:sendError", () => {
  toast(gettext("The server did not answer. Check your connection and try again."));
});
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  toast(explained ? xhr.responseText : gettext("That did not work. Reload the page and try again."));
});

// An on-screen keyboard leaves little room, so the navigation gives up its own. Pinching is not typing.
window.visualViewport?.addEventListener("resize", ({ target: { height, scale } }) => {
  const root = document.documentElement;
  root.classList.toggle("typing", height * scale < root.clientHeight - SMALLEST_KEYBOARD_PX);
});

// The puzzle of the day changes at the player's own midnight.
setCookie("utc_offset", -new Date().getTimezoneOffset());

if (!document.fullscreenEnabled) {
  for (const button of document.querySelectorAll("[data-fullscreen]")) button.hidden = true;
}
document.querySelector('main [aria-invalid="true"]')?.focus();

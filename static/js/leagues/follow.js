// Keeps #league current. The socket says only that the league changed; the page then fetches
// itself, so it keeps its own season and order. Links and forms marked data-in-place do the same.

import { gettext } from "../i18n.js";
import "../live.js";
import { swapIn } from "../morph.js";
import { toast } from "../toast.js";
import { hideCutFigures } from "./whole-figures.js";

const CHECK_MS = 500;
const PAUSE_AFTER_FAILURE_MS = 3000;

const region = () => document.getElementById("league");
const versionOf = (element) => Number(element.dataset.version);

let latestRequest = 0;
let pending = 0;
let pausedUntil = 0;

/** Shows what the server answers, unless something newer has been asked for meanwhile. */
async function load(url, options) {
  const request = ++latestRequest;
  pending += 1;
  try {
    const response = await fetch(url, options);
    if (response.status >= 500) throw new Error(response.statusText);
    swapIn(await response.text(), (page) => {
      for (const notice of page.querySelectorAll(".messages .notice")) toast(notice.textContent);
      if (request !== latestRequest) return [];
      const fresh = page.getElementById("league");
      if (!fresh || new URL(response.url).pathname !== location.pathname) {
        location.assign(response.redirected || !options ? response.url : location.href);
        return [];
      }
      history.replaceState(history.state, "", response.url);
      return [fresh];
    });
    hideCutFigures();
  } finally {
    pending -= 1;
  }
}

function catchUp() {
  const announced = versionOf(document.getElementById("live-version"));
  if (pending || document.hidden || Date.now() < pausedUntil) return;
  if (announced <= versionOf(region())) return;
  load(location.href).catch(() => (pausedUntil = Date.now() + PAUSE_AFTER_FAILURE_MS));
}

// Looking at intervals also gathers a burst of changes into one fetch.
setInterval(catchUp, CHECK_MS);

document.addEventListener("click", (event) => {
  const link = event.target.closest?.("a[data-in-place]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  load(link.href).catch(() => location.assign(link.href));
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !form.matches("[data-in-place]")) return;
  event.preventDefault();
  const fields = new URLSearchParams(new FormData(form));
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  if (form.method === "get") {
    load(`?${fields}`).catch(() => form.submit());
    return;
  }
  form.reset();
  // A button named "action" hides the form's property of that name.
  load(form.getAttribute("action"), { method: "POST", body: fields }).catch(() =>
    toast(gettext("The server did not answer. Check your connection and try again.")),
  );
});

// The score sheet. The server's page, and the empty one that opens without it, both end up here.

import { gettext, interpolate } from "../i18n.js";
import { toast } from "../toast.js";
import { setUpActions } from "./actions.js";
import "./device.js";
import { byId } from "./dom.js";
import { openCorrection, setUpEntry } from "./entry.js";
import { showLocalTimes } from "./local-times.js";
import { setUpPlayers } from "./players.js";
import { MOST_PLAYERS } from "./rule-book.js";
import { ask } from "./server.js";
import { drawSheet } from "./sheet-view.js";
import * as shelf from "./shelf.js";
import { onChange, readPage, slug, state } from "./state.js";
import { drawUnsent, setUpUnsent } from "./unsent.js";

// A change that is answered within this time was not worth showing as unsent.
const GRACE_MS = 700;
const RETRY_MS = 4000;

let overdue = null;
let isOpen = false;

function draw() {
  const [oldest] = state.unsent;
  const age = Date.now() - (oldest?.at ?? 0);
  const isFresh = age >= 0 && age < GRACE_MS;
  clearTimeout(overdue);
  if (isFresh) overdue = setTimeout(draw, GRACE_MS - age);
  const isBehind = Boolean(oldest) && !isFresh;
  drawSheet(state, isBehind);
  drawUnsent(isBehind);
}

function open() {
  byId("pad").hidden = !state;
  byId("pad-missing")?.toggleAttribute("hidden", Boolean(state));
  if (isOpen || !state) return;
  isOpen = true;
  onChange(draw);
  draw();
  if (byId("entry") && state.seats.length <= MOST_PLAYERS) setUpEntry();
  setUpActions();
  setUpPlayers();
  setUpUnsent(openCorrection);
}

/** Once the server has the match, the empty page takes the server's parts and follows it live. */
async function joinServer() {
  const isOnlyHere = state && !shelf.sheet(slug).read();
  const { status, text } = isOnlyHere ? {} : await ask(location.pathname);
  const served = status === 200 && new DOMParser().parseFromString(text, "text/html");
  if (served && served.getElementById("pad-state")?.dataset.state) {
    for (const part of served.querySelectorAll("[data-served]")) byId(part.id).replaceWith(part);
    byId("live").dataset.path = served.getElementById("live").dataset.path;
    readPage();
    showLocalTimes();
    open();
    await import("../live.js");
  } else if (status !== 404) {
    setTimeout(joinServer, RETRY_MS);
  }
}

document.addEventListener("pad:saved", ({ detail }) => {
  if (detail.slug !== slug || !detail.number || state.unsent.length) return;
  const message = detail.action === "delete" ? gettext("Round %(number)s deleted.") : gettext("Round %(number)s saved.");
  toast(interpolate(message, detail));
});

open();
if (!byId("live").dataset.path) window.addEventListener("load", joinServer);

document.addEventListener("click", ({ target }) => {
  if (target.closest?.('[data-open="on-tv"]')) import("../short-code.js").catch(console.warn);
});

// The sheet of this page's match, kept up to date. Whoever draws from it listens with `onChange`.

import * as outbox from "./outbox.js";
import { flush } from "./sending.js";
import { addressOf } from "./server.js";
import * as shelf from "./shelf.js";

export const slug = location.pathname.split("/")[2];
/** As `workOut` gives it. Null if neither the page nor the device has the match. */
export let state = null;
// The device may let go of a sheet that is still open here.
let stored = null;

export function onChange(listener) {
  document.addEventListener("pad:changed", listener);
}

function refresh() {
  const heir = shelf.moved(slug).read();
  if (heir) return location.replace(addressOf(heir));
  stored = shelf.sheet(slug).read() ?? stored;
  state = outbox.sheetOf(slug, stored) ?? state;
  if (state) document.dispatchEvent(new Event("pad:changed"));
}

/** Takes in the match as the page or its latest frame gave it. */
export function readPage() {
  const given = document.getElementById("pad-state").dataset.state;
  if (given) outbox.takeIn(JSON.parse(given));
}

/** The change is on the sheet at once, and is sent when it can be. */
export function make(change) {
  if (stored && !shelf.sheet(slug).read()) shelf.sheet(slug).write(stored);
  outbox.queue(slug, change);
  flush();
}

document.addEventListener("pad:stored", ({ detail }) => (detail ?? slug) === slug && refresh());
document.addEventListener("live:updated", readPage);
readPage();
if (!state) refresh();

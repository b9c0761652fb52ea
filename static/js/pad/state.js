// The match as the server last showed it. Whoever draws from it listens with `onChange`.

import { morph } from "../morph.js";

export const { slug, url } = document.getElementById("pad").dataset;
export let state = read();

function read() {
  return JSON.parse(document.getElementById("pad-state").dataset.state);
}

export function changed() {
  document.dispatchEvent(new Event("pad:changed"));
}

export function onChange(listener) {
  document.addEventListener("pad:changed", listener);
}

/** Round ids only grow, so the highest says how much of the sheet this device has seen. */
export const newestRound = () => Math.max(0, ...state.rounds.map(({ id }) => id));

/** Shows the sheet that came with an answer, without waiting for the socket to bring it. */
export function showFrame({ version, html }) {
  const stamp = document.getElementById("live-version");
  if (!html || version <= Number(stamp.dataset.version)) return;
  stamp.dataset.version = version;
  const frame = Object.assign(document.createElement("template"), { innerHTML: html });
  for (const region of [...frame.content.children]) {
    morph(document.getElementById(region.id), region);
    htmx.process(document.getElementById(region.id));
  }
  state = read();
}

document.addEventListener("live:updated", () => {
  state = read();
  changed();
});

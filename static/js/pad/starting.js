// Beginning a match on the device, under an address of its own choosing.

import { gettext } from "../i18n.js";
import { toast } from "../toast.js";
import * as outbox from "./outbox.js";
import { flush } from "./sending.js";
import { addressOf } from "./server.js";
import * as shelf from "./shelf.js";

// The sheet opens with its links to share if the server takes the match within this time.
const PATIENCE_MS = 1500;

let isBeginning = false;
window.addEventListener("pageshow", () => (isBeginning = false));

export const leagueOf = ({ league }) => shelf.leagues.read().find(({ key }) => key === league);

/** The slug of the match that follows this one, on the server or on this device. */
export function rematchOf({ slug, rematch }) {
  return shelf.unsentSlugs().find((other) => outbox.items(other)[0]?.earlier === slug) ?? rematch;
}

/**
 * Opens a new match. `players` are `{name, player}` in seating order. `result` has a
 * `[total, place]` for each, and `earlier` is the slug of the match that this one follows.
 */
export async function begin({ players, rules, day, firstDealer = 0, league = null, canEnd = true, earlier, result }, onLeaving) {
  if (isBeginning) return;
  isBeginning = true;
  const slug = outbox.randomHex(6);
  const seats = players.map(({ name, player }, index) => ({ id: -1 - index, name, player, given: [null, null] }));
  const blank = { rounds: [], commands: {}, done: [], undone: [], stopped: false, finishedEarly: false, canScore: true };
  const sheet = { ...blank, slug, record: outbox.randomHex(16), day, seats, rules, firstDealer, league, canEnd };
  outbox.queue(slug, { action: "start", sheet, earlier });
  if (result) outbox.queue(slug, { action: "result", seats: Object.fromEntries(seats.map(({ id }, index) => [id, result[index]])) });

  const opensAlone = Boolean(navigator.serviceWorker?.controller) && shelf.outbox(slug).isKept();
  await Promise.race([flush(), new Promise((resolve) => opensAlone && setTimeout(resolve, PATIENCE_MS))]);
  const [first] = outbox.items(slug);
  if (first?.action === "start" && (!opensAlone || first.refused)) {
    outbox.rewrite(slug, () => []);
    toast(first.refused?.message ?? gettext("The server did not answer. Check your connection and try again."));
    isBeginning = false;
    return;
  }
  onLeaving?.();
  location.assign(addressOf(shelf.moved(slug).read() ?? slug));
}

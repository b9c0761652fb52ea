// Sends every match's outbox, one change at a time and in order, whenever the server can be reached.

import { gettext } from "../i18n.js";
import * as outbox from "./outbox.js";
import { newestOf } from "./rivals.js";
import { addressOf, ask, post } from "./server.js";
import * as shelf from "./shelf.js";

const RETRY_MS = 4000;
const TRY_LATER = [408, 429];

let running = null;
let wantsMore = false;
let hasAskedToKeep = false;
// Matches that a refusal holds up, and that have been tried since the page came into view.
const tried = new Set();
// Matches that the server, though it is up, failed on when they were last sent.
const failing = new Set();

const prefixed = (prefix, values, pick = (value) => value) =>
  Object.fromEntries(Object.entries(values ?? {}).map(([key, value]) => [prefix + key, pick(value)]));

function startFields({ sheet, earlier }) {
  const numbered = Object.fromEntries(sheet.seats.map((seat, index) => [index + 1, seat]));
  return {
    ...prefixed("player_", numbered, ({ name }) => name),
    ...prefixed("id_of_player_", numbered, ({ player }) => player),
    record: sheet.record,
    rules: JSON.stringify(sheet.rules),
    played_on: sheet.day,
    first_dealer: sheet.firstDealer,
    league: sheet.league,
    earlier: earlier && (shelf.moved(earlier).read() ?? earlier),
  };
}

/** No rival was found on `stored`. `seen` and `stamp` let the server check that this still holds. */
function changeFields({ id, at, action, round, change, hands, end, by, order, seats }, stored) {
  const fields = { id, at, action, round, change, end, by, order, ...prefixed("hand_", hands) };
  if (action === "players") return { ...fields, ...prefixed("seat_", seats, ({ name, player }) => (stored.league ? player : name)) };
  if (action === "result") return { ...fields, ...prefixed("total_", seats, ([total]) => total), ...prefixed("place_", seats, ([, place]) => place) };
  return { ...fields, seen: newestOf(stored.rounds), stamp: stored.rounds.find((each) => each.id === round)?.stamp };
}

/** A question holds back all behind it, as its answer decides where they go. */
function nextOf(slug, { unsent }) {
  const item = unsent.find(({ refused, waits }) => !waits && (!refused || refused.holds));
  return item?.rival || (item?.refused && tried.has(slug)) ? null : item;
}

/** One that `holds` is about the match or the right to score it, so nothing behind it is tried. */
function refusalIn({ status, refused }, item) {
  if (refused) return { ...refused, holds: status === 403 || item.action === "start" };
  if (status < 400 || status >= 500 || TRY_LATER.includes(status)) return null;
  const message = status === 404 ? gettext("This match has been deleted.") : gettext("That did not work. Reload the page and try again.");
  return { message, holds: true };
}

/** Another device had begun the same rematch, so what was entered here goes on in that one. */
function moveTo(slug, { slug: heir }) {
  outbox.rewrite(heir, (all) => [...all, ...outbox.items(slug).slice(1)]);
  shelf.drafts(heir).write(shelf.drafts(slug).read());
  shelf.moved(slug).write(heir);
  outbox.rewrite(slug, () => []);
}

/** Gives "answered", "failed" if the server broke on this one, or "unanswered". */
async function send(slug, item, stored) {
  const answer = await (item.action === "start"
    ? post(addressOf(slug, "start/"), startFields(item))
    : post(addressOf(slug, "changes/"), changeFields(item, stored)));
  const { state, saved, conflict } = answer;
  const refused = conflict ? null : refusalIn(answer, item);
  // Someone may have signed out meanwhile.
  if (!outbox.items(slug).length && !shelf.sheet(slug).read()) return "answered";
  if (state && state.slug !== slug) moveTo(slug, state);
  if (state) outbox.takeIn(state, saved && item.id);
  if (saved) document.dispatchEvent(new CustomEvent("pad:saved", { detail: { slug, action: item.action, ...saved } }));
  // On a newer sheet the rival is found here, if there still is one.
  else if (conflict && state.version === stored.version) outbox.revise(slug, item.id, { conflict });
  else if (refused) outbox.revise(slug, item.id, { refused: { ...refused, language: document.documentElement.lang } });
  if (refused?.holds) tried.add(slug);
  if (saved || conflict || refused) return "answered";
  return answer.status === 500 ? "failed" : "unanswered";
}

/** Release 1.0.0 kept no sheet beside its rounds. */
async function fetchSheet(slug) {
  const { state, status } = tried.has(slug) ? {} : await ask(addressOf(slug, "state/"));
  if (state) outbox.takeIn(state);
  else if (status === 403 || status === 404) tried.add(slug);
}

/** Once for a page, as Firefox puts the question to its user. */
function askToKeep() {
  if (!hasAskedToKeep) navigator.storage?.persist?.().catch(() => {});
  hasAskedToKeep = true;
}

async function sendMatch(slug) {
  if (!outbox.sheetOf(slug)) await fetchSheet(slug);
  for (;;) {
    const stored = shelf.sheet(slug).read();
    const item = nextOf(slug, outbox.sheetOf(slug, stored) ?? { unsent: [] });
    if (!item) return "answered";
    const outcome = await send(slug, item, stored);
    if (outcome !== "answered") return outcome;
  }
}

async function sendAll() {
  const began = (slug) => outbox.items(slug)[0]?.at ?? 0;
  for (const slug of shelf.unsentSlugs().sort((one, other) => began(one) - began(other))) {
    const outcome = await sendMatch(slug);
    // Matches arrive in order, unless one fails twice running: the others then go past it.
    const holdsUp = outcome === "unanswered" || (outcome === "failed" && !failing.has(slug));
    if (outcome === "failed") failing.add(slug);
    else failing.delete(slug);
    if (holdsUp) break;
  }
  if (shelf.unsentSlugs().length) askToKeep();
}

async function run() {
  do {
    wantsMore = false;
    // One tab at a time: two that each became a new guest would own the match by halves.
    if (shelf.unsentSlugs().length) await (navigator.locks?.request("pad:sending", sendAll) ?? sendAll());
  } while (wantsMore);
}

/** Resolves when all has been sent that can be. */
export function flush() {
  wantsMore = true;
  running ??= run().finally(() => (running = null));
  return running;
}

/** Signing in, or a new link, may have lifted a refusal. */
function flushAfresh() {
  tried.clear();
  flush();
}

setInterval(() => running ?? flush(), RETRY_MS);
window.addEventListener("online", flush);
document.addEventListener("live:online", flush);
document.addEventListener("visibilitychange", () => document.hidden || flushAfresh());

// Rounds wait here, on the device, until the server has answered for them. Each has an id that the
// server remembers, so sending one again is always safe.
//
// An item is `{id, action, number, hands, end, by, seen, round, stamp}`, and gains `refused` or
// `conflict` when it needs a person. `hands` and `by` name seats by id.

import { gettext, interpolate } from "../i18n.js";
import { showFrame } from "../live.js";
import { stored } from "../storage.js";
import { toast } from "../toast.js";
import * as drafts from "./drafts.js";
import { changed, newestRound, slug, state, url } from "./state.js";

const RETRY_MS = 4000;
const ANSWER_MS = 10_000;
const TRY_LATER = [408, 429];

const storage = stored(`pad:${slug}:outbox`, []);
let sending = false;

export const items = () => storage.read();
export const needsPerson = (item) => Boolean(item.refused || item.conflict);
/** The items that the sheet does not show yet. The socket may be quicker than the answer. */
export const unsent = () => items().filter((item) => needsPerson(item) || !state.received.includes(item.id));
export const waitingRounds = () => unsent().filter((item) => item.action === "add" && !needsPerson(item));

function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function rewrite(change) {
  const next = change(items());
  storage.write(next.length ? next : null);
}

function replace(id, item) {
  rewrite((all) => all.flatMap((each) => (each.id === id ? (item ?? []) : each)));
}

/** Queues an item. One that has an id already takes its own place again. */
export function put(item, replacing = item.id) {
  const fresh = { ...item, id: item.id ?? newId(), refused: undefined, conflict: undefined };
  if (items().some(({ id }) => id === replacing)) replace(replacing, fresh);
  else rewrite((all) => [...all, fresh]);
  changed();
  flush();
}

export function drop({ id }) {
  replace(id, null);
  changed();
  flush();
}

/** The rounds typed after this item follow the round with this id, and are no rivals to it. */
function settleAs(item, roundId) {
  if (item.action !== "add") return;
  drafts.acknowledge(roundId);
  rewrite((all) => {
    const position = all.findIndex(({ id }) => id === item.id);
    return all.map((each, index) => {
      if (each.action !== "add" || index === position) return each;
      // A refused round that was overtaken keeps its place in the order of play.
      if (index < position) return { ...each, action: "insert", round: roundId };
      return { ...each, seen: Math.max(each.seen, roundId) };
    });
  });
}

export function keepTheirs(item) {
  settleAs(item, item.conflict.id);
  drop(item);
}

export function useMine(item) {
  const { id: round, stamp, number } = item.conflict;
  const action = item.action === "delete" ? "delete" : "edit";
  settleAs(item, round);
  put({ ...item, id: newId(), action, round, stamp, number }, item.id);
}

export function keepBoth(item) {
  put({ ...item, id: newId(), seen: newestRound() }, item.id);
}

/** The server's answer, or null if there was none and the item is to be sent again. */
async function post({ id, action, round, stamp, seen, end, by, hands }) {
  const body = new URLSearchParams();
  for (const [name, value] of Object.entries({ id, action, round, stamp, seen, end, by })) {
    body.set(name, value ?? "");
  }
  for (const [seat, text] of Object.entries(hands)) body.set(`hand_${seat}`, text);
  const headers = JSON.parse(document.body.getAttribute("hx-headers"));
  try {
    const response = await fetch(url, { method: "POST", body, headers, signal: AbortSignal.timeout?.(ANSWER_MS) });
    if (response.headers.get("Content-Type")?.startsWith("application/json")) return await response.json();
    if (response.ok || response.status >= 500 || TRY_LATER.includes(response.status)) return null;
    if (response.status === 404) return { refused: { message: gettext("This match has been deleted.") } };
    return { refused: { message: gettext("That did not work. Reload the page and try again.") } };
  } catch {
    return null;
  }
}

function receive(sent, answer) {
  const { saved, refused, conflict } = answer;
  // It may have been changed or dropped while on its way, here or in another tab.
  const isSame = items().some((item) => JSON.stringify(item) === JSON.stringify(sent));
  if (isSame && saved) {
    settleAs(sent, saved.id);
    replace(sent.id, null);
    const message = sent.action === "delete" ? gettext("Round %(number)s deleted.") : gettext("Round %(number)s saved.");
    toast(interpolate(message, saved));
  } else if (isSame) {
    replace(sent.id, { ...sent, refused, conflict });
  }
  if (answer.html) showFrame(answer.html, answer.version);
  changed();
}

/** Sends the items in order. A conflict holds back the rest, as its answer decides where they go. */
export async function flush() {
  if (sending) return;
  sending = true;
  try {
    for (;;) {
      const item = items().find(({ refused }) => !refused);
      const answer = item && !item.conflict && (await post(item));
      if (!answer) break;
      receive(item, answer);
    }
  } finally {
    sending = false;
  }
}

setInterval(flush, RETRY_MS);
window.addEventListener("online", flush);
document.addEventListener("live:online", flush);
window.addEventListener("storage", ({ key }) => key === storage.key && changed());

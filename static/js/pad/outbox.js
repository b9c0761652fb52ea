// Every change waits here, on the device, until the server has taken it. Each has an id that the
// server remembers, so sending one again is always safe.
//
// An item is `{id, at, action}` and what its action needs. It gains `refused` when the server turns
// it down. Release 1.0.0's items have no `at`, and were corrected under the same id.

import * as shelf from "./shelf.js";
import { workOut } from "./working-out.js";

// After a restored backup, a later answer has a lower version.
const OUTDATED_SECONDS = 30;

export function randomHex(bytes) {
  return [...crypto.getRandomValues(new Uint8Array(bytes))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function newId() {
  if (!shelf.marks.read().length) shelf.marks.write([randomHex(6)]);
  return shelf.marks.read()[0] + randomHex(10);
}

export const announce = (slug) => document.dispatchEvent(new CustomEvent("pad:stored", { detail: slug }));
export const items = (slug) => shelf.outbox(slug).read();

/** The sheet of a match, or null if this device has none. */
export function sheetOf(slug, stored = shelf.sheet(slug).read()) {
  const queued = items(slug);
  return stored || queued[0]?.sheet ? workOut(stored, queued) : null;
}

export function rewrite(slug, change) {
  const next = change(items(slug));
  shelf.outbox(slug).write(next.length ? next : null);
  announce(slug);
}

export function queue(slug, item) {
  rewrite(slug, (all) => [...all, { ...item, id: newId(), at: Date.now() }]);
}

export function revise(slug, id, changes) {
  rewrite(slug, (all) => all.map((item) => (item.id === id ? { ...item, ...changes } : item)));
}

/** Leaves out an item, and all that builds on it. */
export function without(all, id) {
  const gone = new Set([id]);
  for (const item of all) if (gone.has(item.round) || gone.has(item.change)) gone.add(item.id);
  return all.filter((item) => !gone.has(item.id));
}

/** Leaves out an item that has arrived. A refused round that it overtook keeps its place in the play. */
function withoutArrived(all, arrived, { commands }) {
  if (!(arrived.id in commands)) return without(all, arrived.id);
  const position = all.indexOf(arrived);
  const ahead = all.slice(0, position).map((item) =>
    item.action === "add" && arrived.action === "add" && item.refused ? { ...item, action: "insert", round: arrived.id } : item,
  );
  return [...ahead, ...all.slice(position + 1)];
}

/** Keeps the server's sheet, however it came, and lets go of what it holds or has just `saved`. */
export function takeIn(state, saved) {
  const { slug } = state;
  const old = shelf.sheet(slug).read();
  const isNewest = !old || state.version >= old.version || state.readAt > old.readAt + OUTDATED_SECONDS;
  if (isNewest) shelf.sheet(slug).write(state);
  const hasArrived = ({ id, at, action }) => id === saved || action === "start" || (at && id in state.commands);
  if (!items(slug).some(hasArrived)) return announce(slug);
  rewrite(slug, (all) => {
    while (all.some(hasArrived)) all = withoutArrived(all, all.find(hasArrived), state);
    return all;
  });
}

// What release 1.0.0 queued is this device's too.
for (const { id, at } of shelf.unsentSlugs().flatMap(items)) {
  if (!at && newId() && !shelf.marks.read().includes(id)) shelf.marks.write([...shelf.marks.read(), id]);
}

window.addEventListener("storage", ({ key }) => shelf.isOurs(key) && !key?.endsWith(":drafts") && announce(key?.split(":")[1]));
// Nothing tells a page that was put aside for the Back button what others stored meanwhile.
window.addEventListener("pageshow", ({ persisted }) => persisted && announce());

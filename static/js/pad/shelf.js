// What the pad keeps on the device. Every key begins with "pad:".

import { stored } from "../storage.js";

const PREFIX = "pad:";
const slots = new Map();

function slot(name, fallback) {
  if (!slots.has(name)) slots.set(name, stored(PREFIX + name, fallback));
  return slots.get(name);
}

/** The match as the server last showed it. */
export const sheet = (slug) => slot(`${slug}:sheet`, null);
/** The changes that the server has not taken yet, oldest first. */
export const outbox = (slug) => slot(`${slug}:outbox`, []);
export const drafts = (slug) => slot(`${slug}:drafts`, {});
/** Where a rematch went that another device had begun too. */
export const moved = (slug) => slot(`${slug}:moved`, null);
/** The leagues that the user can score for, with their players and rules. */
export const leagues = slot("leagues", []);
export const lastRules = slot("rules", {});
/** How the ids of this device's changes begin. */
export const marks = slot("marks", []);

export const isOurs = (key) => key === null || key.startsWith(PREFIX);

function names() {
  try {
    const kept = Object.keys(localStorage).filter(isOurs);
    return [...new Set([...kept.map((key) => key.slice(PREFIX.length)), ...slots.keys()])];
  } catch {
    return [...slots.keys()];
  }
}

const slugsWith = (part) => names().flatMap((name) => (name.endsWith(`:${part}`) ? name.split(":")[0] : []));

export const storedSlugs = () => slugsWith("sheet").filter((slug) => sheet(slug).read());
export const unsentSlugs = () => slugsWith("outbox").filter((slug) => outbox(slug).read().length);

export function clear() {
  for (const name of names()) slot(name, null).write(null);
}

// Keeps drafts on this device, by the position's key. Only the newest few are kept.

import { stored } from "../storage.js";

const PREFIX = "rummy:draft:1:";
const KEPT_DRAFTS = 12;

const index = stored("rummy:drafts", []);

export const loadDraft = (key) => stored(PREFIX + key, null).read();

export function saveDraft(key, saved) {
  const name = PREFIX + key;
  const names = [name, ...index.read().filter((other) => other !== name)];
  for (const old of names.splice(KEPT_DRAFTS)) stored(old).write(null);
  index.write(names);
  stored(name).write(saved);
}

// What is being typed: the next round, and on top of it perhaps a correction. Both outlive a reload.
//
// A draft has the fields of an outbox item, with `end` and `by` only once they have been chosen.

import { newestRound, slug } from "./state.js";
import { stored } from "../storage.js";

const storage = stored(`pad:${slug}:drafts`, {});
const blank = () => ({ action: "add", hands: {} });
let { next = blank(), correction = null } = storage.read();

export const isBlank = ({ hands }) => !Object.values(hands).some((text) => text.trim());
export const current = () => correction ?? next;
export const isCorrecting = () => correction !== null;

function keep() {
  if (isBlank(next)) next = blank();
  storage.write(isBlank(next) && !correction ? null : { next, correction });
}

export function update(changes) {
  // From the first key on, a round that arrives from someone else is a rival to this one.
  current().seen ??= newestRound();
  Object.assign(current(), changes);
  keep();
}

export function correct(draft) {
  correction = structuredClone(draft);
  keep();
}

export function discard() {
  if (correction) correction = null;
  else next = blank();
  keep();
}

/** Notes that a round is no rival to what is being typed. */
export function acknowledge(roundId) {
  if (isBlank(next)) return;
  next.seen = Math.max(next.seen, roundId);
  keep();
}

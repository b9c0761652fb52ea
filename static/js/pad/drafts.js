// What is being typed: the next round, and on top of it perhaps a correction. Both outlive a reload.
//
// A draft has the fields of an outbox item, with `end` and `by` only once they have been chosen.

import { newestOf } from "./rivals.js";
import * as shelf from "./shelf.js";
import { slug, state } from "./state.js";
import { resolve } from "./working-out.js";

const storage = shelf.drafts(slug);
const blank = () => ({ action: "add", hands: {} });
let { next = blank(), correction = null } = storage.read();
// A correction that was left open comes back only if something was typed in it, and says so.
if (!correction?.isTouched && !correction?.stamp) correction = null;
let isLeftOver = correction !== null;

export const isBlank = ({ hands }) => !Object.values(hands).some((text) => text.trim());
export const current = () => resolve(correction ?? next, state);
export const isCorrecting = () => correction !== null;
export const wasLeftOver = () => isLeftOver;

function keep() {
  if (isBlank(next)) next = blank();
  storage.write(isBlank(next) && !correction ? null : { next, correction });
}

export function update(changes) {
  // From the first key on, a round that arrives from someone else is a rival to this one.
  const draft = { seen: newestOf(state.rounds), ...current(), ...changes, isTouched: true };
  if (correction) correction = draft;
  else next = draft;
  keep();
}

export function correct(draft) {
  correction = draft;
  isLeftOver = false;
  keep();
}

export function discard() {
  if (correction) correction = null;
  else next = blank();
  isLeftOver = false;
  keep();
}

/** Notes that a round is no rival to what is being typed. */
export function acknowledge(roundId) {
  next.passed = [...(next.passed ?? []), roundId];
  keep();
}

// What a draft amounts to: each hand, how the round ended, and what stands in the way of saving.

import { gettext, interpolate } from "../i18n.js";
import { endingsFor, knockBy, STOCK } from "./endings.js";
import { readHands } from "./hands.js";

/**
 * Gives `{hands, endings, ending, round}`. `endings` is there once every hand can be read, `ending`
 * once it is known, and `round` (`{hands, end, by}`, by seat id) once there is nothing wrong.
 */
export function readDraft(draft, { seats, rules }) {
  const hands = readHands(seats.map(({ id }) => draft.hands[id] ?? ""));
  if (hands.some(({ error }) => error)) return { hands };
  const left = hands.map(({ value }) => value);
  const endings = endingsFor(left, rules);
  const ending = (!left.includes(0) && chosenEnding(draft, seats)) || endings.proposed;
  if (!ending) return { hands, endings };
  if (ending.end === "knock" && left[ending.by] > rules.knock_limit) {
    const message = gettext("A knock needs %(limit)s or less, and this hand has %(value)s.");
    hands[ending.by].error = interpolate(message, { limit: rules.knock_limit, value: left[ending.by] });
    return { hands, endings, ending };
  }
  const round = { hands: draft.hands, end: ending.end, by: seats[ending.by]?.id ?? null };
  return { hands, endings, ending, round };
}

function chosenEnding({ end, by }, seats) {
  if (end === "knock") return knockBy(seats.findIndex(({ id }) => id === by));
  return end === "stock" ? STOCK : null;
}

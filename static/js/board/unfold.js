// A play taken apart, so that it can be shown one meld at a time.

import { idsOf } from "./layout.js";

const liesWithin = (meld, other) => idsOf(meld).every((id) => idsOf(other).includes(id));

/**
 * The tables that lead from `before` to `after`, as `{melds, newest}`. Each has one more of the
 * play's melds, which is `newest`; the cards that it has not come to yet lie where they did.
 * What is merely left of an old meld is no step of its own.
 */
export function stagesOf(before, after) {
  const made = after.filter((meld) => !before.some((old) => liesWithin(meld, old)));
  return made.map((newest, step) => {
    if (newest === made.at(-1)) return { melds: after, newest };
    const formed = made.slice(0, step + 1);
    const taken = idsOf(formed.flat());
    const places = Array.from({ length: Math.max(before.length, after.length) }, (_, at) => [
      formed.includes(after[at]) ? after[at] : [],
      (before[at] ?? []).filter((piece) => !taken.includes(piece.id)),
    ]);
    return { melds: places.flat().filter((meld) => meld.length), newest };
  });
}

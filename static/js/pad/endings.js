// Working out how a round ended from the values left. `by` is a position in `left`, or null.

import { scoreRound } from "../rules.js";

export const STOCK = { end: "stock", by: null };
export const knockBy = (by) => ({ end: "knock", by });

/**
 * `possible` lists the endings that these hands allow, and `matters` says whether they score
 * differently. `proposed` is the likeliest, or null when two players could equally have knocked.
 */
export function endingsFor(left, rules) {
  if (left.includes(0)) {
    const out = { end: "out", by: left.indexOf(0) };
    return { possible: [out], proposed: out, matters: false };
  }
  const knocks = [...left.keys()].filter((seat) => left[seat] <= rules.knock_limit).map(knockBy);
  const possible = [...knocks, STOCK];
  const scores = possible.map(({ end, by }) => {
    const { points, winners } = scoreRound(left, end, by, rules);
    return JSON.stringify([points, winners]);
  });
  const lowest = knocks.filter(({ by }) => left[by] === Math.min(...left));
  const proposed = lowest.length > 1 ? null : (lowest[0] ?? STOCK);
  return { possible, proposed, matters: new Set(scores).size > 1 };
}

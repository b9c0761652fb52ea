// Whether a change meets a version of its round that its author had not seen. Then a person decides.
//
// A new round carries `seen`, the highest round id known when it was typed. `passed` lists rounds
// that were found to differ from an earlier one of ours, and `paired` those that are accounted for.

import { readHand } from "./hands.js";
import * as shelf from "./shelf.js";

const valuesOf = ({ hands }) => Object.keys(hands).sort((one, other) => one - other).map((id) => readHand(hands[id]).value).join();
/** As `Entry.stamp` on the server. */
const stampOf = (round) => `${valuesOf(round)}:${round.end}:${round.by ?? ""}`;

export const entryOf = ({ hands, end, by }) => ({ hands, end, by });

export const isNew = ({ action }) => action === "add" || action === "insert";

export const isStored = ({ id }) => typeof id === "number";
export const haveSameHands = (one, other) => valuesOf(one) === valuesOf(other);
export const newestOf = (rounds) => Math.max(0, ...rounds.filter(isStored).map(({ id }) => id));

export function isFromElsewhere(round) {
  return isStored(round) && !shelf.marks.read().some((mark) => round.command?.startsWith(mark));
}

/** For a new round that is to follow `ahead`: one with its very hands, or else one in its place. */
export function rivalOfNew(item, ahead) {
  const { seen = Infinity, passed = [], paired = [] } = item;
  const isUnseen = (round) => round.id > seen && isFromElsewhere(round);
  const isOpen = ({ id }) => !paired.includes(id);
  const twins = ahead.filter((round) => isUnseen(round) && haveSameHands(round, item));
  const since = ahead.slice(ahead.findLastIndex((round) => isStored(round) && round.id <= seen) + 1);
  return twins.find(isOpen) ?? twins[0] ?? since.find((round) => isUnseen(round) && isOpen(round) && !passed.includes(round.id));
}

/** For a correction or a deletion: the round, if someone has made something else of it. */
export function rivalOfChange(item, round) {
  const harmless = [item.was ? stampOf(item.was) : item.stamp, item.action === "edit" && stampOf(item)];
  return harmless.includes(stampOf(round)) ? undefined : round;
}

// What a person can do about a change that has a rival, or that the server refused.

import * as outbox from "./outbox.js";
import { entryOf, haveSameHands, isNew, newestOf } from "./rivals.js";

/** Tells the new rounds behind `item` what its rival is to them: "paired" or "passed". */
function tellLater(slug, item, list) {
  const { id } = item.rival;
  if (!isNew(item)) return;
  outbox.rewrite(slug, (all) => {
    const position = all.findIndex((each) => each.id === item.id);
    return all.map((each, index) => {
      if (index <= position) return each;
      const told = isNew(each) ? { ...each, [list]: [...(each[list] ?? []), id] } : each;
      return list === "paired" && each.round === item.id ? { ...told, round: id } : told;
    });
  });
}

/** The server may hold another version under the id of an item that it answered with a conflict. */
function resend(slug, item, changes) {
  const renamed = item.conflict && { id: outbox.newId(), at: Date.now(), conflict: undefined };
  outbox.revise(slug, item.id, { ...renamed, ...changes });
}

export function discard(slug, item) {
  outbox.rewrite(slug, (all) => outbox.without(all, item.id));
}

export function keepTheirs(slug, item) {
  tellLater(slug, item, "paired");
  discard(slug, item);
}

export function useMine(slug, item) {
  tellLater(slug, item, "paired");
  resend(slug, item, { action: isNew(item) ? "edit" : item.action, round: item.rival.id, was: entryOf(item.rival) });
}

export function keepBoth(slug, item, sheet) {
  // If one of our later rounds is that very round, this one was played before it.
  const isEarlier = sheet.unsent.some((each) => each.id !== item.id && isNew(each) && haveSameHands(each, item.rival));
  const place = isEarlier && !haveSameHands(item, item.rival) && { action: "insert", round: item.rival.id };
  tellLater(slug, item, "passed");
  resend(slug, item, { ...place, seen: newestOf(sheet.rounds) });
}

/** A correction that was refused because its round has gone is put back in that round's place. */
export function sendAgain(slug, item, { rounds }, changes = {}) {
  const isLost = item.round && item.action !== "delete" && !rounds.some(({ id }) => id === item.round);
  const successor = rounds[item.number - 1]?.id;
  const place = isLost && { action: successor ? "insert" : "add", round: successor, seen: newestOf(rounds) };
  outbox.revise(slug, item.id, { ...place, ...changes, refused: undefined });
}

// Carries a draft over to a changed table. A draft is a number of separate ideas, each of which
// turns some melds of the table (its sources) into others; an idea is kept or dropped whole.

import { settleDraft } from "./draft.js";
import { idsOf } from "./layout.js";
import { isValid, sorted } from "./meld.js";

const shares = (a, b) => a.some((piece) => idsOf(b).includes(piece.id));
const signature = (meld) =>
  meld
    .map((piece) => piece.id + piece.card)
    .sort()
    .join();

export function rebase(draft, before, after, rules) {
  const slots = after.table.map((meld) => [meld]);
  const added = [];
  const parked = [];
  for (const idea of ideasIn(draft, before.table)) {
    const carried = carry(idea, after);
    if (!carried || carried.places.some((at) => slots[at][0] !== after.table[at])) continue;
    const melds = [...carried.melds];
    for (const at of carried.places) slots[at] = melds.splice(0, 1);
    added.push(...melds);
    parked.push(...idea.parked);
  }
  return settleDraft({ melds: [...slots.flat(), ...added], parked }, rules);
}

function ideasIn(draft, table) {
  const untouched = table.map(signature);
  const changed = draft.melds.filter((meld) => !untouched.includes(signature(meld)));
  const parts = [
    ...changed.map((meld) => ({ melds: [meld], parked: [] })),
    ...draft.parked.map((piece) => ({ melds: [], parked: [piece] })),
  ];
  let ideas = [];
  for (const part of parts) {
    const pieces = [...part.melds.flat(), ...part.parked];
    const sources = table.filter((meld) => shares(meld, pieces));
    const linked = ideas.filter((idea) => idea.sources.some((meld) => sources.includes(meld)));
    const all = [...linked, { ...part, sources }];
    ideas = ideas.filter((idea) => !linked.includes(idea));
    ideas.push({
      melds: all.flatMap((idea) => idea.melds),
      parked: all.flatMap((idea) => idea.parked),
      sources: [...new Set(all.flatMap((idea) => idea.sources))],
    });
  }
  return ideas;
}

/** An idea still applies if its cards are still held, and its sources have at most grown. */
function carry(idea, after) {
  const pieces = [...idea.melds.flat(), ...idea.parked];
  const held = idsOf(after.hand);
  if (pieces.some((piece) => !piece.was && !held.includes(piece.id))) return null;

  const holds = (meld, { id, was }) => meld.some((piece) => piece.id === id && piece.was === was);
  const heirs = idea.sources.map((source) =>
    after.table.findIndex((meld) => source.every((piece) => holds(meld, piece))),
  );
  if (heirs.includes(-1)) return null;
  const places = [...new Set(heirs)].sort((a, b) => a - b);

  const newcomers = places.flatMap((at) => after.table[at]).filter((one) => !shares([one], pieces));
  const melds = absorb(idea.melds, newcomers);
  return melds && { places, melds };
}

/** Find room in the planned melds for cards that were laid off meanwhile; null if there is none. */
function absorb(melds, newcomers) {
  if (!newcomers.length) return melds;
  for (const piece of newcomers) {
    const at = melds.findIndex((meld) => isValid([...meld, piece]));
    if (at < 0) continue;
    const grown = melds.map((meld, place) => (place === at ? sorted([...meld, piece]) : meld));
    return absorb(
      grown,
      newcomers.filter((other) => other !== piece),
    );
  }
  return null;
}

// Gives every card an identity that lasts from one position to the next, so that two equal cards
// can be told apart, animated and planned with.
// A piece is {id, card}; one that lies on the real table also has `was`, its notation there.

import { SUITS, isJoker, physical, rankOf, suitOf, without } from "../rules.js";

export const EMPTY_LAYOUT = { table: [], hand: [], nextId: 1 };

export const cardsOf = (pieces) => pieces.map((piece) => piece.card);
export const idsOf = (pieces) => pieces.map((piece) => piece.id);
export const spelling = (pieces) => cardsOf(pieces).sort().join(" ");

/** The layout of a new table and hand. Of two equal cards, one in `laidIds` leaves the hand first. */
export function follow(previous, table, hand, laidIds = []) {
  let { nextId } = previous;
  const spare = [...previous.hand].sort((a, b) => laidIds.includes(a.id) - laidIds.includes(b.id));
  const held = hand.map((card) => takeOut(spare, card) ?? { id: nextId++, card });
  const kept = previous.hand.filter((piece) => held.includes(piece));

  const ancestors = pairMelds(previous.table, table).map((meld) => [...(meld ?? [])]);
  const stayed = table.map((meld, at) => meld.map((card) => takeOut(ancestors[at], card)));
  const loose = [...without(previous.table.flat(), stayed.flat()), ...spare];
  const identify = (card, piece) => {
    const id = (piece ?? takeOut(loose, card))?.id ?? nextId++;
    return { id, card, was: card };
  };
  const melds = table.map((meld, at) => meld.map((card, i) => identify(card, stayed[at][i])));
  return { table: melds, hand: [...kept, ...without(held, kept)], nextId };
}

function takeOut(pieces, card) {
  let at = pieces.findIndex((piece) => piece.card === card);
  if (at < 0) at = pieces.findIndex((piece) => physical(piece.card) === physical(card));
  return at < 0 ? undefined : pieces.splice(at, 1)[0];
}

/** For each new meld, the old one that it most resembles, if any. */
function pairMelds(oldMelds, newMelds) {
  const pairs = oldMelds.flatMap((old) =>
    newMelds.map((meld, at) => {
      const shared = meld.length - without(meld, cardsOf(old)).length;
      return { old, at, likeness: shared / (meld.length + old.length - shared) };
    }),
  );
  const ancestors = newMelds.map(() => undefined);
  const related = pairs.filter((pair) => pair.likeness > 0);
  for (const { old, at } of related.sort((a, b) => b.likeness - a.likeness)) {
    if (!ancestors[at] && !ancestors.includes(old)) ancestors[at] = old;
  }
  return ancestors;
}

// Black and red alternate, so that neighbouring suits are easy to tell apart.
const HAND_SUITS = ["C", "D", "S", "H"];
const suitPlace = (card) => (isJoker(card) ? SUITS.length : HAND_SUITS.indexOf(suitOf(card)));
const bySuit = (a, b) => suitPlace(a.card) - suitPlace(b.card);
const byRank = (a, b) => isJoker(a.card) - isJoker(b.card) || rankOf(a.card) - rankOf(b.card);

/** The hand in one of the orders "suit", "rank" and "own", which is the order it has. */
export function sortHand(hand, order) {
  if (order === "own") return hand;
  const [first, second] = order === "suit" ? [bySuit, byRank] : [byRank, bySuit];
  return [...hand].sort((a, b) => first(a, b) || second(a, b));
}

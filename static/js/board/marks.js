// Which cards carry a mark. The server names cards, and of two equal ones the right one is found.

import { parseCards, parseTable, physical } from "../rules.js";
import { follow, idsOf, spelling } from "./layout.js";

/** The ids of the named cards, each taken from the first of the pieces that matches. */
export function findCards(cards, pieces) {
  const ids = [];
  for (const card of cards) {
    const free = pieces.filter((piece) => !ids.includes(piece.id));
    const match =
      free.find((piece) => piece.card === card) ??
      free.find((piece) => physical(piece.card) === physical(card));
    if (match) ids.push(match.id);
  }
  return ids;
}

/** The table before the last play, and the ids of the cards that the play added and moved. */
export function traceLastPlay(layout, lastPlay) {
  if (!lastPlay) return { before: layout.table, added: [], moved: [] };
  const before = follow({ ...layout, hand: [] }, parseTable(lastPlay.before), []).table;
  const oldMeldOf = (piece) => before.find((meld) => idsOf(meld).includes(piece.id));
  const added = idsOf(layout.table.flat().filter((piece) => !oldMeldOf(piece)));
  const companions = (piece, meld) => meld.filter((other) => oldMeldOf(other) === oldMeldOf(piece));
  const suspects = layout.table
    .flatMap((meld) => meld.filter(oldMeldOf).map((piece) => ({ piece, meld })))
    .filter(({ piece, meld }) => spelling(oldMeldOf(piece)) !== spelling(meld))
    .sort((a, b) => companions(a.piece, a.meld).length - companions(b.piece, b.meld).length)
    .map(({ piece }) => piece);
  return { before, added, moved: findCards(parseCards(lastPlay.moved), suspects) };
}

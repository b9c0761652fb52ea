// Which cards carry a mark. The server names cards, and of two equal ones the right one is found.

import { parseCards, parseTable, physical } from "../rules.js";
import { piecesIn } from "./draft.js";
import { follow, idsOf, spelling } from "./layout.js";

/** The ids of the named cards, each taken from the first of the pieces that matches. */
function findCards(cards, pieces) {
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
function traceLastPlay(layout, lastPlay) {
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

export class Marks {
  lastPlay = { added: [], moved: [] };
  drawn = [];
  pointed = [];
  // Cards that changed since this player's last turn: several others may have played meanwhile.
  #sinceMyTurn = [];

  update({ layout, position }, { drawn, theyPlayed, turnEnded, moved }) {
    this.lastPlay = traceLastPlay(layout, position.lastPlay);
    if (turnEnded) this.#sinceMyTurn = [];
    if (theyPlayed) this.#sinceMyTurn.push(...this.lastPlay.added, ...this.lastPlay.moved);
    if (drawn.length) this.drawn = idsOf(drawn);
    if (moved) this.pointed = findCards(parseCards(position.fits ?? ""), layout.hand);
  }

  /** Of two equal cards, the player's own is the likelier to be meant. */
  point({ hand, draft }, cards) {
    const laid = piecesIn(draft);
    const pieces = [...laid.filter((piece) => !piece.was), ...hand, ...laid];
    this.pointed = findCards(parseCards(cards), pieces);
  }

  /** Each marked card's mark, by id. A later kind of mark takes the place of an earlier one. */
  on({ hand, draft }) {
    const marked = {
      earlier: this.#sinceMyTurn,
      drawn: this.drawn.filter((id) => idsOf(hand).includes(id)),
      moved: this.lastPlay.moved,
      added: this.lastPlay.added,
      mine: idsOf(piecesIn(draft).filter((piece) => !piece.was)),
      pointed: this.pointed,
    };
    return new Map(Object.entries(marked).flatMap(([mark, ids]) => ids.map((id) => [id, mark])));
  }
}

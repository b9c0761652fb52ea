// Where held cards go when there is no doubt about it, so that Play can lay them itself.

import { isJoker } from "../rules.js";
import { fittingMelds, formsMeld, jokerQuestion, move, openQuestion } from "./draft.js";
import { idsOf } from "./layout.js";

function onlyPlace(draft, pieces, rules) {
  if (formsMeld(draft, pieces, rules)) return { to: "new" };
  const fitting = fittingMelds(draft, pieces, rules);
  return fitting.length === 1 ? { to: "meld", meld: fitting[0] } : null;
}

/** In the order picked, the most cards that have one place go there, and so on with the rest. */
function layInTurn(draft, pieces, rules) {
  if (!pieces.length) return draft;
  for (let count = pieces.length; count > 0; count -= 1) {
    const some = pieces.slice(0, count);
    const place = onlyPlace(draft, some, rules);
    if (place) return layInTurn(move(draft, some, place, rules), pieces.slice(count), rules);
  }
  return null;
}

/** The draft with the pieces laid; null if one has no place, or the player has a choice to make. */
export function evidentDraft(draft, pieces, rules) {
  const laid = layInTurn(draft, pieces, rules);
  const hasChoice = (piece) =>
    isJoker(piece.card) && idsOf(pieces).includes(piece.id) && jokerQuestion(laid, piece, rules);
  return laid && !openQuestion(laid) && !laid.melds.flat().some(hasChoice) ? laid : null;
}

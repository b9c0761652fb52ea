// A private draft, {melds, parked}, and the steps that change it. Drafts are never changed in place.

import { JOKER, isJoker, isJokerFree, jokerReadings } from "../rules.js";
import { cardsOf } from "./layout.js";
import {
  isPromising,
  isSound,
  join,
  openReadings,
  remainder,
  settle,
  undeclared,
  withReading,
} from "./meld.js";

export const blankDraft = (layout) => ({ melds: layout.table, parked: [] });
export const piecesIn = (draft) => [...draft.melds.flat(), ...draft.parked];
export const sameDraft = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function freedom(pieces, rules) {
  const laid = cardsOf(pieces);
  return (joker) => !joker.was || isJokerFree(joker.was, laid, rules);
}

/** Any step can free or bind a joker anywhere on the table, so every meld is looked at again. */
export function settleDraft({ melds, parked }, rules) {
  const isFree = freedom(melds.flat(), rules);
  const rest = (piece) =>
    isJoker(piece.card) ? { ...piece, card: isFree(piece) ? JOKER : piece.was } : piece;
  return { melds: melds.map((meld) => settle(meld, isFree)), parked: parked.map(rest) };
}

/**
 * Move pieces to a target: {to: "meld", meld, index}, {to: "new"}, {to: "park"} or {to: "hand"}.
 * Cards from the table cannot go to the hand, and stay where they are.
 */
export function move(draft, pieces, target, rules) {
  const moving = target.to === "hand" ? pieces.filter((piece) => !piece.was) : pieces;
  const ids = moving.map((piece) => piece.id);
  const stays = (piece) => !ids.includes(piece.id);
  const isFree = freedom([...draft.melds.flat(), ...moving], rules);
  const arriving = undeclared(moving, isFree);
  const parked = draft.parked.filter(stays);

  const melds = draft.melds.flatMap((meld, at) => {
    if (target.to !== "meld" || at !== target.meld) return remainder(meld, ids);
    if (!meld.some(stays)) return [meld];
    const index = target.index && meld.slice(0, target.index).filter(stays).length;
    const joined = join(meld.filter(stays), arriving, index, isFree);
    parked.push(...joined.freed);
    return joined.melds;
  });
  if (target.to === "new") melds.push(arriving);
  if (target.to === "park") parked.push(...arriving);
  return settleDraft({ melds, parked }, rules);
}

/** The places of the melds that the pieces would fit. */
export function fittingMelds(draft, pieces, rules) {
  const ids = pieces.map((piece) => piece.id);
  const isFree = freedom([...draft.melds.flat(), ...pieces], rules);
  const arriving = undeclared(pieces, isFree);
  const fits = (meld) => {
    if (!pieces.length || meld.some((piece) => ids.includes(piece.id))) return false;
    const { melds } = join(meld, arriving, undefined, isFree);
    return melds.every(isSound) || (melds.length === 1 && isPromising(melds[0]));
  };
  return [...draft.melds.keys()].filter((at) => fits(draft.melds[at]));
}

export const formsMeld = (draft, pieces, rules) =>
  isSound(undeclared(pieces, freedom([...draft.melds.flat(), ...pieces], rules)));

/** The first meld whose jokers could stand for several things, as {meld, choices}; or null. */
export function openQuestion(draft) {
  const at = draft.melds.findIndex((meld) => openReadings(meld).length > 0);
  return at < 0 ? null : question(draft.melds[at], at);
}

/** The same question again, for a joker that has been declared and may be changed. */
export function jokerQuestion(draft, joker, rules) {
  const at = draft.melds.findIndex((meld) => meld.includes(joker));
  const isFree = freedom(draft.melds.flat(), rules);
  if (at < 0 || !isJoker(joker.card) || !isFree(joker)) return null;
  const asked = question(undeclared(draft.melds[at], isFree), at);
  return asked.choices.length > 1 ? asked : null;
}

function question(meld, at) {
  const choices = jokerReadings(cardsOf(meld)).map((cards) => withReading(meld, cards));
  return { meld: at, choices };
}

export function answer(draft, asked, choice) {
  return { ...draft, melds: draft.melds.map((meld, at) => (at === asked.meld ? choice : meld)) };
}

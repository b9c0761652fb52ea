// What cards and melds are called, aloud and in messages.

import { gettext, interpolate } from "../i18n.js";
import { JOKER, RANKS, faceOf, isGroup, isJoker, isRun, rankOf, suitOf } from "../rules.js";

const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };

export const indexOf = (card) => (card === JOKER ? JOKER : RANKS[rankOf(card) - 1]);

export function spokenName(card) {
  if (card === JOKER) return gettext("joker");
  const ranks = {
    1: gettext("ace"),
    11: gettext("jack"),
    12: gettext("queen"),
    13: gettext("king"),
  };
  const suits = {
    C: gettext("%(rank)s of clubs"),
    D: gettext("%(rank)s of diamonds"),
    H: gettext("%(rank)s of hearts"),
    S: gettext("%(rank)s of spades"),
  };
  const name = interpolate(suits[suitOf(card)], { rank: ranks[rankOf(card)] ?? rankOf(card) });
  return isJoker(card) ? interpolate(gettext("joker as %(card)s"), { card: name }) : name;
}

export const spokenList = (cards) => cards.map(spokenName).join(gettext(", "));

/** "8♥ 9♥ JK", kept left to right inside a sentence of either direction. */
export function shortList(cards) {
  const short = (card) =>
    isJoker(card) ? JOKER : `${indexOf(card)}${SUIT_SIGNS[suitOf(card)]}\ufe0e`;
  return `\u2066${cards.map(short).join("\u00a0")}\u2069`;
}

/** A sentence with its short lists in words, as a screen reader calls ♥ "black heart". */
export function aloud(text) {
  const suitSigned = (sign) => Object.keys(SUIT_SIGNS).find((suit) => SUIT_SIGNS[suit] === sign);
  const cardOf = (short) => short.replace(/(.)\ufe0e/, (_, sign) => suitSigned(sign));
  return text.replace(/\u2066((?:(?:JK|\w+[♣♦♥♠]\ufe0e)\u00a0?)+)\u2069/g, (_, list) =>
    spokenList(list.split("\u00a0").map(cardOf)),
  );
}

export function meldName(cards) {
  if (isRun(cards)) {
    const [first, last] = [cards[0], cards.at(-1)].map(faceOf).map(spokenName);
    return interpolate(gettext("Run from %(first)s to %(last)s"), { first, last });
  }
  const format = isGroup(cards)
    ? gettext("Group: %(cards)s")
    : gettext("Not yet a meld: %(cards)s");
  return interpolate(format, { cards: spokenList(cards) });
}

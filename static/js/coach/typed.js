// Reads what was typed on the solver page, to picture it. Only the server judges it.

import { JOKER, RANKS, SUITS } from "../rules.js";

const SIGNS = { T: "10", "♣": "C", "♦": "D", "♥": "H", "♠": "S" };
const FACE = `(${RANKS.join("|")})[${SUITS.join("")}]`;
const CARD = new RegExp(`^(${JOKER}|(${JOKER}=)?${FACE})$`);

export const isCard = (word) => CARD.test(word);

/** A word that is no card stays as it is, so that nothing typed is lost. */
export function readCards(text) {
  const words = text.replace(/\s*=\s*/g, "=").split(/[\s,،]+/);
  return words.filter(Boolean).map((word) => (isCard(spelled(word)) ? spelled(word) : word));
}

export const readMelds = (text) =>
  text
    .split(/[/\n]/)
    .map(readCards)
    .filter((meld) => meld.length);

function spelled(word) {
  return word
    .toUpperCase()
    .replace(/[\ufe0e\ufe0f]/g, "")
    .replace(/[T♣♦♥♠]/g, (sign) => SIGNS[sign])
    .replace(/[۰-۹٠-٩]/g, (digit) => digit.charCodeAt(0) % 16);
}

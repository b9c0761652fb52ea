// Reading what is left in each hand. This repeats scorepad/pad/hands.py, so as to answer offline.

import { gettext, interpolate } from "../i18n.js";
import { cardValue, handValue, JOKER, RANKS, SUITS } from "../rules.js";

const QUOTED_LENGTH = 20;
const SUIT_OF_SIGN = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };
// The Persian names of the court cards and the ace. The queen's may be written as two words.
const PERSIAN_CARDS = { "[آا]س": "A", "سرباز": "J", "ب[یي]\\s*ب[یي]": "Q", "شاه": "K", "[جژ]و[کك]ر": "JK" };
const CARD = /^(?:JK|(?:[2-9AJQK]|10)[CDHS]?)$/;
const PACK_VALUE = SUITS.length * handValue(RANKS.map((rank) => rank + SUITS[0])) + cardValue(JOKER);

const rankIn = (card) => card.replace(/[CDHS]$/, "");
const valueOf = (card) => cardValue(card === JOKER ? card : rankIn(card) + SUITS[0]);

export const asciiDigits = (text) => text.replace(/[۰-۹٠-٩]/g, (digit) => digit.charCodeAt(0) % 16).replaceAll("−", "-");

function plain(typed) {
  return asciiDigits(typed)
    .replace(/[\u200c\u200d]/g, " ")
    .replace(/[\p{Cf}\ufe0e\ufe0f]/gu, "")
    .trim();
}

function cardFrom(word) {
  return word.toUpperCase().replace("T", "10").replace(/[♣♦♥♠]/, (sign) => SUIT_OF_SIGN[sign]);
}

/** `{value, cards}`, where `cards` is empty for a plain number; or `{error}`. */
export function readHand(typed) {
  // A long sheet is read again after each change, and nearly all of it is plain numbers.
  if (/^\d+$/.test(typed)) return { value: Number(typed), cards: [] };
  let text = plain(typed);
  for (const [name, card] of Object.entries(PERSIAN_CARDS)) {
    text = text.replace(new RegExp(`(^|[^\\p{L}\\p{N}])${name}(?![\\p{L}\\p{N}])`, "gu"), `$1${card}`);
  }
  const words = text.split(/[\s,،+]+/).filter(Boolean);
  if (!words.length) {
    return { error: gettext("Enter what is left in this hand: 0 for the player who went out.") };
  }
  if (/^[-–]\s*\d/.test(text)) return { error: gettext("A hand cannot be worth less than 0.") };
  if (/^\d*[.٫]\d+$/.test(text)) return { error: gettext("A hand is worth a whole number.") };
  if (words.length === 1 && /^\d+$/.test(words[0])) return { value: Number(words[0]), cards: [] };
  const stranger = words.find((word) => !CARD.test(cardFrom(word)));
  if (stranger) {
    const message = gettext("“%(text)s” is not a card. Type one number, or cards like A 7 10 K JK.");
    return { error: interpolate(message, { text: stranger.slice(0, QUOTED_LENGTH) }) };
  }
  const cards = words.map(cardFrom);
  return { value: cards.reduce((sum, card) => sum + valueOf(card), 0), cards };
}

/** Every seat's hand, each with an `error` if it cannot lie on one table with those before it. */
export function readHands(texts) {
  const packs = texts.length === 2 ? 1 : 2;
  const most = packs * PACK_VALUE;
  const hands = texts.map(readHand);
  const readable = hands.filter((hand) => !hand.error);
  const seen = new Map();
  for (const hand of readable) {
    hand.error = copiesError(hand.cards, seen, packs);
    if (hand.value > most) {
      const message = gettext("A hand is worth from 0 to %(most)s, not %(value)s.");
      hand.error = interpolate(message, { most, value: hand.value });
    }
  }
  const empty = readable.filter((hand) => hand.value === 0);
  for (const hand of empty.slice(1)) {
    hand.error = gettext("Only the one player who went out can have 0 left.");
  }
  const values = readable.map((hand) => hand.value);
  if (values.reduce((sum, value) => sum + value, 0) > most) {
    const message = gettext("Together the hands are worth more than all the cards: %(most)s.");
    readable[values.indexOf(Math.max(...values))].error ??= interpolate(message, { most });
  }
  return hands;
}

function copiesError(cards, seen, packs) {
  for (const card of cards) {
    const limits = new Map([
      [card, packs],
      [rankIn(card), card === JOKER ? packs : packs * SUITS.length],
    ]);
    for (const [name, most] of limits) {
      seen.set(name, (seen.get(name) ?? 0) + 1);
      if (seen.get(name) > most) {
        const message = gettext("There are too many of %(card)s: the game has only %(most)s.");
        return interpolate(message, { card: name, most });
      }
    }
  }
  return undefined;
}

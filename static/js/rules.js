// The rules that the browser repeats so as to answer at once, or offline. The server still decides.
// Cards are their notation: "10H", "JK" in a hand, "JK=10H" on the table.

export const JOKER = "JK";
export const SUITS = ["C", "D", "H", "S"];
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SMALLEST_MELD = 3;

const LOW_ACE = 1;
const HIGH_ACE = 14;
const JOKER_VALUE = 25;

export const parseCards = (text) => text.split(/\s+/).filter(Boolean);
export const parseTable = (text) =>
  text
    .split("/")
    .map(parseCards)
    .filter((meld) => meld.length);
export const formatTable = (melds) => melds.map((meld) => meld.join(" ")).join(" / ");

export const isJoker = (card) => card.startsWith(JOKER);
export const declare = (face) => `${JOKER}=${face}`;

/** The card that a meld is judged by; "" for a joker that stands for nothing yet. */
export const faceOf = (card) => (isJoker(card) ? card.slice(JOKER.length + 1) : card);

/** The piece of cardboard itself: a joker, whatever it stands for, is "JK". */
export const physical = (card) => (isJoker(card) ? JOKER : card);

export const suitOf = (card) => faceOf(card).slice(-1);
export const rankOf = (card) => RANKS.indexOf(faceOf(card).slice(0, -1)) + 1;

const faceAt = (rank, suit) => RANKS[(rank - 1) % RANKS.length] + suit;
const distinct = (values) => new Set(values).size;

export const cardValue = (card) => (isJoker(card) ? JOKER_VALUE : Math.min(rankOf(card), 10));
export const handValue = (cards) => cards.reduce((sum, card) => sum + cardValue(card), 0);

export function isGroup(cards) {
  return (
    cards.length >= SMALLEST_MELD &&
    !cards.includes(JOKER) &&
    distinct(cards.map(rankOf)) === 1 &&
    distinct(cards.map(suitOf)) === cards.length
  );
}

/** Each card's height in a run, with the ace at the end where it leaves the smaller gap. */
export function heights(cards) {
  const low = cards.map(rankOf);
  const high = low.map((rank) => (rank === LOW_ACE ? HIGH_ACE : rank));
  const span = (ranks) => Math.max(...ranks) - Math.min(...ranks);
  return span(high) < span(low) ? high : low;
}

export function isRun(cards) {
  if (cards.length < SMALLEST_MELD || cards.includes(JOKER)) return false;
  const ranks = heights(cards);
  return (
    distinct(cards.map(suitOf)) === 1 &&
    distinct(ranks) === cards.length &&
    Math.max(...ranks) - Math.min(...ranks) === cards.length - 1
  );
}

export const isMeld = (cards) => isGroup(cards) || isRun(cards);

/** Every way to declare the bare jokers that makes a meld: the cards again, in the same order. */
export function jokerReadings(cards) {
  const known = cards.filter((card) => card !== JOKER).map(faceOf);
  const readings = new Map();
  for (const shape of meldShapes(cards.length)) {
    const missing = shape.filter((face) => !known.includes(face));
    if (missing.length !== cards.length - known.length) continue;
    const key = [...missing].sort().join();
    if (readings.has(key)) continue;
    readings.set(
      key,
      cards.map((card) => (card === JOKER ? declare(missing.shift()) : card)),
    );
  }
  return [...readings.values()];
}

function* meldShapes(size) {
  if (size < SMALLEST_MELD || size > RANKS.length) return;
  for (const suit of SUITS) {
    for (let low = LOW_ACE; low + size - 1 <= HIGH_ACE; low += 1) {
      yield Array.from({ length: size }, (_, step) => faceAt(low + step, suit));
    }
  }
  for (const rank of RANKS) {
    const all = SUITS.map((suit) => rank + suit);
    if (size === all.length) yield all;
    if (size === SMALLEST_MELD) yield* all.map((out) => without(all, [out])).reverse();
  }
}

/** Whether a joker from the table may stand for something else, given the cards now laid. */
export function isJokerFree(joker, laid, rules) {
  return rules.jokers === "free" || laid.includes(faceOf(joker));
}

/** The cards of `from` that are left when each of `cards` has taken one copy away. */
export function without(from, cards) {
  const rest = [...from];
  for (const card of cards) {
    if (rest.includes(card)) rest.splice(rest.indexOf(card), 1);
  }
  return rest;
}

/** Why `after` is no legal play, as `{code, cards}` with the engine's codes; null if it is one. */
export function playError(before, hand, after, rules) {
  const old = before.flat();
  const laid = after.flat();
  const gone = without(old.map(physical), laid.map(physical));
  if (gone.length) return { code: "card_left_table", cards: gone };
  const played = without(laid.map(physical), old.map(physical));
  const notHeld = without(played, hand);
  if (notHeld.length) return { code: "card_not_held", cards: notHeld };
  if (!played.length) return { code: "nothing_played", cards: [] };
  const broken = after.find((meld) => !isMeld(meld));
  if (broken) return { code: "bad_meld", cards: broken };
  const bound = old.filter((card) => isJoker(card) && !isJokerFree(card, laid, rules));
  const changed = without(bound, laid);
  return changed.length ? { code: "joker_not_replaced", cards: changed } : null;
}

/**
 * Score a round from the values left in hand. `end` is "knock", "out" or "stock", and `by` the seat
 * that knocked or went out. Gives `{points, winners, bonus, undercut}`; `points` include the bonus.
 */
export function scoreRound(left, end, by, rules) {
  const lowest = Math.min(...left);
  let winners = [...left.keys()].filter((seat) => left[seat] === lowest);
  if (end === "knock" && winners.includes(by) && winners.length > 1) {
    winners = rules.knock_tie === "knocker" ? [by] : winners.filter((seat) => seat !== by);
  }
  const undercut = end === "knock" && !winners.includes(by);
  let bonus = 0;
  if (end === "out") bonus = rules.out_bonus;
  if (undercut) bonus = rules.undercut_bonus;
  const differences = left.reduce((sum, value) => sum + value - lowest, 0);
  const points = left.map((_, seat) => (winners.includes(seat) ? differences + bonus : 0));
  return { points, winners, bonus, undercut };
}

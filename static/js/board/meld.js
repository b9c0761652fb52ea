// One meld of a draft: its order, its jokers, and what happens when cards join or leave it.
// `isFree(piece)` says whether a joker may stand for something new.

import {
  JOKER,
  SMALLEST_MELD,
  faceOf,
  heights,
  isGroup,
  isJoker,
  isMeld,
  isRun,
  jokerReadings,
  suitOf,
} from "../rules.js";
import { cardsOf } from "./layout.js";

const isBare = (piece) => piece.card === JOKER;
const ascends = (numbers) => numbers.every((number, at) => at === 0 || numbers[at - 1] < number);

export const isValid = (meld) => isMeld(cardsOf(meld));

/** The choices for a meld whose jokers are still undeclared. */
export const openReadings = (meld) => (meld.some(isBare) ? jokerReadings(cardsOf(meld)) : []);

/** Valid, or will be once the player has said what its jokers stand for. */
export const isSound = (meld) => isValid(meld) || openReadings(meld).length > 0;

/** Too short, but one more card could make it a meld. */
export const isPromising = (meld) =>
  meld.length < SMALLEST_MELD &&
  (meld.length === 1 || jokerReadings([...cardsOf(meld), JOKER]).length > 0);

/** Low to high, then by suit. An undeclared joker keeps the place it was laid in. */
export function sorted(meld) {
  const known = meld.filter((piece) => !isBare(piece));
  const height = heights(cardsOf(known));
  const ordered = known
    .map((piece, at) => ({ piece, height: height[at], suit: suitOf(piece.card) }))
    .sort((a, b) => a.height - b.height || a.suit.localeCompare(b.suit));
  return meld.map((piece) => (isBare(piece) ? piece : ordered.shift().piece));
}

export const withReading = (meld, cards) =>
  sorted(meld.map((piece, at) => ({ ...piece, card: cards[at] })));

export const undeclared = (meld, isFree) =>
  meld.map((piece) => (isJoker(piece.card) && isFree(piece) ? { ...piece, card: JOKER } : piece));

/** Sort a meld and declare its jokers, unless only the player can say what they stand for. */
export function settle(pieces, isFree) {
  const meld = sorted(
    pieces.map((piece) =>
      isJoker(piece.card) && !isFree(piece) ? { ...piece, card: piece.was } : piece,
    ),
  );
  if (isValid(meld) || !meld.some((piece) => isJoker(piece.card))) return meld;
  const open = openReadings(meld).length ? meld : undeclared(meld, isFree);
  const reading = evidentReading(open);
  return reading ? withReading(open, reading) : open;
}

function evidentReading(meld) {
  const readings = openReadings(meld);
  if (readings.length === 1) return readings[0];
  const asLaid = readings.some(isGroup) ? null : readings.find((cards) => ascends(heights(cards)));
  const unchanged = (cards) => meld.every((piece, at) => !isBare(piece) || cards[at] === piece.was);
  return asLaid ?? readings.find(unchanged);
}

/**
 * Lay cards on a meld, at `index` if the place was pointed at. Gives `{melds, freed}`: the meld or
 * its two halves, and any table jokers whose own card has pushed them out.
 */
export function join(meld, arriving, index, isFree) {
  const { staying, freed } = replaceJokers(meld, arriving);
  if (freed.length) {
    const swapped = settle([...staying, ...arriving], isFree);
    if (isSound(swapped)) return { melds: [swapped], freed };
  }
  const at = insertionPoint(meld, arriving, index);
  const joined = settle([...meld.slice(0, at), ...arriving, ...meld.slice(at)], isFree);
  const halves = isSound(joined) ? null : splitRun(meld, arriving);
  return { melds: halves ?? [joined], freed: [] };
}

function replaceJokers(meld, arriving) {
  const real = cardsOf(arriving);
  const freed = meld.filter(({ card, was }) => was && isJoker(card) && real.includes(faceOf(card)));
  return { staying: meld.filter((piece) => !freed.includes(piece)), freed };
}

/** Only a joker's place has a meaning. Real cards go beside the others, and are sorted there. */
function insertionPoint(meld, arriving, index) {
  if (arriving.some(isBare)) return index ?? Math.ceil(meld.length / 2);
  const lastReal = cardsOf(meld).map(isJoker).lastIndexOf(false);
  return lastReal < 0 ? (index ?? meld.length) : lastReal + 1;
}

/** A second 6 on 4 5 6 7 8 makes 4 5 6 and 6 7 8. */
function splitRun(meld, arriving) {
  if (!isRun(cardsOf(meld))) return null;
  const faces = cardsOf(meld).map(faceOf);
  const places = arriving.map((piece) => faces.indexOf(faceOf(piece.card))).sort((a, b) => a - b);
  const [first] = places;
  const inside = first > 0 && places.at(-1) < meld.length - 1;
  if (!inside || places.some((place, step) => place !== first + step)) return null;
  return [sorted([...meld.slice(0, first), ...arriving]), meld.slice(first)];
}

/** What is left of a meld. A run with a hole becomes two melds when both parts can stand. */
export function remainder(meld, leavingIds) {
  const parts = [[]];
  for (const piece of meld) {
    if (leavingIds.includes(piece.id)) parts.push([]);
    else parts.at(-1).push(piece);
  }
  const filled = parts.filter((part) => part.length);
  return filled.every(isValid) ? filled : [filled.flat()];
}

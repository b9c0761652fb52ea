// The sentences that tell a player what to do next, and why something cannot be done.

import { gettext, interpolate } from "../i18n.js";
import { JOKER, SMALLEST_MELD, faceOf, isJoker, parseCards, rankOf, suitOf } from "../rules.js";
import { cardsOf } from "./layout.js";
import { isPromising, isSound, isValid } from "./meld.js";
import { shortList } from "./names.js";

const about = (format, cards) => interpolate(format, { cards: shortList(cards) });

function meldFault(meld) {
  const cards = cardsOf(meld);
  const known = cards.filter((card) => card !== JOKER);
  const count = (part) => new Set(known.map(part)).size;
  if (isPromising(meld))
    return about(gettext("%(cards)s needs more: a meld has three cards or more."), cards);
  if (isSound(meld)) return about(gettext("Say what the joker stands for in %(cards)s."), cards);
  const bound = known.find(isJoker);
  if (bound && isSound(meld.map(({ card }) => ({ card: card === bound ? JOKER : card })))) {
    return about(gettext("This joker stays %(cards)s until the real card is on the table."), [
      faceOf(bound),
    ]);
  }
  if (count(rankOf) === 1)
    return about(gettext("%(cards)s: a group’s suits must all differ."), cards);
  if (count(suitOf) > 1)
    return about(gettext("%(cards)s: a meld is all one rank or all one suit."), cards);
  const wraps = [13, 1, 2].every((rank) => known.map(rankOf).includes(rank));
  if (wraps && cards.length >= SMALLEST_MELD) {
    return about(gettext("%(cards)s: an ace is high or low, never both."), cards);
  }
  return about(gettext("%(cards)s: a run’s cards must follow each other."), cards);
}

/** What is wrong with the draft as a play, or "". */
function draftFault(desk) {
  const broken = desk.draft.melds.filter((meld) => !isValid(meld));
  if (broken.length) return meldFault(broken.find((meld) => !isPromising(meld)) ?? broken[0]);
  const stranded = cardsOf(desk.draft.parked.filter((piece) => piece.was));
  if (stranded.length)
    return about(gettext("%(cards)s came from the table and must join a meld."), stranded);
  return desk.error ? gettext("A play needs at least one card from your hand.") : "";
}

const notYourTurn = ({ paused }) =>
  paused
    ? gettext("The game is paused.")
    : gettext("It is not your turn yet. Your plan stays until it is.");
const mustPlay = (desk) =>
  about(
    gettext("You can play %(cards)s, so you may not draw again."),
    parseCards(desk.position.fits),
  );

/** For each move, why it cannot be made now; "" when it can. */
export function obstacles(desk) {
  const { myTurn, can, fits } = desk.position;
  if (!myTurn)
    return Object.fromEntries(
      ["draw", "play", "knock", "pass"].map((move) => [move, notYourTurn(desk.position)]),
    );
  const drawFirst = gettext("Draw a card first.");
  const noDraw = fits ? mustPlay(desk) : gettext("There is nothing to draw.");
  const noKnock = can.draw && !can.play ? drawFirst : gettext("You cannot knock now.");
  return {
    draw: can.draw ? "" : noDraw,
    play: can.play ? playFault(desk) : drawFirst,
    knock: can.knock ? knockFault(desk) : noKnock,
    pass: can.pass ? "" : gettext("You can pass only when the stock is empty."),
  };
}

function playFault(desk) {
  const isUnplaced = desk.isBlank && desk.held.length;
  return isUnplaced ? gettext("Tap a card and then its place, or drag it there.") : draftFault(desk);
}

function knockFault(desk) {
  const limit = desk.rules.knock_limit;
  const untouched = desk.draft.melds.flat().every((piece) => piece.was);
  if (!untouched && desk.error) return draftFault(desk);
  if (desk.valueLeft <= limit) return "";
  return interpolate(gettext("Your hand is worth %(value)s. You can knock at %(limit)s or less."), {
    value: desk.valueLeft,
    limit,
  });
}

export function nextStep(desk) {
  const { myTurn, can, drawn, fits } = desk.position;
  if (!desk.isBlank && desk.error) return draftFault(desk);
  if (!myTurn) {
    return desk.isBlank
      ? gettext("You can plan while you wait. Only you see it.")
      : gettext("Your plan is ready for your turn.");
  }
  if (!can.play) {
    return desk.isBlank
      ? gettext("Your turn. Draw a card.")
      : gettext("Your turn. Draw, then play your plan.");
  }
  if (!desk.isBlank && !desk.left.length) return gettext("Press Play to go out!");
  if (can.knock && !knockFault(desk)) return gettext("Your hand is low enough to knock.");
  if (!desk.isBlank) return gettext("Press Play, or lay more cards.");
  if (fits) return mustPlay(desk);
  if (can.pass) return gettext("The stock is empty. Play or pass.");
  if (!can.draw) return gettext("Tap a card and then its place, or drag it there.");
  return drawn === desk.rules.draws - 1
    ? gettext("Play, or take the last draw, which ends your turn.")
    : gettext("Tap or drag cards to play them, or draw again.");
}

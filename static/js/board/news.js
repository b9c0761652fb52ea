// What a new position brings, and how that is said aloud.

import { gettext, interpolate } from "../i18n.js";
import { parseCards } from "../rules.js";
import { nextStep } from "./advice.js";
import { cardsOf, idsOf } from "./layout.js";
import { spokenList } from "./names.js";

/** `before` is the desk's earlier `{position, layout}`, or null on a fresh desk. */
export function newsOf({ position, layout }, before) {
  if (!before) return { moved: true, drawn: [] };
  const { lastPlay, myTurn, version } = position;
  const played = Boolean(lastPlay) && lastPlay.id !== before.position.lastPlay?.id;
  return {
    moved: version !== before.position.version,
    drawn: layout.hand.filter((piece) => !idsOf(before.layout.hand).includes(piece.id)),
    played,
    theyPlayed: played && !lastPlay.mine,
    turnBegan: myTurn && !before.position.myTurn,
    turnEnded: !myTurn && before.position.myTurn,
  };
}

const about = (format, cards) => interpolate(format, { cards: spokenList(cards) });

export function spokenPlay({ added, moved }) {
  const played = about(gettext("Played: %(cards)s."), parseCards(added));
  return moved ? `${played} ${about(gettext("Moved: %(cards)s."), parseCards(moved))}` : played;
}

export function spokenNews(desk, { drawn, theyPlayed, turnBegan }) {
  const sentences = [];
  if (drawn.length) sentences.push(about(gettext("You drew %(cards)s."), cardsOf(drawn)));
  if (theyPlayed) sentences.push(spokenPlay(desk.position.lastPlay));
  if (turnBegan || (drawn.length && desk.position.myTurn)) sentences.push(nextStep(desk));
  return sentences.join(" ");
}

// Tap a card, then its place. A click, Enter and a screen reader's double tap all arrive here.

import { gettext } from "../i18n.js";
import { nextStep } from "./advice.js";

export const cardIdAt = (element) => Number(element.closest(".card[data-id]")?.dataset.id) || null;

function edit(board, change, news) {
  change(board.desk);
  board.changed({});
  board.announce(news?.() ?? nextStep(board.desk));
}

export const ACTIONS = {
  draw: (board) => board.moves.make("draw"),
  play: (board) => board.moves.make("play"),
  knock: (board) => board.moves.make("knock"),
  pass: (board) => board.moves.make("pass"),
  undo: (board) => edit(board, (desk) => desk.step(-1)),
  redo: (board) => edit(board, (desk) => desk.step(1)),
  reset: (board) => edit(board, (desk) => desk.reset()),
  left: (board) => edit(board, (desk) => desk.nudge(desk.heldIds, -1)),
  right: (board) => edit(board, (desk) => desk.nudge(desk.heldIds, 1)),
  sort(board) {
    const news = () =>
      board.desk.order === "suit" ? gettext("Sorted by suit.") : gettext("Sorted by rank.");
    edit(board, (desk) => desk.sortHand(), news);
  },
  new: (board) => putDown(board, { to: "new" }),
  park: (board) => putDown(board, { to: "park" }),
  back: (board) => putDown(board, { to: "hand" }),
  tail: (board) => holdTail(board, board.desk.heldIds[0]),
  joker: (board) => board.changeJoker(),
  release: (board) => board.release(),
  again: (board) => board.showAgain(),
};

function putDown(board, target) {
  if (board.desk.held.length) return board.place(target);
  return board.explain(gettext("First tap the cards that you want to move."));
}

export function holdTail(board, id) {
  board.desk.hold(board.desk.tailFrom(id));
  board.changed();
}

/** On another meld a tap lays the held cards; anywhere else it picks a card up or lets it go. */
function tapCard(board, id, wholeTail) {
  const { desk } = board;
  const at = desk.meldOf(id);
  const meld = desk.draft.melds[at];
  if (meld && desk.held.length && !meld.some((piece) => desk.heldIds.includes(piece.id))) {
    const ends = { [meld[0].id]: 0, [meld.at(-1).id]: meld.length };
    return board.place({ to: "meld", meld: at, index: ends[id] });
  }
  if (wholeTail) return holdTail(board, id);
  desk.toggle(id);
  return board.changed();
}

export function listenForTaps(board) {
  board.root.addEventListener("click", ({ target, shiftKey }) => {
    if (!board.desk) return;
    const action = target.closest("[data-action]")?.dataset.action;
    const place = target.closest("[data-drop]")?.dataset;
    if (action) ACTIONS[action](board);
    else if (!board.desk.seated) return;
    else if (cardIdAt(target)) tapCard(board, cardIdAt(target), shiftKey);
    else if (place && board.desk.held.length)
      board.place({ to: place.drop, meld: Number(place.meld) });
  });
}

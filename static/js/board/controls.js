// The prompt and the buttons. A button shows once it has a part to play. If it then cannot act, it
// stays focusable, and says why when pressed.

import { digits, gettext, interpolate, ngettext } from "../i18n.js";
import { nextStep, obstacles } from "./advice.js";
import { formsMeld, jokerQuestion } from "./draft.js";
import { cardsOf, idsOf } from "./layout.js";
import { shortList } from "./names.js";
import { setAttribute } from "./view.js";

const MOST_NAMED = 3;

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function drawControls({ root, desk, notice, noticeKind, moves, isDragging }) {
  const button = (action) => root.querySelector(`[data-action="${action}"]`);
  const enable = (action, enabled) => setAttribute(button(action), "aria-disabled", !enabled);
  const { myTurn, can, lastPlay, ended, fits } = desk.position;
  root.toggleAttribute("data-my-turn", myTurn);
  root.toggleAttribute("data-seated", desk.seated);
  root.toggleAttribute("data-ended", Boolean(ended));
  root.toggleAttribute("data-holding", desk.held.length > 0);
  root.toggleAttribute("data-dragging", isDragging);

  const prompt = root.querySelector(".board-prompt");
  setText(prompt, notice || (desk.seated ? nextStep(desk) : ""));
  setAttribute(prompt, "data-notice", Boolean(notice) && noticeKind);
  setText(root.querySelector(".board-value b"), digits(desk.valueLeft));
  const left = ngettext("point left", "points left", desk.valueLeft);
  setText(root.querySelector(".board-value b + span"), left);
  button("again").hidden = !lastPlay || lastPlay.mine;

  // The three come and go together, so that none slides under a finger that is tapping another.
  root.querySelector(".board-steps").hidden = desk.steps.length === 1 && desk.isBlank;
  enable("undo", desk.canStep(-1));
  enable("redo", desk.canStep(1));
  enable("reset", !desk.isBlank);

  const ready = isDragging ? desk : desk.ready;
  const barred = obstacles(ready);
  const suggested = ["knock", "play", "draw", "pass"].find((move) => !barred[move]);
  for (const move of Object.keys(barred)) {
    enable(move, !barred[move] && !moves.isWaiting(move));
    button(move).classList.toggle("primary", move === (ready.left.length ? suggested : "play"));
  }
  button("draw").hidden = can.pass;
  button("pass").hidden = !can.pass;
  button("play").hidden = !can.play || (desk.isBlank && !desk.held.length && !fits);
  button("knock").hidden = !can.knock || !ready.left.length || ready.valueLeft > desk.rules.knock_limit;
  drawCounter(button("draw"), desk);
  setText(button("play").lastElementChild, ready === desk ? "" : briefly(cardsOf(desk.held)));

  for (const [action, offered] of Object.entries(heldOffers(desk)))
    button(action).hidden = !offered;
  const lit = desk.position.lightUp && formsMeld(desk.draft, desk.held, desk.rules);
  for (const place of root.querySelectorAll('[data-drop="new"]'))
    place.toggleAttribute("data-fits", lit);
}

function briefly(cards) {
  const count = cards.length;
  if (count <= MOST_NAMED) return shortList(cards);
  return interpolate(ngettext("%(count)s card", "%(count)s cards", count), { count });
}

function drawCounter(button, { position, rules }) {
  const drawn = position.myTurn ? position.drawn : 0;
  const counts = { number: Math.min(drawn + 1, rules.draws), total: rules.draws };
  const label = interpolate(gettext("Draw %(number)s of %(total)s"), counts);
  setText(button.firstElementChild, position.myTurn ? label : gettext("Draw"));
  const pips = "●".repeat(drawn) + "○".repeat(rules.draws - drawn);
  setText(button.lastElementChild, position.myTurn ? pips : "");
}

/** Which of the buttons for held cards have something to do. */
function heldOffers(desk) {
  const { held, draft } = desk;
  const inHand = held.every((piece) => idsOf(desk.hand).includes(piece.id));
  const single = held.length === 1 ? held[0] : null;
  return {
    left: inHand,
    right: inHand,
    back: !inHand && held.every((piece) => !piece.was),
    tail: Boolean(single) && desk.tailFrom(single.id).length > 1,
    joker: Boolean(single && jokerQuestion(draft, single, desk.rules)),
    park: !held.every((piece) => draft.parked.includes(piece)),
  };
}

// The form that takes a round: typing, choosing the ending, saving, and opening a correction.

import { sendAgain } from "./answers.js";
import { byId } from "./dom.js";
import * as drafts from "./drafts.js";
import { drawEntry, inputs, makeHands, numberOf } from "./entry-view.js";
import { setUpKeypad } from "./keypad.js";
import { readDraft } from "./reading.js";
import { entryOf, haveSameHands, isFromElsewhere, isStored } from "./rivals.js";
import { flush } from "./sending.js";
import { make, onChange, slug, state } from "./state.js";

const form = byId("entry");
// `insisting`: Save was refused, so every error shows. `allEndings`: the proposal was turned down.
let mood = {};

const reading = () => readDraft(drafts.current(), state);

function draw() {
  drawEntry(drafts.current(), reading(), mood);
  form.dispatchEvent(new Event("pad:drawn"));
}

function reveal() {
  form.scrollIntoView({ block: "nearest" });
}

function close() {
  drafts.discard();
  mood = {};
  // This puts a phone's keyboard away, so that the new totals can be seen.
  if (matchMedia("(pointer: coarse)").matches) document.activeElement.blur();
  else inputs()[0].focus({ preventScroll: true });
  draw();
}

/** The very hands that someone else has just entered may be the same round, seen or not. */
function seenBy({ action, seen }, round) {
  const twin = state.rounds.filter(isStored).slice(-2).find((last) => isFromElsewhere(last) && haveSameHands(last, round));
  return action === "add" && twin ? Math.min(seen, twin.id - 1) : seen;
}

function queue(draft, round) {
  const refused = state.unsent.find(({ id, refused }) => id === draft.id && refused);
  if (refused) {
    sendAgain(slug, refused, state, round);
    return flush();
  }
  const { action, was, stamp, passed } = draft;
  make({ action, round: draft.round, was, stamp, passed, ...round, number: numberOf(draft), seen: seenBy(draft, round) });
}

function save() {
  const { hands, round } = reading();
  if (round) {
    queue(drafts.current(), round);
    close();
    byId("standing").scrollIntoView({ block: "nearest" });
    return;
  }
  mood.insisting = true;
  draw();
  (inputs()[hands.findIndex(({ error }) => error)] ?? form.querySelector("[name=ending]")).focus();
}

/** Enter goes to the next empty hand, then to a question that is still open, and then saves. */
function advance(input) {
  const all = inputs();
  const position = all.indexOf(input);
  const empty = [...all.slice(position + 1), ...all.slice(0, position)].find(({ value }) => !value.trim());
  const isAsking = reading().endings?.matters && !drafts.current().end;
  if (empty) empty.focus();
  else if (isAsking) (form.querySelector("[name=ending]:checked") ?? form.querySelector("[name=ending]")).focus();
  else save();
}

/** Opens a round of the sheet, or one that was refused, in place of the next round. */
export function openCorrection(draft) {
  drafts.correct(draft);
  mood = {};
  draw();
  form.scrollIntoView({ block: "center" });
  byId("entry-title").focus({ preventScroll: true });
}

function correctRound(number) {
  const round = state.rounds[number - 1];
  openCorrection({ action: "edit", round: round.id, number, ...entryOf(round), was: entryOf(round) });
}

const BUTTONS = {
  "entry-cancel": close,
  "entry-clear": close,
  "entry-drop": close,
  "entry-insert"() {
    const { round, number } = drafts.current();
    openCorrection({ action: "insert", round, number, hands: {} });
    inputs()[0].focus();
  },
  "entry-delete"() {
    const draft = drafts.current();
    if (state.rounds.some(({ id }) => id === draft.round)) queue({ ...draft, action: "delete" }, entryOf(draft.was ?? draft));
    close();
  },
  "other-ending"() {
    mood.allEndings = true;
    draw();
    form.querySelector("[name=ending]:checked").focus();
  },
};

function record({ target }) {
  if (target.name === "ending") {
    const isStock = target.value === "stock";
    drafts.update({ end: isStock ? "stock" : "knock", by: isStock ? null : state.seats[target.value].id });
  } else if (inputs().includes(target)) {
    drafts.update({ hands: { ...drafts.current().hands, [target.dataset.seat]: target.value } });
  }
  draw();
  reveal();
}

export function setUpEntry() {
  makeHands();
  form.addEventListener("input", record);
  form.addEventListener("click", ({ target }) => BUTTONS[target.closest("button")?.id]?.());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // The second tap of a double tap finds the form empty.
    if (drafts.isBlank(drafts.current())) inputs()[0].focus();
    else save();
  });
  byId("hands").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    advance(event.target);
  });
  byId("hands").addEventListener("focusin", draw);
  document.addEventListener("click", ({ target }) => {
    const row = target.closest("tr[data-round]");
    if (row) correctRound(Number(row.dataset.round));
  });
  // A phone's keyboard takes half the screen, and Save must stay in the other half.
  window.visualViewport?.addEventListener("resize", () => form.contains(document.activeElement) && reveal());
  onChange(draw);
  draw();
  setUpKeypad();
  // On a phone this would raise the keyboard a whole round too soon.
  const isNew = !state.rounds.length && document.activeElement === document.body;
  if (isNew && matchMedia("(pointer: fine)").matches) inputs()[0].focus();
}

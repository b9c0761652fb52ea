// The form that takes a round: typing, choosing the ending, saving, and opening a correction.

import * as drafts from "./drafts.js";
import { byId, drawEntry, inputs, numberOf } from "./entry-view.js";
import { setUpKeypad } from "./keypad.js";
import * as outbox from "./outbox.js";
import { readDraft } from "./reading.js";
import { changed, newestRound, onChange, state } from "./state.js";

const form = byId("entry");
// `insisting`: Save was refused, so every error shows. `allEndings`: the proposal was turned down.
let mood = {};

const reading = () => readDraft(drafts.current(), state);

function reveal() {
  form.scrollIntoView({ block: "nearest" });
}

function close() {
  drafts.discard();
  mood = {};
  // This puts a phone's keyboard away, so that the new totals can be seen.
  if (matchMedia("(pointer: coarse)").matches) document.activeElement.blur();
  else inputs()[0].focus({ preventScroll: true });
  changed();
}

/** A correction that was refused because its round has gone is put back in that round's place. */
function newPlaceFor({ refused, round, number }) {
  if (!refused || !round || state.rounds.some(({ id }) => id === round)) return {};
  const successor = state.rounds[number - 1]?.id;
  return { action: successor ? "insert" : "add", round: successor, seen: newestRound() };
}

function save() {
  const draft = drafts.current();
  const { hands, round } = reading();
  if (round) {
    // An item of the outbox may have moved on while it was open here.
    const item = outbox.items().find(({ id }) => id === draft.id) ?? draft;
    outbox.put({ ...item, ...round, number: numberOf(draft), ...newPlaceFor(item) });
    close();
    byId("pad-standing").scrollIntoView({ block: "nearest" });
    return;
  }
  mood.insisting = true;
  changed();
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

/** Opens a round of the sheet, or an item of the outbox, in place of the next round. */
export function openCorrection(draft) {
  drafts.correct(draft);
  mood = {};
  changed();
  form.scrollIntoView({ block: "center" });
  byId("entry-title").focus({ preventScroll: true });
}

function correctRound(id) {
  const waiting = outbox.unsent().find((item) => item.action === "edit" && item.round === id && !item.conflict);
  const { number, stamp, hands, end, by } = state.rounds.find((round) => round.id === id);
  openCorrection(waiting ?? { action: "edit", round: id, number, stamp, hands, end, by });
}

const BUTTONS = {
  "entry-cancel": close,
  "entry-clear": close,
  "entry-insert"() {
    const { round, number } = drafts.current();
    openCorrection({ action: "insert", round, number, hands: {} });
    inputs()[0].focus();
  },
  "entry-delete"() {
    const draft = drafts.current();
    const { hands, end, by } = state.rounds.find(({ id }) => id === draft.round) ?? {};
    if (hands) outbox.put({ ...draft, hands, end, by, action: "delete" });
    close();
  },
  "other-ending"() {
    mood.allEndings = true;
    changed();
    form.querySelector("[name=ending]:checked").focus();
  },
};

function record({ target }) {
  if (target.name === "ending") {
    const isStock = target.value === "stock";
    drafts.update({ end: isStock ? "stock" : "knock", by: isStock ? null : Number(target.value) });
  } else if (inputs().includes(target)) {
    drafts.update({ hands: { ...drafts.current().hands, [target.parentElement.dataset.seat]: target.value } });
  }
  changed();
  reveal();
}

export function setUpEntry() {
  const draw = () => drawEntry(drafts.current(), reading(), mood);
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
}

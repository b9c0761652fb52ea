// Draws the entry form from a draft. It changes only what differs, so typing is never disturbed.

import { digits, gettext, interpolate } from "../i18n.js";
import { bdi, byId, element, sentence, show } from "./dom.js";
import * as drafts from "./drafts.js";
import { knockBy, STOCK } from "./endings.js";
import { seatLabels } from "./names.js";
import { rivalOfNew } from "./rivals.js";
import { state } from "./state.js";
import { describeRound } from "./words.js";

const LONGEST_HAND = 300;

/** In seating order. */
export const inputs = () => [...byId("hands").querySelectorAll("input")];

export function makeHands() {
  state.seats.forEach((_, seat) => {
    const keys = { inputMode: "numeric", autocomplete: "off", autocapitalize: "characters", spellcheck: false };
    const input = element("input", { ...keys, id: `hand-${seat}`, dir: "ltr", maxLength: LONGEST_HAND, "aria-describedby": `sum-${seat} error-${seat}` });
    input.setAttribute("autocorrect", "off");
    byId("hands").append(element("div", {}, element("label", { htmlFor: input.id }), input, element("small", { id: `sum-${seat}`, dir: "ltr" })));
    byId("error-ending").before(element("p", { id: `error-${seat}`, className: "error", hidden: true }));
  });
}

/** Unchanged words are left alone, or a screen reader would say them again. */
function say(target, ...words) {
  const next = element("div", {}, ...words);
  if (next.textContent !== target.textContent) target.replaceChildren(...next.childNodes);
}

function showError(target, words) {
  say(target, words ?? []);
  target.hidden = !words;
}

/** The round that someone else has entered since this one was begun. */
function rivalOf(draft) {
  return drafts.isCorrecting() || state.unsent.length ? null : rivalOfNew({ ...draft, hands: {} }, state.rounds);
}

export function numberOf(draft) {
  const id = drafts.isCorrecting() ? draft.round : rivalOf(draft)?.id;
  return state.rounds.findIndex((round) => round.id === id) + 1 || (draft.number ?? state.rounds.length + 1);
}

function drawHeading(draft) {
  const titles = {
    add: gettext("Round %(number)s"),
    edit: gettext("Correct round %(number)s"),
    insert: gettext("Insert round %(number)s"),
  };
  const number = numberOf(draft);
  say(byId("entry-title"), interpolate(titles[draft.action], { number }));
  byId("entry-rival").hidden = !rivalOf(draft);
  const warning = gettext("Someone else has just entered round %(number)s. Save to compare the two.");
  say(byId("entry-rival").firstElementChild, interpolate(warning, { number }));
  byId("entry-left-over").hidden = !drafts.wasLeftOver();
  byId("correction").hidden = !drafts.isCorrecting();
  byId("entry-insert").hidden = byId("entry-delete").hidden = draft.action !== "edit" || Boolean(draft.id);
}

function drawHands(draft, hands, insisting) {
  const labels = seatLabels(state.seats);
  const typingFor = document.activeElement.dataset.seat;
  state.seats.forEach(({ id, name }, seat) => {
    const input = inputs()[seat];
    const { error, value, cards } = hands[seat];
    const text = draft.hands[id] ?? "";
    input.dataset.seat = id;
    input.setAttribute("aria-label", name);
    if (input.value !== text) input.value = text;
    input.enterKeyHint = seat === state.seats.length - 1 ? "done" : "next";
    input.classList.toggle("long", text.length > 4);
    show(input.previousElementSibling, labels[seat]);
    say(byId(`sum-${seat}`), cards?.length ? `= ${digits(value)}` : "");
    // "K 1" may be on its way to "K 10", and an empty hand may be next in line.
    const isUnfinished = value === undefined && (!text.trim() || input === document.activeElement);
    const shown = Boolean(error) && (insisting || !isUnfinished);
    input.setAttribute("aria-invalid", shown);
    const words = sentence(gettext("%(name)s: %(problem)s"), { name: bdi(name), problem: error });
    showError(byId(`error-${seat}`), shown ? words : null);
  });
  // Someone may have changed the order in mid-entry.
  inputs().find(({ dataset }) => dataset.seat === typingFor)?.focus({ preventScroll: true });
}

function drawEndings({ endings, ending, round }, { insisting, allEndings }) {
  const isOpen = Boolean(endings) && ending?.end !== "out";
  const showsAll = allEndings || (ending && !round);
  const offered = showsAll ? [...state.seats.map((_, seat) => knockBy(seat)), STOCK] : endings?.possible;
  const fieldset = byId("endings");
  fieldset.hidden = !isOpen || !(showsAll || endings.matters);
  byId("other-ending").hidden = !isOpen || !fieldset.hidden;
  showError(byId("error-ending"), insisting && endings && !ending ? gettext("Choose who knocked: it changes the score.") : null);
  if (fieldset.hidden) return;
  const valueOf = ({ by }) => String(by ?? "stock");
  const chips = offered.map((each) => {
    const radio = element("input", { type: "radio", name: "ending", value: valueOf(each) });
    return element("label", {}, radio, each.by === null ? gettext("Empty stock") : bdi(state.seats[each.by].name));
  });
  say(fieldset.querySelector(".chips"), chips);
  for (const radio of fieldset.querySelectorAll("input")) radio.checked = Boolean(ending) && radio.value === valueOf(ending);
}

export function drawEntry(draft, reading, mood) {
  const form = byId("entry");
  const hadFocus = form.contains(document.activeElement);
  form.hidden = !drafts.isCorrecting() && drafts.isBlank(draft) && (state.over || !state.canScore);
  if (form.hidden && hadFocus) byId("standing").focus();
  form.classList.toggle("correcting", drafts.isCorrecting());
  drawHeading(draft);
  drawHands(draft, reading.hands, mood.insisting);
  drawEndings(reading, mood);
  const prompt = reading.endings ? "" : gettext("What is left in each hand?");
  say(byId("preview"), reading.round ? describeRound(reading.round, state) : prompt);
  byId("preview").classList.toggle("hint", !reading.round);
}

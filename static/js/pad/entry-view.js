// Draws the entry form from a draft. It changes only what differs, so typing is never disturbed.

import { digits, gettext, interpolate } from "../i18n.js";
import * as drafts from "./drafts.js";
import { knockBy, STOCK } from "./endings.js";
import { items, waitingRounds } from "./outbox.js";
import { state } from "./state.js";
import { bdi, describeRound, element, sentence } from "./words.js";

export const byId = (id) => document.getElementById(id);
export const inputs = () => state.seats.map(({ id }) => byId(`hand-${id}`));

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
  if (drafts.isCorrecting() || items().length) return null;
  const known = state.rounds.findLastIndex(({ id }) => id <= (draft.seen ?? Infinity));
  return state.rounds[known + 1];
}

export function numberOf(draft) {
  if (!drafts.isCorrecting()) return rivalOf(draft)?.number ?? state.rounds.length + waitingRounds().length + 1;
  return state.rounds.find(({ id }) => id === draft.round)?.number ?? draft.number;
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
  byId("correction").hidden = !drafts.isCorrecting();
  byId("entry-insert").hidden = byId("entry-delete").hidden = draft.action !== "edit" || Boolean(draft.id);
}

function drawHands(draft, hands, insisting) {
  const row = byId("hands");
  state.seats.forEach(({ id, name }, seat) => {
    const input = byId(`hand-${id}`);
    const column = input.parentElement;
    const { error, value, cards } = hands[seat];
    const text = draft.hands[id] ?? "";
    if (row.children[seat] !== column) row.insertBefore(column, row.children[seat]);
    if (input.value !== text) input.value = text;
    input.enterKeyHint = seat === state.seats.length - 1 ? "done" : "next";
    input.classList.toggle("long", text.length > 4);
    say(column.querySelector("bdi"), name);
    say(byId(`sum-${id}`), cards?.length ? `= ${digits(value)}` : "");
    // "K 1" may be on its way to "K 10", and an empty hand may be next in line.
    const isUnfinished = value === undefined && (!text.trim() || input === document.activeElement);
    const shown = Boolean(error) && (insisting || !isUnfinished);
    input.setAttribute("aria-invalid", shown);
    const words = sentence(gettext("%(name)s: %(problem)s"), { name: bdi(name), problem: error });
    showError(byId(`error-${id}`), shown ? words : null);
  });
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
  const valueOf = ({ by }) => String(state.seats[by]?.id ?? "stock");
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
  if (form.hidden && hadFocus) byId("pad-standing").focus();
  form.classList.toggle("correcting", drafts.isCorrecting());
  drawHeading(draft);
  drawHands(draft, reading.hands, mood.insisting);
  drawEndings(reading, mood);
  const prompt = reading.endings ? "" : gettext("What is left in each hand?");
  say(byId("preview"), reading.round ? describeRound(reading.round, state) : prompt);
  byId("preview").classList.toggle("hint", !reading.round);
}

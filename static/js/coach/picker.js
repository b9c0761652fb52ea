// Tapping cards in on the solver page. The form's two text fields hold the position.

import { blankCard, paintCard } from "../board/card.js";
import { spokenName } from "../board/names.js";
import { gettext, interpolate } from "../i18n.js";
import { JOKER, RANKS, SMALLEST_MELD, declare, formatTable, isMeld, physical } from "../rules.js";
import { noteAddress } from "./address.js";
import { keepInSight } from "./scroll.js";
import { isCard, readCards, readMelds } from "./typed.js";

const HAND = "hand";
const MOST_COPIES = 2;

const form = document.getElementById("solver");
const fields = form.elements;
const picker = document.querySelector(".picker");
const part = (name) => form.querySelector(`.${name}`);

let melds, hand;
// Where the next card goes: HAND, or the index of a meld. One past the last is a new meld.
let place;
let suit = "C";
let isDeclaring = false;

const chosenSlot = () => picker.querySelector('.slot[aria-pressed="true"]');
const cardsAt = (where) => (where === HAND ? hand : (melds[where] ?? []));

function button(className, label, act) {
  const element = Object.assign(document.createElement("button"), { type: "button", className });
  element.setAttribute("aria-label", label);
  element.addEventListener("click", act);
  return element;
}

function cardButton(word, act) {
  const label = interpolate(gettext("Remove %(card)s"), {
    card: isCard(word) ? spokenName(word) : word,
  });
  const element = button(isCard(word) ? "card" : "badge bad", label, act);
  element.append(isCard(word) ? document.createElement("b") : word);
  if (isCard(word)) paintCard(element, word);
  return element;
}

function nameOf(where) {
  if (where === HAND) return gettext("Add to the hand");
  if (where === melds.length) return gettext("New meld");
  return interpolate(gettext("Add to meld %(number)s"), { number: where + 1 });
}

function row(where) {
  const cards = cardsAt(where);
  const element = Object.assign(document.createElement("div"), { className: "picker-row" });
  const pictures = Object.assign(document.createElement("span"), { className: "cards" });
  pictures.append(...cards.map((word, at) => cardButton(word, () => remove(where, at))));
  const slot = button("slot", nameOf(where), () => {
    choose(where);
    chosenSlot().focus();
  });
  slot.textContent = cards.length ? "+" : nameOf(where);
  slot.setAttribute("aria-pressed", where === place);
  element.append(pictures, slot);
  const isFinished = where !== HAND && where !== place && cards.length;
  if (isFinished && !(cards.every(isCard) && isMeld(cards))) {
    const flag = Object.assign(document.createElement("span"), { className: "badge bad" });
    element.append(Object.assign(flag, { textContent: gettext("Not a meld") }));
  }
  return element;
}

function prompt() {
  if (isDeclaring) return gettext("Now tap the card that the joker stands for.");
  if (place === HAND) return gettext("Tap the cards of the hand.");
  if (cardsAt(place).length) return gettext("Tap the next card, or a wrong one to remove it.");
  return gettext("Choose a suit, then tap the cards of a meld.");
}

function draw(news = "") {
  part("picker-melds").replaceChildren(...[...melds.keys(), melds.length].map(row));
  part("picker-hand").replaceChildren(row(HAND));
  part("keypad-prompt").textContent = news || prompt();
  for (const key of part("keypad-suits").children) {
    key.setAttribute("aria-pressed", key.dataset.suit === suit);
  }
  for (const [at, key] of [...part("keypad-cards").children].entries()) {
    const card = at < RANKS.length ? RANKS[at] + suit : JOKER;
    paintCard(key, card);
    key.setAttribute("aria-label", spokenName(card));
  }
}

const keepDraft = () => noteAddress(`?${new URLSearchParams(new FormData(form))}&draft=1`);

function changed() {
  fields.table.value = formatTable(melds);
  fields.hand.value = hand.join(" ");
  keepDraft();
  draw();
}

function choose(where) {
  place = where;
  isDeclaring = false;
  draw();
}

function add(key) {
  if (key === JOKER && place !== HAND) {
    isDeclaring = !isDeclaring;
    return draw();
  }
  const card = isDeclaring ? declare(key) : key;
  isDeclaring = false;
  const copies = [...melds.flat(), ...hand].filter((one) => physical(one) === physical(card));
  if (copies.length >= MOST_COPIES) return draw(gettext("Two packs hold only two of each card."));
  if (place === melds.length) melds.push([]);
  cardsAt(place).push(card);
  return changed();
}

function remove(where, at) {
  cardsAt(where).splice(at, 1);
  place = where;
  if (where !== HAND && !melds[where].length) {
    melds.splice(where, 1);
    place = melds.length;
  }
  changed();
  chosenSlot().focus({ preventScroll: true });
}

function readFields() {
  melds = readMelds(fields.table.value);
  hand = readCards(fields.hand.value);
  // A meld that is not yet whole is the one that was being entered.
  const open = melds.findIndex((meld) => meld.length < SMALLEST_MELD);
  choose(open >= 0 ? open : hand.length ? HAND : melds.length);
}

for (let count = 0; count <= RANKS.length; count++) {
  const key = Object.assign(blankCard("button"), { type: "button" });
  key.addEventListener("click", () => add(key.dataset.card));
  part("keypad-cards").append(key);
}
form.addEventListener("click", ({ target }) => {
  if (!target.closest(".keypad, .keypad-places")) return;
  const { suit: chosen, place: where } = target.closest("button")?.dataset ?? {};
  if (where) choose(where === HAND ? HAND : melds.length);
  if (chosen) {
    suit = chosen;
    draw();
  }
  keepInSight(chosenSlot(), part("felt"));
});
// Whoever types finds the fields open again when the answer comes.
document.getElementById("typed").addEventListener("toggle", ({ target }) => {
  fields.typing.disabled = !target.open;
});
form.addEventListener("input", keepDraft);
fields.table.addEventListener("input", readFields);
fields.hand.addEventListener("input", readFields);
// Going back to this page restores the fields only after scripts have run.
addEventListener("pageshow", readFields);
readFields();

// Three ways to fill a hand: the phone's number keys, a keypad of cards, or its letter keys.

import { gettext } from "../i18n.js";
import { JOKER, RANKS } from "../rules.js";
import * as drafts from "./drafts.js";
import { bdi, byId, element, sentence } from "./dom.js";
import { inputs } from "./entry-view.js";
import { readHand } from "./hands.js";
import { state } from "./state.js";
import { stored } from "../storage.js";

// The choices are values of `inputmode`: with "none", the keypad stands in for the keyboard.
const CARDS = "none";
const preference = stored("pad:keyboard", "numeric");
let active = null;

const target = () => active ?? inputs().find(({ value }) => !value) ?? inputs()[0];

function draw() {
  const input = target();
  const { name } = state.seats[inputs().indexOf(input)];
  for (const each of inputs()) each.classList.toggle("aimed", each === input && !byId("keypad").hidden);
  const cards = element("strong", { dir: "ltr" }, input.value);
  const format = input.value ? gettext("%(name)s has %(cards)s") : gettext("Tap the cards that %(name)s has left.");
  byId("keypad-hand").replaceChildren(...sentence(format, { name: bdi(name), cards }));
}

/** Cards take the place of a total. A lone 7 is a card only if it was tapped here. */
function holdsTotal({ id, value }) {
  return readHand(value).cards?.length === 0 && drafts.current().tapped?.[id] !== value;
}

function write(text) {
  active = target();
  active.value = text;
  active.scrollLeft = active.scrollWidth;
  active.dispatchEvent(new Event("input", { bubbles: true }));
  drafts.update({ tapped: { ...drafts.current().tapped, [active.id]: text === "0" ? null : text } });
}

function next() {
  const all = inputs();
  active = all[(all.indexOf(target()) + 1) % all.length];
  if (all.includes(document.activeElement)) active.focus({ preventScroll: true });
  draw();
}

function press(key) {
  const words = target().value.split(/\s+/).filter(Boolean);
  if (key === "next") {
    next();
  } else if (key === "back") {
    write(words.slice(0, -1).join(" "));
  } else if (key === "out") {
    write("0");
    next();
  } else {
    write(holdsTotal(target()) ? key : [...words, key].join(" "));
  }
}

function useKeyboard(mode) {
  for (const input of inputs()) input.inputMode = mode;
  byId("keypad").hidden = mode !== CARDS;
  byId("entry").elements.keyboard.value = mode;
  draw();
}

export function setUpKeypad() {
  const keypad = byId("keypad");
  for (const card of [...RANKS, JOKER]) {
    const key = element("button", { type: "button", className: "key" }, card === JOKER ? gettext("Joker") : card);
    key.dataset.key = card;
    keypad.querySelector(".keys").append(key);
  }
  // A tap on a key leaves the cursor in the hand that it fills.
  keypad.addEventListener("mousedown", (event) => event.preventDefault());
  keypad.addEventListener("click", ({ target }) => {
    const key = target.closest("[data-key]");
    if (key) press(key.dataset.key);
  });
  byId("hands").addEventListener("focusin", ({ target }) => {
    active = target;
    if (target.inputMode === "numeric") target.select();
    draw();
  });
  byId("entry").querySelector(".keyboards").addEventListener("click", ({ target: radio }) => {
    if (radio.name !== "keyboard") return;
    preference.write(radio.value);
    useKeyboard(radio.value);
    if (matchMedia("(pointer: coarse)").matches) target().focus();
  });
  byId("entry").addEventListener("pad:drawn", () => {
    if (inputs().every((input) => !input.value && input !== document.activeElement)) active = null;
    draw();
  });
  useKeyboard(preference.read());
}

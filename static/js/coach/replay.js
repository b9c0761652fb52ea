// Steps through a finished round, by buttons, keys, the slider and the address.

import { pictureOf } from "../board/card.js";
import { gettext, interpolate } from "../i18n.js";
import { handValue, parseCards } from "../rules.js";
import { noteAddress } from "./address.js";
import { keepInSight } from "./scroll.js";

const RUN_MS = 1400;
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };

const byId = (id) => document.getElementById(id);
const frames = JSON.parse(byId("frames").textContent);
const last = frames.length - 1;
const sharedAddress = byId("move-link").value;

let current = 0;
let running = null;

const goalOf = (way) => ({ first: 0, previous: current - 1, next: current + 1, last })[way];

function drawHands({ hands, mover, drawn }) {
  for (const [seat, row] of [...document.querySelector(".replay-hands").children].entries()) {
    const cards = parseCards(hands[seat]);
    const picture = pictureOf(cards);
    if (seat === mover) picture.children[cards.indexOf(drawn)]?.classList.add("from-hand");
    row.querySelector(".cards").replaceWith(picture);
    row.querySelector(".hint").textContent = interpolate(gettext("hand worth %(value)s"), {
      value: handValue(cards),
    });
    row.setAttribute("aria-current", seat === mover);
    if (seat === mover) keepInSight(row, row.parentElement);
  }
}

function show(move) {
  current = Math.max(0, Math.min(last, move));
  const frame = frames[current];
  const counts = { move: current, last, stock: frame.stock };
  byId("position").dataset.position = JSON.stringify(frame.position);
  byId("caption").textContent = frame.caption;
  byId("counter").textContent = interpolate(
    gettext("Move %(move)s of %(last)s · %(stock)s in the stock"),
    counts,
  );
  byId("move").value = current;
  drawHands(frame);
  for (const button of document.querySelectorAll("[data-go]")) {
    const goal = goalOf(button.dataset.go);
    button.setAttribute("aria-disabled", goal === current || !frames[goal]);
  }
  if (current === last) stop();
  const query = `?move=${current}`;
  byId("move-link").value = sharedAddress + query;
  noteAddress(query);
}

function stop() {
  clearInterval(running);
  running = null;
  byId("run").setAttribute("aria-pressed", false);
}

function run() {
  running = setInterval(() => show(current + 1), RUN_MS);
  byId("run").setAttribute("aria-pressed", true);
  show(current === last ? 0 : current + 1);
}

function go(move) {
  stop();
  show(move);
}

byId("run").addEventListener("click", () => (running ? stop() : run()));
byId("move").addEventListener("input", ({ target }) => go(target.valueAsNumber));
for (const button of document.querySelectorAll("[data-go]")) {
  button.addEventListener("click", () => go(goalOf(button.dataset.go)));
}
document.addEventListener("keydown", (event) => {
  const hasOwnKeys = event.target.closest("input, dialog, .board");
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
  if (!KEYS[event.key] || hasOwnKeys || isShortcut) return;
  event.preventDefault();
  go(goalOf(KEYS[event.key]));
});

show(Number.parseInt(new URLSearchParams(location.search).get("move"), 10) || 0);

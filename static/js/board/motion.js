// Shows where cards went: each one glides or flies from where it was to where it now is.

import { blankCard, paintCard } from "./card.js";

const STEP_MS = 170;
const CROSSING_MS = 260;
const PLAY_MS = 550;
const STAGGER_MS = 70;
// The time for each stage of a play that unfolds, and the longest that all of them may take.
const STAGE_MS = 900;
const UNFOLDING_MS = 6000;
// A card at the stock or in an opponent's fan, against its size when it has arrived.
const FAR_SCALE = 0.45;
const EASING = "cubic-bezier(0.3, 0.6, 0.25, 1)";

// Each card that is in the air, and the copy that flies for it.
const flights = new Map();
let restsAt = 0;

export const isStill = () =>
  document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Milliseconds for which cards will still move. More may follow, so ask again after that. */
export const timeToRest = () => Math.max(0, restsAt - Date.now());

function keepBusy(duration) {
  restsAt = Math.max(restsAt, Date.now() + duration);
}

/** Show each stage for a moment, then `finish`. Gives a function that stops it. */
export function showInTurn(stages, show, finish) {
  const pause = Math.min(STAGE_MS, UNFOLDING_MS / stages.length);
  let timer;
  function next([stage, ...later]) {
    if (!stage) return finish();
    timer = setTimeout(next, pause, later);
    keepBusy(pause + STAGGER_MS);
    show(stage);
  }
  next(stages);
  return () => clearTimeout(timer);
}

/** The timing of the `place`th of several cards that set off one after another. */
export const staggered = (place, duration = PLAY_MS) => ({
  duration,
  delay: STAGGER_MS * place,
  easing: EASING,
  fill: "backwards",
});

/** Where each of the elements, by card id, is on the screen. */
export const measure = (elements) =>
  new Map([...elements].map(([id, element]) => [id, element.getBoundingClientRect()]));

/** The distance from the middle of one rectangle to the middle of another, as CSS lengths. */
export const offset = (from, to) => [
  `${to.x + to.width / 2 - from.x - from.width / 2}px`,
  `${to.y + to.height / 2 - from.y - from.height / 2}px`,
];

/**
 * `startOf(id)` gives `{box, isNew, crosses}`: where a card was, whether it lay face down there, and
 * whether that was outside the area in which it now lies. Without a `box` it simply appears.
 */
export function glide(elements, startOf, { slow = false } = {}) {
  if (isStill()) return;
  const grounded = [...elements].filter(([, element]) => !flights.has(element));
  for (const [, element] of grounded) {
    for (const running of element.getAnimations()) running.cancel();
  }
  let arrivals = 0;
  for (const [id, end] of measure(grounded)) {
    const { box, isNew, crosses } = startOf(id);
    if (!box || !end.width || Math.hypot(box.x - end.x, box.y - end.y) < 2) continue;
    const quick = crosses ? CROSSING_MS : STEP_MS;
    const timing = isNew ? staggered(arrivals++) : staggered(0, slow ? PLAY_MS : quick);
    const scale = isNew ? FAR_SCALE : box.width / end.width;
    const path = [`translate(${offset(end, box)}) scale(${scale})`, "none"];
    if (isNew || crosses) fly(elements.get(id), end, path, timing, isNew);
    else elements.get(id).animate({ transform: path }, timing);
    keepBusy(timing.delay + timing.duration);
  }
}

/** The table and the hand clip what leaves them, so a copy flies. The card can be tapped at once. */
function fly(element, end, path, timing, turnsOver) {
  const copy = blankCard("span");
  paintCard(copy, element.dataset.card);
  copy.classList.add("flying");
  copy.setAttribute("aria-hidden", "true");
  aim(copy, end);
  document.body.append(copy);
  flights.set(element, copy);
  const flight = copy.animate({ transform: path }, timing);
  element.animate({ opacity: [0, 0] }, timing);
  if (turnsOver) {
    const back = Object.assign(document.createElement("span"), { className: "card back" });
    const even = { ...timing, easing: "linear" };
    copy.append(back);
    copy.animate({ opacity: [0, 1, 1], offset: [0, 0.02, 1] }, even);
    back.animate({ opacity: [1, 1, 0, 0], offset: [0, 0.3, 0.5, 1] }, even);
  }
  flight.onfinish = () => land(element);
}

function aim(copy, { x, y, width }) {
  Object.assign(copy.style, { left: `${x}px`, top: `${y}px`, fontSize: `${width}px` });
}

function land(element) {
  flights.get(element)?.remove();
  flights.delete(element);
}

/** After the cards have been drawn again: flights follow them, or end with those that have gone. */
export function steerFlights() {
  for (const [element, copy] of flights) {
    if (element.isConnected) aim(copy, element.getBoundingClientRect());
    else land(element);
  }
}

// A control that has just appeared under the finger ignores it for a moment, so that the second
// half of a double tap presses nothing. It does not matter what brought the control there: after
// each tap, this watches the spot. Controls that were there already go on working, as do keys.

import { stored } from "./storage.js";

const DEAF_MS = 500;
// A slow answer can arrive just as its impatient sender taps again.
const WATCH_MS = 3000;
// In pixels: how far a second tap strays, and how far a control may move and be where it was.
const REACH = 16;
const DRIFT = 24;
const lastTap = stored("rummy:tap", null, "sessionStorage");

const CONTROLS = "a, button, dialog, input, label, select, summary, tr[data-round], .stock";
const PURPOSE = /^(id|name|value|href|hx-(get|post)|data-(action|id|key|open|round|send|values))$/;

// The last tap as `{x, y, at}`, and the controls seen around it: where, and since when.
let tap = null;
let seen = new Map();
let deaf = [];
let frame = 0;
let press = null;

/** Controls are told apart by what they do, as a swap makes new elements and reuses old ones. */
function purposeOf(control) {
  const given = [...control.attributes].filter(({ name }) => PURPOSE.test(name));
  const purpose = given.map(({ name, value }) => `${name}=${value}`).sort().join();
  return `${control.form?.getAttribute("action")} ${purpose || control.textContent}`;
}

function controlsAround({ x, y }, steps) {
  const offsets = Array.from({ length: 2 * steps + 1 }, (_, step) => (step - steps) * REACH);
  const hits = offsets.flatMap((dx) => offsets.map((dy) => document.elementFromPoint(x + dx, y + dy)));
  return new Set(hits.map((hit) => hit?.closest(CONTROLS)).filter(Boolean));
}

/** When the control came to where it is. One that was not there before is noted as of `now`. */
function arrivalOf(control, now) {
  const { x, y } = control.getBoundingClientRect();
  const purpose = purposeOf(control);
  const places = seen.get(purpose) ?? [];
  const known = places.find((place) => Math.hypot(place.x - x, place.y - y) <= DRIFT);
  if (!known) seen.set(purpose, [...places, { x, y, since: now }]);
  return known?.since ?? now;
}

function stopWatching() {
  cancelAnimationFrame(frame);
  for (const control of deaf.splice(0)) control.style.pointerEvents = "";
}

function freshControls() {
  const now = Date.now();
  if (!tap || now - tap.at > WATCH_MS) return [];
  return [...controlsAround(tap, 1)].filter((control) => now - arrivalOf(control, now) < DEAF_MS);
}

// The style tells a program that drives the page to wait, where a dropped click would stall it.
// A dialog stands for its backdrop here, and would pass the style on to all that it holds.
function deafen(controls) {
  deaf = controls.filter((control) => !control.matches("dialog"));
  for (const control of deaf) control.style.pointerEvents = "none";
  // A deaf control needs one more frame, even if the time ran out during this one.
  if (deaf.length || (tap && Date.now() - tap.at <= WATCH_MS)) frame = requestAnimationFrame(watch);
}

function watch() {
  stopWatching();
  deafen(freshControls());
}

// Such a program also listens on the window. It must see that its press missed, to try again.
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

function controlsToIgnore() {
  // The browser has already aimed this press past these, even if their time has just run out.
  const passedOver = [...deaf];
  stopWatching();
  return [...passedOver, ...freshControls()];
}

// A program can scroll a control to the spot and press it within one frame, and may listen first.
function onApproach() {
  deafen(controlsToIgnore());
}

function onPress(event) {
  const point = { x: event.clientX, y: event.clientY };
  const ignoring = controlsToIgnore();
  const [control] = controlsAround(point, 0);
  press = { ...point, isIgnored: ignoring.includes(control) };
  if (press.isIgnored) {
    swallow(event);
    deafen(ignoring);
    return;
  }
  tap = null;
  seen = new Map();
  for (const each of controlsAround(point, 2)) arrivalOf(each, 0);
}

function onClick(event) {
  if (!press || !event.isTrusted) return;
  const { x, y, isIgnored } = press;
  press = null;
  if (isIgnored) return swallow(event);
  const control = event.target.closest(CONTROLS);
  const cameDuringPress = control && !seen.has(purposeOf(control));
  if (cameDuringPress) swallow(event);
  tap = { x, y, at: Date.now() };
  frame = requestAnimationFrame(watch);
  lastTap.write(tap);
}

/** All that a new page shows has just appeared, perhaps under the finger that asked for it. */
function startPage() {
  tap = lastTap.read();
  seen = new Map();
  watch();
}

const FIRST = { capture: true };
window.addEventListener("pointerover", onApproach, FIRST);
window.addEventListener("pointermove", onApproach, FIRST);
window.addEventListener("pointerdown", onPress, FIRST);
window.addEventListener("mousedown", (event) => press?.isIgnored && swallow(event), FIRST);
window.addEventListener("click", onClick, FIRST);
window.addEventListener("keydown", () => (press = null), FIRST);
window.addEventListener("pointercancel", () => (press = null), FIRST);
window.addEventListener("pageshow", ({ persisted }) => persisted && startPage());
startPage();

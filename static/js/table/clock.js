// Counts the turn's time down. The server keeps the real clock, and sends how much is left.

import { cue } from "../board/feedback.js";
import { digits, gettext, interpolate, ngettext } from "../i18n.js";

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const WARNING_SECONDS = 10;
const TICK_MS = 250;

function timeLeft(seconds) {
  if (seconds < HOUR) {
    return digits(`${Math.floor(seconds / MINUTE)}:${String(seconds % MINUTE).padStart(2, "0")}`);
  }
  const count = Math.round(seconds / (seconds < 2 * DAY ? HOUR : DAY));
  const format =
    seconds < 2 * DAY
      ? ngettext("%(count)s hour", "%(count)s hours", count)
      : ngettext("%(count)s day", "%(count)s days", count);
  return interpolate(format, { count });
}

export function followClock() {
  const clock = document.getElementById("clock");
  let deadline = null;

  function tick() {
    const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    const urgent = deadline !== null && seconds <= WARNING_SECONDS;
    const mine = document.getElementById("status").hasAttribute("data-my-turn");
    if (urgent && mine && !clock.classList.contains("urgent")) {
      cue("turn");
      document.querySelector(".board-news").textContent = gettext("Your time is nearly up.");
    }
    clock.classList.toggle("urgent", urgent);
    clock.hidden = deadline === null;
    const text = deadline === null ? "" : timeLeft(seconds);
    // An open result hides the table's clock, so it has one of its own.
    for (const face of document.querySelectorAll("#clock > span, #result-turn > b")) {
      if (face.textContent !== text) face.textContent = text;
    }
  }

  setInterval(() => deadline && tick(), TICK_MS);
  return () => {
    const { dataset } = document.getElementById("position");
    if (dataset.clock === undefined) return;
    deadline = dataset.clock ? Date.now() + Number(dataset.clock) : null;
    // Used once: an update that brings no new position must not wind the clock back.
    delete dataset.clock;
    tick();
  };
}

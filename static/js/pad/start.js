// The start page: a tap on a recent name or line-up fills the seats.

import { gettext, pgettext } from "../i18n.js";
import "./forms.js";

const form = document.getElementById("start");
const seats = [...form.querySelectorAll(".name-row input")];
const seatOf = (name) => seats.find(({ value }) => value.trim() === name);

function fill(seat, name) {
  seat.value = name;
  seat.dispatchEvent(new Event("input", { bubbles: true }));
}

function toggle(name) {
  const taken = seatOf(name);
  const free = seatOf("");
  if (taken) fill(taken, "");
  else if (free) fill(free, name);
}

/** Marks the seated names, and says what is chosen behind the folded options. */
function draw() {
  for (const button of form.querySelectorAll("[data-name]")) {
    button.setAttribute("aria-pressed", Boolean(seatOf(button.textContent)));
  }
  const preset = form.querySelector("[name=preset]:checked")?.closest("label").querySelector("strong");
  const { value, max, valueAsDate } = form.elements.played_on;
  const format = { dateStyle: "medium", timeZone: "UTC" };
  const day = valueAsDate && value !== max ? valueAsDate.toLocaleDateString(document.documentElement.lang, format) : gettext("Today");
  document.getElementById("options-chosen").textContent = [preset?.textContent, day].filter(Boolean).join(pgettext("separator", " · "));
}

form.addEventListener("input", draw);
form.addEventListener("click", ({ target }) => {
  const chip = target.closest("[data-name]");
  if (chip) toggle(chip.textContent);
  const names = target.closest("[data-line-up]")?.querySelectorAll("bdi");
  if (!names) return;
  seats.forEach((seat, index) => fill(seat, names[index]?.textContent ?? ""));
  form.querySelector(".primary").focus();
});
// A browser cannot point at a wrong date while it is folded away.
form.addEventListener("invalid", ({ target }) => target.closest("details")?.toggleAttribute("open", true), true);
draw();

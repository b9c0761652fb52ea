// Browsers offer only a Gregorian date box. This hides each one behind a Persian day, month and
// year. The box still holds the value and fires the events, so forms and scripts see no change.

import { digits, gettext } from "../i18n.js";
import { fromPersian, monthName, toPersian } from "./calendar.js";

const YEARS_BACK = 80;
const YEARS_AHEAD = 10;

const range = (first, last) => Array.from({ length: last - first + 1 }, (_, step) => first + step);
const thisYear = () => toPersian(new Date().toISOString()).year;

function yearsFor({ value, max }) {
  const last = Math.min(thisYear() + YEARS_AHEAD, max ? toPersian(max).year : Infinity);
  const years = new Set(range(thisYear() - YEARS_BACK, last));
  if (value) years.add(toPersian(value).year);
  return [...years].sort((one, other) => other - one);
}

function selectFor(box, part, label, numbers, nameOf = digits) {
  const select = Object.assign(document.createElement("select"), { id: `${box.id}-${part}`, required: box.required });
  select.setAttribute("aria-label", label);
  for (const name of ["aria-describedby", "aria-invalid"]) {
    if (box.hasAttribute(name)) select.setAttribute(name, box.getAttribute(name));
  }
  select.append(new Option(label, ""), ...numbers.map((number) => new Option(nameOf(number), number)));
  return select;
}

function show(box, selects) {
  if (!box.value) return;
  for (const [part, number] of Object.entries(toPersian(box.value))) selects[part].value = number;
}

function store(box, selects, changed) {
  // A short month shows its last day in place of the 31st, which comes back with a longer one.
  if (changed === selects.day || !changed.value) selects.day.dataset.chosen = changed.value;
  selects.day.value = selects.day.dataset.chosen || selects.day.value;
  // Emptying one part empties the date. Choosing one fills in the year, which is mostly this one.
  if (changed.value) selects.year.value ||= thisYear();
  else for (const select of Object.values(selects)) select.value = "";
  const [day, month, year] = Object.values(selects).map(({ value }) => Number(value));
  // Half a date must not be sent as no date.
  for (const select of Object.values(selects)) select.required = box.required || Boolean(year);
  const value = day && month ? fromPersian({ year, month, day }) : "";
  const isNew = value !== box.value;
  box.value = value;
  show(box, selects);
  if (isNew) for (const type of ["input", "change"]) box.dispatchEvent(new Event(type, { bubbles: true }));
}

function replace(box) {
  const selects = {
    day: selectFor(box, "day", gettext("Day"), range(1, 31)),
    month: selectFor(box, "month", gettext("Month"), range(1, 12), monthName),
    year: selectFor(box, "year", gettext("Year"), yearsFor(box)),
  };
  const group = Object.assign(document.createElement("div"), { className: "persian-date" });
  group.setAttribute("role", "group");
  group.append(...Object.values(selects));
  for (const label of [...box.labels]) {
    group.setAttribute("aria-label", label.textContent.trim());
    label.htmlFor = selects.day.id;
  }
  group.addEventListener("input", (event) => event.stopPropagation());
  group.addEventListener("change", (event) => {
    event.stopPropagation();
    store(box, selects, event.target);
  });
  // Read-only keeps the browser from objecting to a box that it cannot show. The server checks.
  Object.assign(box, { hidden: true, readOnly: true });
  box.after(group);
  show(box, selects);
}

function replaceAll() {
  document.querySelectorAll("input[type=date]:not([hidden])").forEach(replace);
}

// After the page's own scripts, which may put back a date that was chosen before a reload.
document.addEventListener("DOMContentLoaded", () => {
  replaceAll();
  new MutationObserver(replaceAll).observe(document.body, { childList: true, subtree: true });
});
// Ahead of the listeners that give the focus back after a swap.
document.addEventListener("htmx:afterSwap", replaceAll, { capture: true });

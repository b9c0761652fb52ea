// The start page's dialog for a result without rounds. No match exists until it is saved.

import { gettext, interpolate } from "../i18n.js";
import { byId, isSound } from "./dom.js";
import { moveOnEnter } from "./forms.js";
import { asciiDigits } from "./hands.js";
import { readWhole } from "./rule-book.js";

const LARGEST_TOTAL = 1e9;

const dialog = byId("just-result");
moveOnEnter(dialog);

/** As `TotalField` reads it: a comma before exactly three digits may as well mark thousands. */
function readTotal(text) {
  const typed = asciiDigits(text).replace(/\p{Cf}/gu, "").trim().replace("–", "-").replace(/٫|[,،](?!\d{3}$)/, ".");
  if (!typed) return { value: null };
  if (/^[-+]?(\d+\.?\d*|\.\d+)$/.test(typed) && Math.abs(typed) <= LARGEST_TOTAL) return { value: Number(typed) };
  return { error: gettext("Enter a number, such as 180, -15 or 12.5.") };
}

/** Everyone has a value, or nobody. */
function readAll(fields, read, missing) {
  const found = fields.map(({ value }) => read(value));
  const isBegun = found.some(({ value }) => value !== null);
  const problems = found.map(({ value, error }, seat) => [fields[seat], error ?? (isBegun && value === null && missing)]);
  return { values: found.map(({ value }) => value), problems, isBegun };
}

function fieldsFor(kind, labels) {
  const rows = [...dialog.querySelectorAll(`[data-${kind}-row]`)];
  rows.forEach((row, seat) => {
    const label = row.querySelector("label");
    row.hidden = seat >= labels.length;
    if (label.textContent !== labels[seat]) row.querySelector("input").value = "";
    label.textContent = labels[seat] ?? "";
  });
  return rows.slice(0, labels.length).map((row) => row.querySelector("input"));
}

/** Calls `onResult` with a `[total, place]` for each name. */
export function askResult(names, onResult) {
  const totalFields = fieldsFor("total", names);
  const placeFields = fieldsFor("place", names.map((name) => interpolate(gettext("Place of %(name)s"), { name })));
  dialog.onsubmit = (event) => {
    event.preventDefault();
    const totals = readAll(totalFields, readTotal, gettext("Enter this total too, even if it is 0."));
    const places = readAll(placeFields, (text) => readWhole(text, 1, names.length), gettext("Give everyone a place, or nobody."));
    if (!totals.isBegun && !places.isBegun) totals.problems[0][1] = gettext("Enter everyone’s total, or everyone’s place.");
    if (isSound([...totals.problems, ...places.problems])) onResult(names.map((_, seat) => [totals.values[seat], places.values[seat]]));
  };
  dialog.showModal();
  totalFields[0].focus();
}

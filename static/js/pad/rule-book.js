// The presets, and each house rule's values and words, as the page carries them.

import { gettext, interpolate } from "../i18n.js";
import { byId } from "./dom.js";
import { asciiDigits } from "./hands.js";

export const MOST_PLAYERS = 5;
export const book = JSON.parse(byId("rule-book").textContent);

/** `{value}`, which is null for an empty field, or `{error}`. */
export function readWhole(text, low, high) {
  const typed = asciiDigits(text).trim();
  if (!typed) return { value: null };
  if (/^\d+$/.test(typed) && typed >= low && typed <= high) return { value: Number(typed) };
  return { error: interpolate(gettext("Enter a whole number from %(low)s to %(high)s."), { low, high }) };
}

/** As `RulesForm` reads them. Gives the rules, and `[field, message]` for each box that counts. */
export function readRules({ elements }) {
  const length = elements.namedItem("length").value;
  const implied = { ...book.presets[elements.preset.value], rounds: length === "custom" ? undefined : Number(length) };
  const rules = {};
  const problems = Object.entries(book.rules).map(([name, { choices, low, high }]) => {
    const field = elements[name];
    const typed = choices.length ? { value: choices[field.selectedIndex][0] } : readWhole(field.value, low, high);
    const read = implied[name] === undefined ? typed : { value: implied[name] };
    rules[name] = read.value ?? book.presets.standard[name];
    return [field, read.error];
  });
  return { rules, problems };
}

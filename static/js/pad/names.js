// Players' names: tidied and checked as the server does, and told apart where there is little room.

import { digits, gettext } from "../i18n.js";
import { element } from "./dom.js";
import { asciiDigits } from "./hands.js";

// Letters that the narrowest column shows before it cuts a name short.
const ROOM = 4;
const SAME_LETTER = { "ي": "ی", "ى": "ی", "ك": "ک", "ـ": "", "\u200c": " " };

/** As `tidy` and `name_key` in games/web/text.py. */
export function tidy(text) {
  const visible = text.normalize("NFC").replace(/\s/g, " ").replace(/(?!\u200c|\u200d)[\p{Cc}\p{Cf}\p{Cs}]/gu, "");
  return visible.replace(/ +/g, " ").replace(/^(?:\s|\u200c|\u200d)+|(?:\s|\u200c|\u200d)+$/g, "");
}

export function nameKey(name) {
  const folded = tidy(name).normalize("NFKC").toUpperCase().toLowerCase();
  return tidy(asciiDigits(folded.replace(/[يىكـ]|\u200c/g, (letter) => SAME_LETTER[letter])));
}

/** For each name, the message if it repeats an earlier one. */
export function twinErrors(names) {
  const keys = names.map(nameKey);
  return keys.map((key, index) => key && keys.indexOf(key) < index && gettext("Two players have this name. Add an initial to one."));
}

/** A name as the start that it shares with another, and the rest. A word is kept whole if it can be. */
function split(name, others) {
  const letters = [...name];
  const shared = (other) => [...letters, null].findIndex((letter, index) => letter?.toLowerCase() !== [...other][index]?.toLowerCase());
  const cut = Math.min(Math.max(0, ...others.map(shared)), letters.length - 1);
  if (cut < ROOM) return [name, ""];
  const word = letters.lastIndexOf(" ", cut) + 1;
  const start = word && word >= cut - 1 ? word : cut;
  return [letters.slice(0, start).join(""), letters.slice(start).join("")];
}

/** A label for each seat. When cut short it keeps what tells it apart, and it has its seat's colour. */
export function seatLabels(seats) {
  const names = seats.map(({ name }) => name);
  const parts = names.map((name, seat) => split(name, names.filter((_, other) => other !== seat)));
  const glimpses = parts.map(([head, rest]) => (rest ? head[0] + rest.slice(0, 2) : head).toLowerCase());
  return parts.map(([head, rest], seat) => {
    const isAlike = glimpses.filter((glimpse) => glimpse === glimpses[seat]).length > 1;
    const number = isAlike && element("span", { className: "seat-number", "aria-hidden": true }, `${digits(seat + 1)} `);
    const words = rest ? [element("span", { className: "head" }, head), element("span", { className: "rest" }, rest)] : head;
    return element("bdi", { className: `seat-name tone-${(seat % 5) + 1}${rest ? " split" : ""}`, title: names[seat] }, number, words);
  });
}

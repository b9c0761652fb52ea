// The dialog that renames, reorders and swaps players. Only what was changed in it is sent.

import { gettext, interpolate, isolate } from "../i18n.js";
import { byId, element, icon, isSound } from "./dom.js";
import { moveSeats } from "./forms.js";
import { tidy, twinErrors } from "./names.js";
import { leagueOf } from "./starting.js";
import { make, state } from "./state.js";
import * as shelf from "./shelf.js";

const NAME_LENGTH = 40;

const dialog = byId("players");
const list = dialog.querySelector("ol");
// The seats as they were when it was opened.
let shown = [];

function fieldFor(seat, id) {
  if (!state.league) {
    const input = element("input", { id, value: seat.name, maxLength: NAME_LENGTH, dir: "auto", autocomplete: "off" });
    input.setAttribute("list", "recent-names");
    return input;
  }
  const names = new Map([...leagueOf(state).players, ...shown].map(({ player, name }) => [player, name]));
  return element("select", { id }, [...names].map(([player, name]) => new Option(name, player, false, player === seat.player)));
}

function row(seat, index) {
  const id = `seat-${index}`;
  const label = element("label", { htmlFor: id }, interpolate(gettext("In the place of %(name)s"), seat));
  const mover = (way, format) =>
    element("button", { type: "button", className: "button icon-only", "data-move": way, "aria-label": interpolate(format, seat) }, icon(way));
  const field = element("div", { className: "field" }, label, fieldFor(seat, id));
  return element("li", { "data-seat": index }, field, mover("up", gettext("Move %(name)s up")), mover("down", gettext("Move %(name)s down")));
}

function open(event) {
  // Without the league's list of players, the server's own page has to do.
  if (state.league && !leagueOf(state)) return;
  event.preventDefault();
  shown = state.seats;
  list.replaceChildren(...shown.map(row));
  const known = shelf.storedSlugs().flatMap((slug) => shelf.sheet(slug).read().seats.map(({ name }) => name));
  byId("recent-names").replaceChildren(...[...new Set(known)].map((name) => new Option("", name)));
  dialog.showModal();
}

function save(event) {
  event.preventDefault();
  const rows = [...list.children].map((item) => {
    const field = item.querySelector("input, select");
    const who = state.league ? { name: field.selectedOptions[0].text, player: Number(field.value) } : { name: tidy(field.value), player: null };
    return { field, who, seat: shown[item.dataset.seat] };
  });
  const twins = twinErrors(rows.map(({ who }) => who.name));
  const twice = (name) => interpolate(gettext("%(name)s is in this match twice."), { name: isolate(name) });
  const problemOf = ({ name }, twin) => (name ? twin && (state.league ? twice(name) : twin) : gettext("Every seat needs a name."));
  if (!isSound(rows.map(({ field, who }, index) => [field, problemOf(who, twins[index])]))) return;
  const renamed = rows.filter(({ who, seat }) => who.name !== seat.name).map(({ who, seat }) => [seat.id, who]);
  const order = rows.some(({ seat }, index) => seat !== shown[index]) ? rows.map(({ seat }) => seat.id) : undefined;
  if (dialog.open && (order || renamed.length)) make({ action: "players", order, seats: Object.fromEntries(renamed) });
  dialog.close();
}

export function setUpPlayers() {
  byId("to-players").addEventListener("click", open);
  dialog.addEventListener("submit", save);
  moveSeats(list);
}

// The top of the sheet: the running totals while the match is on, and the places after it.

import { digits, gettext, interpolate, ngettext } from "../i18n.js";
import { bdi, element, icon, sentence } from "./dom.js";
import { seatLabels } from "./names.js";
import { dealerOf } from "./scoring.js";
import { figure, verdictOf } from "./words.js";

const hint = (words) => element("p", { className: "hint" }, words);

function totals({ lines, seats, rules }) {
  const leading = Math.max(...lines.map(({ running }) => running));
  const labels = seatLabels(seats);
  const items = lines.map(({ running, toGo }, seat) =>
    element(
      "li",
      { className: running && running === leading ? "leads" : "" },
      labels[seat],
      element("strong", { className: "figure", "data-total": "" }, digits(running)),
      element("progress", { max: rules.rounds ? Math.max(1, leading) : rules.target, value: running, "aria-hidden": true }),
      toGo > 0 && element("span", { className: "hint" }, interpolate(gettext("%(points)s to go"), { points: toGo })),
    ),
  );
  return element("ul", { className: "seats" }, items);
}

function upNext(sheet) {
  const { rounds, seats, rules } = sheet;
  const format = rules.rounds
    ? gettext("Round %(number)s of %(rounds)s · %(name)s deals")
    : gettext("Round %(number)s · %(name)s deals · Playing to %(target)s");
  const dealer = seats[dealerOf(sheet)];
  return element("p", { className: "up-next" }, sentence(format, { ...rules, number: rounds.length + 1, name: bdi(dealer.name) }));
}

export const runningView = (sheet) => [totals(sheet), upNext(sheet)];

function bonuses({ running, gameBonus, roundBonus, won }, rules) {
  const term = (label, value) => element("div", {}, element("dt", {}, label), element("dd", { dir: "ltr" }, digits(value)));
  const rounds = ngettext("%(rounds)s round won, for %(bonus)s", "%(rounds)s rounds won, %(bonus)s each", won);
  return element(
    "dl",
    { className: "sum" },
    term(gettext("Points from rounds"), running),
    gameBonus > 0 && term(interpolate(gettext("Reached %(target)s"), rules), `+${gameBonus}`),
    roundBonus > 0 && term(interpolate(rounds, { rounds: won, bonus: rules.round_bonus }), `+${roundBonus}`),
  );
}

function places({ lines, rows, rules }) {
  const items = [...lines].sort((one, other) => one.place - other.place || other.total - one.total).map((line) =>
    element(
      "li",
      { className: line.place === 1 ? "winner" : "" },
      element("span", { className: "place" }, digits(line.place)),
      element("strong", {}, bdi(line.seat.name), line.place === 1 && [" ", icon("trophy")]),
      (rows.length > 0 || line.seat.given[0] !== null) && element("span", { className: "figure", dir: "ltr" }, figure(line.total)),
      line.gameBonus + line.roundBonus > 0 && bonuses(line, rules),
    ),
  );
  return element("ol", { className: "places stack tight" }, items);
}

function notes({ lines, rows, rules, finishedEarly, playedOut }) {
  if (!rows.length) return [];
  if (lines.every(({ seat }) => seat.given[1])) return hint(gettext("These places were entered by hand, and do not follow the rounds."));
  const overtaken = lines.some(({ place, toGo }) => place === 1 && !toGo) ? [] : lines.filter(({ toGo }) => !toGo);
  const why = gettext("%(name)s reached the target, but was overtaken: the bonus for each round won is added last, and places go by the final totals.");
  const hasBrokenTie = lines.some((one) => lines.some((other) => one.total === other.total && one.place !== other.place));
  const early = rules.rounds
    ? gettext("The match was finished early.")
    : gettext("The match was finished early, so nobody gets the bonus for reaching the target.");
  return [
    overtaken.map(({ seat }) => element("p", { className: "notice" }, sentence(why, { name: bdi(seat.name) }))),
    hasBrokenTie && hint(gettext("Of two equal totals, the better place goes to whoever had less left in hand over the whole match.")),
    finishedEarly && !playedOut && hint(early),
  ];
}

export function finalView(sheet) {
  const heading = element("h2", {}, verdictOf(sheet));
  if (!sheet.stopped) return [heading, places(sheet), notes(sheet)];
  return [heading, element("p", {}, gettext("A stopped match has no winner and no closing bonuses."))];
}

/** What a screen reader says after each change. */
export function spokenView(sheet) {
  const each = ({ seat, running }) => [bdi(seat.name), ` ${digits(running)}. `];
  return element("span", {}, sheet.over ? verdictOf(sheet) : sheet.lines.map(each));
}

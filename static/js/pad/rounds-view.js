// The table of rounds: running totals, with the points won and the hands left.

import { digits, gettext, interpolate } from "../i18n.js";
import { element, icon, show } from "./dom.js";
import { seatLabels } from "./names.js";

const small = (words, className = "") => element("small", { className }, words);

function cell({ round, counts, running, winners, points, left, undercut }, { id }, seat) {
  const won = winners.includes(seat);
  let ending = won && undercut && gettext("undercut");
  if (round.by === id) ending = round.end === "out" ? gettext("went out") : gettext("knocked");
  return element(
    "td",
    { className: won ? "won" : "" },
    counts && element("span", { className: "running" }, digits(running[seat])),
    won && [" ", element("span", { className: "gain", dir: "ltr" }, `+${digits(points[seat])}`)],
    small(interpolate(gettext("%(value)s left"), { value: left[seat] })),
    ending && small(ending, "ending"),
  );
}

function row(scored, number, { seats, canScore }, marksUnsent) {
  const label = interpolate(gettext("Correct round %(number)s"), { number });
  const button = { type: "button", id: `correct-${number}`, className: "round-number", "aria-label": label };
  const heading = element(
    "th",
    { scope: "row" },
    canScore ? element("button", button, digits(number), icon("edit")) : digits(number),
    scored.counts ? scored.round.end === "stock" && small(gettext("empty stock")) : small(gettext("does not count")),
    marksUnsent && scored.round.unsent && small(gettext("Unsent"), "not-sent"),
  );
  const properties = { className: scored.counts ? "" : "surplus", ...(canScore && { "data-round": number }) };
  return element("tr", properties, heading, seats.map((seat, index) => cell(scored, seat, index)));
}

function footer({ lines, over, stopped }) {
  const line = (className, label, cellOf) => element("tr", { className }, element("th", { scope: "row" }, label), lines.map(cellOf));
  // Once the panel of running totals has given way to the places, this row is where they stand.
  const running = over ? { "data-total": "" } : {};
  return [
    line("totals", gettext("Points"), (each) => element("td", running, digits(each.running))),
    line("", gettext("Rounds won"), ({ won }) => element("td", {}, digits(won))),
    over && !stopped && line("totals", gettext("With bonuses"), ({ place, total }) => element("td", { className: place === 1 ? "won" : "" }, digits(total))),
  ];
}

export function drawRounds(table, sheet, marksUnsent) {
  const names = seatLabels(sheet.seats).map((label) => element("th", { scope: "col" }, label));
  show(table.tHead, element("tr", {}, element("th", { scope: "col" }, gettext("Round")), names));
  show(table.tBodies[0], sheet.rows.map((scored, index) => row(scored, index + 1, sheet, marksUnsent)));
  show(table.tFoot, sheet.rows.length > 0 && footer(sheet));
}

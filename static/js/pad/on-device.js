// The start page's list of matches on this device: all without the server, else those that are unsent.

import { gettext, interpolate } from "../i18n.js";
import { bdi, byId, element, show } from "./dom.js";
import * as outbox from "./outbox.js";
import { addressOf } from "./server.js";
import * as shelf from "./shelf.js";
import { dayOf, figure, joined, verdictOf } from "./words.js";

/** Newest first. */
export function sheetsOf(slugs) {
  const sheets = [...new Set(slugs)].map((slug) => outbox.sheetOf(slug)).filter(Boolean);
  const began = ({ beganAt, unsent }) => beganAt ?? unsent[0].at;
  return sheets.sort((one, other) => began(other) - began(one));
}

function badge({ unsent }) {
  if (unsent.some(({ refused, rival }) => refused || rival)) return element("span", { className: "badge bad" }, gettext("Needs your answer"));
  return unsent.length > 0 && element("span", { className: "badge gold" }, gettext("Unsent"));
}

function row(sheet) {
  const id = `held-${sheet.slug}`;
  const totals = sheet.lines.map(({ seat, total }) => [bdi(seat.name), "\u00a0", element("strong", { dir: "ltr" }, figure(total))]);
  const stage = sheet.over ? verdictOf(sheet) : interpolate(gettext("Round %(number)s"), { number: sheet.rounds.length + 1 });
  const facts = element("p", { className: "hint" }, joined([dayOf(sheet.day), stage]), " ", badge(sheet));
  // The server may not show this user the match any more.
  const href = addressOf(sheet.slug, sheet.unsent.some(({ refused }) => refused?.holds) ? "?held" : "");
  const link = element("a", { className: "button", href, "aria-describedby": id }, gettext("Open the scorepad"));
  return element("li", {}, element("div", { className: "grow" }, element("p", { id }, joined(totals)), facts), link);
}

export function drawOnDevice(slugs) {
  const sheets = sheetsOf(slugs);
  byId("on-device").hidden = !sheets.length;
  byId("to-device")?.toggleAttribute("hidden", !sheets.length);
  show(byId("on-device").querySelector("ul"), sheets.map(row));
}

export const allSlugs = () => [...shelf.unsentSlugs(), ...shelf.storedSlugs()];

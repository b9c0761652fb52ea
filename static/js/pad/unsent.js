// Shows the outbox: rounds that wait for the connection, were refused, or have two versions.

import { ask } from "../confirm.js";
import { digits, gettext, interpolate } from "../i18n.js";
import * as outbox from "./outbox.js";
import { onChange, state } from "./state.js";
import { bdi, describeRound, element, scoreOf, sentence } from "./words.js";

// A round that is answered within this time was not worth showing as unsent.
const GRACE_MS = 700;

const region = document.getElementById("unsent");
const overdue = new Set(outbox.items().map(({ id }) => id));
const pointedOut = new Set();
let shown = "";

function button(label, onclick, className = "") {
  return element("button", { type: "button", className: `button small ${className}`, onclick }, label);
}

function titleOf({ action, number }) {
  if (action === "delete") return interpolate(gettext("Deleting round %(number)s"), { number });
  if (action === "edit") return interpolate(gettext("Correction of round %(number)s"), { number });
  return interpolate(gettext("Round %(number)s"), { number });
}

function figures(values) {
  const cells = state.seats.map(({ name }, seat) =>
    element("div", {}, element("dt", { className: "seat-name" }, bdi(name)), element("dd", {}, digits(values[seat]))),
  );
  return element("dl", { className: "seats" }, cells);
}

function version(round) {
  return [figures(scoreOf(round, state).left), element("p", {}, describeRound(round, state))];
}

function card(item, badge, ...children) {
  const status = item.conflict ? "conflict" : item.refused ? "refused" : "waiting";
  const title = element("h2", {}, titleOf(item));
  const heading = element("div", { className: "cluster spread" }, title, element("span", { className: "badge gold" }, badge));
  const properties = { id: `unsent-${item.id}`, className: `panel stack tight unsent ${status}`, tabIndex: -1 };
  return element("div", properties, heading, ...children);
}

function reason({ message, seat }) {
  const name = state.seats.find(({ id }) => id === seat)?.name;
  return element("p", { className: "error" }, name ? sentence(gettext("%(name)s: %(problem)s"), { name: bdi(name), problem: message }) : message);
}

function plainCard(item, change) {
  async function discard() {
    if (await ask(gettext("Discard this? It is kept only on this device."), gettext("Discard"))) outbox.drop(item);
  }
  const buttons = element("div", { className: "cluster" });
  if (change && item.action !== "delete") buttons.append(button(gettext("Change"), () => change(item)));
  if (item.refused) buttons.append(button(gettext("Send again"), () => outbox.put(item)));
  buttons.append(button(gettext("Discard"), discard, "danger quiet"));
  const badge = item.refused ? gettext("Refused") : gettext("Unsent");
  return card(item, badge, version(item), item.refused ? reason(item.refused) : [], buttons);
}

function conflictCard(item) {
  const { conflict, action } = item;
  const option = (heading, ...children) => element("div", { className: "version stack tight" }, element("h3", {}, heading), ...children);
  const theirs = conflict.author
    ? sentence(gettext("On the sheet, from %(name)s"), { name: bdi(conflict.author) })
    : gettext("On the sheet");
  const mine = action === "delete" ? gettext("Delete it anyway") : gettext("Use mine");
  const both = button(gettext("They are different rounds: keep both"), () => outbox.keepBoth(item), "quiet");
  return card(
    { ...item, number: conflict.number },
    gettext("Two versions"),
    element("p", {}, gettext("This round was entered or changed before yours arrived. Which is right?")),
    option(theirs, version(conflict), button(gettext("Keep this one"), () => outbox.keepTheirs(item))),
    option(action === "delete" ? gettext("As you saw it") : gettext("Yours"), version(item), button(mine, () => outbox.useMine(item))),
    action === "add" || action === "insert" ? both : [],
  );
}

/** The running totals as they will be, so that play can go on without the server. */
function outlook(rounds) {
  let totals = state.seats.map(({ total }) => total);
  let played = state.rounds.length;
  const isOver = () => (state.rules.rounds ? played >= state.rules.rounds : Math.max(...totals) >= state.rules.target);
  for (const round of rounds) {
    const { points } = scoreOf(round, state);
    if (!isOver()) totals = totals.map((total, seat) => total + points[seat]);
    played += 1;
  }
  const dealer = state.seats[(state.firstDealer + played) % state.seats.length];
  const next = isOver()
    ? gettext("This ends the match.")
    : sentence(gettext("%(name)s deals next."), { name: bdi(dealer.name) });
  return element(
    "div",
    { id: "outlook", className: "notice stack tight" },
    element("strong", {}, gettext("Totals with the unsent rounds")),
    figures(totals),
    element("p", {}, next),
    element("p", { className: "hint" }, gettext("Keep this page open: the rounds go as soon as the connection is back.")),
  );
}

/** `change(item)` opens an item in the entry form; it is null where there is no form. */
export function showUnsent(change) {
  function draw() {
    for (const { id } of outbox.items().filter((item) => !overdue.has(item.id))) {
      setTimeout(() => overdue.add(id) && draw(), GRACE_MS);
    }
    const items = outbox.unsent().filter((item) => overdue.has(item.id) || outbox.needsPerson(item));
    const content = JSON.stringify([items, state.seats, state.rules]);
    if (content === shown) return;
    shown = content;
    const rounds = outbox.waitingRounds().filter(({ id }) => overdue.has(id));
    const held = items.some(({ conflict }) => conflict);
    region.replaceChildren(
      ...(rounds.length && !held ? [outlook(rounds)] : []),
      ...items.map((item) => (item.conflict ? conflictCard(item) : plainCard(item, change))),
    );
    const urgent = items.find((item) => outbox.needsPerson(item) && !pointedOut.has(item.id));
    if (urgent) {
      pointedOut.add(urgent.id);
      document.getElementById(`unsent-${urgent.id}`).focus();
    }
  }
  onChange(draw);
  draw();
}

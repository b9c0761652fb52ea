// Says what the server does not have yet, and asks about a change that was refused or has a rival.

import { ask } from "../confirm.js";
import { digits, gettext, interpolate, ngettext } from "../i18n.js";
import * as answers from "./answers.js";
import { bdi, byId, element, sentence, show } from "./dom.js";
import * as drafts from "./drafts.js";
import { seatLabels } from "./names.js";
import * as outbox from "./outbox.js";
import { recordOf, saveRecord } from "./record.js";
import { isNew } from "./rivals.js";
import { book } from "./rule-book.js";
import { scoreOf } from "./scoring.js";
import { flush } from "./sending.js";
import * as shelf from "./shelf.js";
import { slug, state } from "./state.js";
import { describeRound, titleOf } from "./words.js";

const pointedOut = new Set();

function button(action, label, className = "") {
  return element("button", { type: "button", className: `button small ${className}`, "data-action": action }, label);
}

function version(round) {
  const { left } = scoreOf(round, state);
  const cells = seatLabels(state.seats).map((label, seat) => element("div", {}, element("dt", {}, label), element("dd", {}, digits(left[seat]))));
  return [element("dl", { className: "seats" }, cells), element("p", {}, describeRound(round, state))];
}

function card(item, status, title, badge, ...children) {
  const heading = element("div", { className: "cluster spread" }, element("h2", {}, title), element("span", { className: "badge gold" }, badge));
  const properties = { id: `unsent-${item.id}`, className: `panel stack tight unsent ${status}`, tabIndex: -1, "data-item": item.id };
  const made = element("div", properties, heading, children);
  // The next question's buttons are new controls, which ignore the second half of a double tap.
  for (const each of made.querySelectorAll("button")) each.value = `${item.id} ${item.rival?.id}`;
  return made;
}

const refusedAlone = () => state.unsent.filter(({ refused }) => refused && !refused.holds);

/** The server words a refusal once, in the language of that moment. */
function reasonOf({ message, seat, language = document.documentElement.lang }) {
  if (language !== document.documentElement.lang) return gettext("This was refused. Send it again to see why.");
  const name = state.seats.find(({ id }) => id === seat)?.name;
  return name ? sentence(gettext("%(name)s: %(problem)s"), { name: bdi(name), problem: message }) : message;
}

function refusalCard(item) {
  const [first, second] = refusedAlone();
  const { holds } = item.refused;
  const reason = reasonOf(item.refused);
  const buttons = [
    item.hands && item.action !== "delete" && !holds && byId("entry") && button("change", gettext("Change")),
    button("again", gettext("Send again")),
    item === first && second && button("again-all", gettext("Send them all again")),
    item.sheet?.league && button("outside", gettext("Keep it outside the league")),
    button(holds ? "discard-all" : "discard", gettext("Discard"), "danger quiet"),
  ];
  const parts = [item.hands && version(item), element("p", { className: "error" }, reason), element("div", { className: "cluster" }, buttons)];
  return card(item, "refused", titleOf(item), gettext("Refused"), parts);
}

function rivalCard(item) {
  const { rival, action } = item;
  const option = (heading, ...children) => element("div", { className: "version stack tight" }, element("h3", {}, heading), children);
  const theirs = rival.author ? sentence(gettext("On the scorepad, from %(name)s"), { name: bdi(rival.author) }) : gettext("On the scorepad");
  const isDeletion = action === "delete";
  return card(
    item,
    "conflict",
    interpolate(gettext("Round %(number)s"), rival),
    gettext("Two versions"),
    element("p", {}, gettext("This round was entered or changed before yours arrived. Which is right?")),
    option(theirs, version(rival), button("theirs", gettext("Keep this one"))),
    option(isDeletion ? gettext("As you saw it") : gettext("Yours"), version(item), button("mine", isDeletion ? gettext("Delete it anyway") : gettext("Use mine"))),
    isNew(item) && button("both", gettext("They are different rounds: keep both"), "quiet"),
  );
}

export function drawUnsent(isBehind) {
  const { unsent } = state;
  byId("pad").dataset.unsent = unsent.length;
  byId("not-sent").hidden = !isBehind;
  const count = ngettext("%(count)s change is not sent yet", "%(count)s changes are not sent yet", unsent.length);
  show(byId("not-sent-count"), interpolate(count, { count: unsent.length }));
  show(byId("not-sent-list"), isBehind && unsent.map((item) => element("li", {}, titleOf(item))));
  byId("not-kept").hidden = shelf.outbox(slug).isKept();
  // Only the first rival is asked about, as the answer bears on the others.
  const first = unsent.find(({ rival }) => rival);
  const open = unsent.filter((item) => item.refused || item === first);
  byId("kept").hidden = open.length > 0 || !byId("not-kept").hidden;
  show(byId("questions"), open.map((item) => (item === first ? rivalCard(item) : refusalCard(item))));
  const urgent = open.find(({ id }) => !pointedOut.has(id));
  for (const { id } of open) pointedOut.add(id);
  if (urgent) byId(`unsent-${urgent.id}`).focus();
}

async function discardAll() {
  if (!(await ask(gettext("Discard all that is not sent of this match? It is kept only on this device."), gettext("Discard")))) return;
  outbox.rewrite(slug, () => []);
  if (!shelf.sheet(slug).read()) location.assign("/pad/");
}

/** `change(item)` opens an item in the entry form. */
export function setUpUnsent(change) {
  const actions = {
    change,
    theirs: (item) => answers.keepTheirs(slug, item),
    mine: (item) => answers.useMine(slug, item),
    both: (item) => answers.keepBoth(slug, item, state),
    again: (item) => answers.sendAgain(slug, item, state),
    "again-all"() {
      for (const item of refusedAlone()) answers.sendAgain(slug, item, state);
    },
    outside: (item) => answers.sendAgain(slug, item, state, { sheet: { ...item.sheet, league: null, canEnd: true }, earlier: undefined }),
    async discard(item) {
      if (await ask(gettext("Discard this? It is kept only on this device."), gettext("Discard"))) answers.discard(slug, item);
    },
    "discard-all": discardAll,
    record: () => saveRecord(recordOf(state, book.presets.standard)),
  };
  byId("unsent").addEventListener("click", async ({ target }) => {
    const act = actions[target.closest("[data-action]")?.dataset.action];
    const item = state.unsent.find(({ id }) => id === target.closest("[data-item]")?.dataset.item);
    if (!act) return;
    if (item?.rival) drafts.acknowledge(item.rival.id);
    pointedOut.delete(item?.id);
    await act(item);
    flush();
  });
}

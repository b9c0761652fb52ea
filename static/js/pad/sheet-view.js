// Draws the sheet, and shows the parts and buttons that it calls for.

import { digits, gettext, interpolate } from "../i18n.js";
import { byId, element, show } from "./dom.js";
import { drawRounds } from "./rounds-view.js";
import { book, MOST_PLAYERS } from "./rule-book.js";
import { addressOf } from "./server.js";
import { finalView, runningView, spokenView } from "./standing-view.js";
import { leagueOf, rematchOf } from "./starting.js";
import { dayOf, joined, titleOf } from "./words.js";

const ENDINGS = ["finish", "stop", "resume"];

/** The step that "undo" or "redo" would act on, if this user may. */
export function stepFor(action, { done, undone, canEnd }) {
  const step = (action === "undo" ? done : undone).at(-1);
  return step && (canEnd || !ENDINGS.includes(step.kind)) ? step : null;
}

function drawSteps(sheet) {
  for (const [action, format] of [["undo", gettext("Undo: %(change)s")], ["redo", gettext("Redo: %(change)s")]]) {
    const step = stepFor(action, sheet);
    // A new value makes it a new control, which ignores the second half of a double tap.
    byId(action).value = step ? `${titleOf(step)} ${sheet.undone.length}` : "";
    if (step) show(byId(action).lastElementChild, interpolate(format, { change: titleOf(step) }));
  }
}

/** As `describe_rules` on the server: the rules that are not the standard ones, and play a part. */
function rulesView({ rules }) {
  const idle = rules.rounds ? book.targetRules : [];
  const changed = Object.entries(book.rules).filter(([name]) => rules[name] !== book.presets.standard[name] && !idle.includes(name));
  const badges = changed.map(([name, { label, choices }]) => `${label}: ${new Map(choices).get(rules[name]) ?? digits(rules[name])}`);
  return (badges.length ? badges : [gettext("Standard rules")]).map((words) => element("li", { className: "badge" }, words));
}

/** The names that `data-when` in the page may list. An element shows when all of its own hold. */
function conditions(sheet, isBehind) {
  const { over, canScore, canEnd, stopped, finishedEarly, playedOut, rows, seats } = sheet;
  const rematch = over && rematchOf(sheet);
  const [undo, redo] = ["undo", "redo"].map((action) => stepFor(action, sheet));
  return {
    drawn: true,
    over,
    playing: !over,
    scorer: canScore,
    watcher: !canScore,
    ender: canEnd,
    rounds: rows.length,
    blank: !rows.length,
    paper: rows.length || !over || undo || redo,
    surplus: rows.some(({ counts }) => !counts),
    given: seats.some(({ given }) => given.some((value) => value !== null)),
    resumable: stopped || (finishedEarly && !playedOut),
    rematched: rematch,
    repeatable: !rematch && seats.length <= MOST_PLAYERS,
    undo,
    redo,
    // The server draws the chart, so it knows nothing of unsent changes.
    current: !isBehind,
    behind: isBehind,
    stored: sheet.version !== undefined,
  };
}

/** `isBehind`: the server lacks changes, and for long enough to be worth saying. */
export function drawSheet(sheet, isBehind) {
  const focused = document.activeElement;
  const holds = conditions(sheet, isBehind);
  for (const part of document.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.split(" ").every((name) => holds[name]);
  if (focused.closest("[data-when][hidden]")) byId("standing").focus({ preventScroll: true });
  for (const link of document.querySelectorAll("[data-page]")) link.href = link.dataset.page.replace("SLUG", sheet.slug);
  if (holds.rematched) byId("to-rematch").href = addressOf(holds.rematched);
  const league = leagueOf(sheet)?.name;
  show(byId("pad-facts"), joined([dayOf(sheet.day), league && element("bdi", {}, league), !sheet.canScore && gettext("Watching")]));
  show(byId("pad-spoken"), spokenView(sheet));
  show(byId("running"), !sheet.over && runningView(sheet));
  show(byId("places"), sheet.over && finalView(sheet));
  drawRounds(byId("score-sheet"), sheet, isBehind);
  drawSteps(sheet);
  show(byId("rules-in-use"), rulesView(sheet));
}

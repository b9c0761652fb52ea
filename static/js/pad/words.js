// Rounds, changes and days in words.

import { digits, gettext, interpolate, pgettext } from "../i18n.js";
import { bdi, element, sentence } from "./dom.js";
import { scoreOf } from "./scoring.js";

const LOCALE = document.documentElement.lang === "en" ? "en-GB" : document.documentElement.lang;
const DAY = { day: "numeric", month: "short", year: "numeric" };

/** Facts with the language's separator between them. */
export const joined = (facts) => facts.filter(Boolean).flatMap((fact, index) => (index ? [pgettext("separator", " · "), fact] : [fact]));
/** The date on this device, as a date box holds it. */
export const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
export const dayOf = (iso) => new Date(iso).toLocaleDateString(LOCALE, { ...DAY, timeZone: "UTC" });

export function momentOf(time) {
  const clock = new Date(time).toLocaleTimeString(LOCALE, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
  return joined([new Date(time).toLocaleDateString(LOCALE, DAY), clock]).join("");
}

/** A total, which may have a fraction. */
export const figure = (total) => total.toLocaleString(LOCALE, { useGrouping: false });

function listOf(names) {
  const parts = new Intl.ListFormat(document.documentElement.lang).formatToParts(names);
  return parts.map(({ type, value }) => (type === "element" ? bdi(value) : value));
}

function wording(end, { winners, undercut }) {
  const shared = winners.length > 1;
  if (end === "out") return gettext("%(names)s goes out: %(sum)s");
  if (undercut && shared) return gettext("%(names)s each undercut: %(sum)s");
  if (undercut) return gettext("%(names)s undercuts: %(sum)s");
  if (end === "knock") return gettext("%(names)s knocks and wins: %(sum)s");
  if (shared) return gettext("The stock ran out. %(names)s each win: %(sum)s");
  return gettext("The stock ran out. %(names)s wins: %(sum)s");
}

/** Such as "South undercuts: 2 + 17 + 10 = 29". */
export function describeRound(round, state) {
  const score = scoreOf(round, state);
  const { left, winners, points, bonus } = score;
  const terms = left.filter((_, seat) => !winners.includes(seat)).map((value) => value - left[winners[0]]);
  if (bonus) terms.push(bonus);
  const total = points[winners[0]];
  const sum = terms.length > 1 ? `${terms.join(" + ")} = ${total}` : total;
  return sentence(wording(round.end, score), {
    names: listOf(winners.map((seat) => state.seats[seat].name)),
    sum: element("strong", { dir: "ltr", className: "working" }, digits(sum)),
  });
}

/** A step of the history, or an unsent change. */
export function titleOf({ action, kind = action, number, target }) {
  const titles = {
    start: gettext("Match started"),
    add: gettext("Round %(number)s entered"),
    insert: gettext("Round %(number)s inserted"),
    edit: gettext("Round %(number)s corrected"),
    delete: gettext("Round %(number)s deleted"),
    players: gettext("Players changed"),
    details: gettext("Details changed"),
    result: gettext("Result entered"),
    finish: gettext("Match finished early"),
    stop: gettext("Match stopped"),
    resume: gettext("Match resumed"),
    undo: gettext("Undone: %(change)s"),
    redo: gettext("Redone: %(change)s"),
  };
  return interpolate(titles[kind], { number, change: target && titleOf(target) });
}

export function verdictOf({ stopped, lines }) {
  const winners = lines.filter(({ place }) => place === 1);
  if (stopped) return gettext("The match was stopped");
  if (winners.length > 1) return gettext("The win is shared");
  return sentence(gettext("%(name)s wins the match"), { name: bdi(winners[0].seat.name) });
}

// A round's result as a sentence. Names go in as elements, never as markup.

import { digits, gettext } from "../i18n.js";
import { scoreRound } from "../rules.js";
import { readHand } from "./hands.js";

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat());
  return made;
}

export const bdi = (name) => element("bdi", {}, name);

/** Like `interpolate`, but a value may be an element or several. Gives a list to append. */
export function sentence(format, values) {
  return format.split(/%\((\w+)\)s/).flatMap((part, index) => {
    if (index % 2 === 0) return part;
    return typeof values[part] === "number" ? digits(values[part]) : values[part];
  });
}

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

/** The score of a round that names seats by id: `{hands, end, by}`. */
export function scoreOf({ hands, end, by }, { seats, rules }) {
  const left = seats.map(({ id }) => readHand(hands[id]).value);
  const position = seats.findIndex(({ id }) => id === by);
  return { left, ...scoreRound(left, end, position, rules) };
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

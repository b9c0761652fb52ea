// The one path to the sheet: the match as the server last showed it, then each unsent change in turn.
//
// A change becomes a step, as in the server's history, with the values `before` and `after` it.
// Until the server has given ids, a round and a step go by the id of the change that made them,
// and the seats of a match that was begun here by -1, -2 and so on.

import { entryOf, rivalOfChange, rivalOfNew } from "./rivals.js";
import { scoreMatch } from "./scoring.js";

/** A change or a draft, with the server's ids wherever `sheet` knows them. */
export function resolve(item, { seats, commands }) {
  const ids = seats.map(({ id }) => id).sort((one, other) => one - other);
  const seat = (id) => (id < 0 && ids[0] > 0 ? ids[-id - 1] : id);
  const bySeat = (values) => values && Object.fromEntries(Object.entries(values).map(([id, value]) => [seat(id), value]));
  const entry = (round) => round && { ...round, hands: bySeat(round.hands), by: seat(round.by) };
  return {
    ...entry(item),
    was: entry(item.was),
    seats: bySeat(item.seats),
    order: item.order?.map(seat),
    round: commands[item.round]?.round ?? item.round,
    change: commands[item.change]?.step ?? item.change,
  };
}

function putRound({ rounds }, { round: id, number }, values) {
  const index = rounds.findIndex((round) => round.id === id);
  if (index >= 0) rounds.splice(index, 1, ...(values ? [{ ...rounds[index], ...values, unsent: true }] : []));
  else if (values) rounds.splice(number - 1, 0, { id, ...values, unsent: true });
}

function putSeating(sheet, seating) {
  const dealer = sheet.seats[sheet.firstDealer].id;
  sheet.seats = seating.map(({ seat, name, player }) => ({ ...sheet.seats.find(({ id }) => id === seat), name, player }));
  sheet.firstDealer = sheet.seats.findIndex(({ id }) => id === dealer);
}

const FIELDS = { stopped: "stopped", finished_early: "finishedEarly", played_on: "day", first_dealer: "firstDealer", rule_values: "rules" };

/** As `_restore` in scorepad/pad/undo.py. */
function put(sheet, step, values) {
  if (step.round) putRound(sheet, step, values);
  else if (step.kind === "players") putSeating(sheet, values);
  else if (step.kind === "result") sheet.seats = sheet.seats.map((seat) => ({ ...seat, given: values[seat.id] }));
  else for (const [name, value] of Object.entries(values)) sheet[FIELDS[name]] = value;
}

/** The step that a change makes, with its `rival` if it has one. Nothing, if its round is gone. */
function stepOf(item, { rounds, seats, stopped, finishedEarly }) {
  const { action } = item;
  const index = action === "add" ? rounds.length : rounds.findIndex(({ id }) => id === item.round);
  const number = index + 1;
  switch (action) {
    case "add":
    case "insert":
      return number && { round: item.id, number, after: entryOf(item), rival: rivalOfNew(item, rounds.slice(0, index)) };
    case "edit":
    case "delete": {
      const after = action === "edit" ? entryOf(item) : null;
      return number && { round: item.round, number, before: entryOf(rounds[index]), after, rival: rivalOfChange(item, rounds[index]) };
    }
    case "players": {
      const before = seats.map(({ id, name, player }) => ({ seat: id, name, player }));
      const ordered = item.order?.map((id) => before.find(({ seat }) => seat === id)) ?? before;
      return { before, after: ordered.map((row) => ({ ...row, ...item.seats[row.seat] })) };
    }
    case "result":
      return { before: Object.fromEntries(seats.map(({ id, given }) => [id, given])), after: item.seats };
    default:
      return { before: { stopped, finished_early: finishedEarly }, after: { stopped: action === "stop", finished_early: action === "finish" } };
  }
}

function turn(sheet, { action, change }) {
  const [from, to] = action === "undo" ? [sheet.done, sheet.undone] : [sheet.undone, sheet.done];
  const step = from.at(-1);
  if (step?.id !== change) return {};
  to.push(from.pop());
  put(sheet, step, action === "undo" ? step.before : step.after);
  return { target: step };
}

/** Nobody need be asked about a change that its author has taken back. */
function isTakenBack({ id }, items) {
  const fate = items.findLast((item) => item.change === id || (item.round === id && item.action === "delete"));
  return fate?.action === "undo" || (fate?.action === "delete" && !isTakenBack(fate, items));
}

/** Makes a change on the sheet, if it can be made, and gives what there is to say about it. */
function apply(sheet, item, items) {
  if (item.change) return turn(sheet, item);
  const { rival, ...step } = { id: item.id, kind: item.action, ...stepOf(item, sheet) };
  if (rival && !isTakenBack(item, items)) return { rival: { ...rival, number: sheet.rounds.indexOf(rival) + 1 } };
  if (!step.before && !step.after) return {};
  // The rounds that it was finished on have all been deleted, so it starts afresh.
  if (item.action === "add" && !sheet.rounds.length) sheet.finishedEarly = false;
  put(sheet, step, step.after);
  sheet.done.push(step);
  sheet.undone = [];
  return { number: step.number };
}

/**
 * The match with `items` applied, and scored. `unsent` lists them again: one with a `rival` needs a
 * person, and one that `waits` builds on a change that does. Neither kind is on the sheet.
 */
export function workOut(stored, items) {
  const sheet = structuredClone(stored ?? items[0].sheet);
  const left = new Set();
  const unsent = items.map((queued) => {
    const item = resolve(queued, sheet);
    if (item.conflict) item.rival = item.conflict;
    else if (item.action === "start" || item.id in sheet.commands) return item;
    else if (left.has(item.round) || left.has(item.change)) item.waits = true;
    else if (!item.refused || item.refused.holds) Object.assign(item, apply(sheet, item, items));
    if (item.rival || item.waits || (item.refused && !item.refused.holds)) left.add(item.id);
    return item;
  });
  return { ...sheet, ...scoreMatch(sheet), unsent };
}

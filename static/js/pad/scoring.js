// The score of a match. This repeats `score_match` in games/engine/scoring.py, and is tested against it.

import { scoreRound } from "../rules.js";
import { readHand } from "./hands.js";

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** 1 for the highest total. Of equal totals, the one with the lower tie-break goes first. */
function placesBy(totals, tieBreaks = totals.map(() => 0)) {
  const isAhead = (one, seat) => (totals[one] - totals[seat] || tieBreaks[seat] - tieBreaks[one]) > 0;
  return totals.map((_, seat) => 1 + totals.filter((_, one) => isAhead(one, seat)).length);
}

/** The score of a round that names seats by id: `{hands, end, by}`. */
export function scoreOf({ hands, end, by }, { seats, rules }) {
  const left = seats.map(({ id }) => readHand(hands[id]).value);
  const position = seats.findIndex(({ id }) => id === by);
  return { left, ...scoreRound(left, end, position, rules) };
}

/** The seat that deals the next round. */
export const dealerOf = ({ firstDealer, rounds, seats }) => (firstDealer + rounds.length) % seats.length;

/** `[totals, places]` as they were entered directly, each only if every seat has one. */
export function givenResult(seats) {
  const parts = [0, 1].map((part) => seats.map(({ given }) => given[part]));
  return parts.map((values) => (values.includes(null) ? undefined : values));
}

/** A row for each round, a line for each seat, and whether the match is over. */
export function scoreMatch(sheet) {
  const { seats, rounds, rules, stopped } = sheet;
  let running = seats.map(() => 0);
  const counted = [];
  const isPlayedOut = () => (rules.rounds ? counted.length >= rules.rounds : Math.max(...running) >= rules.target);
  const rows = rounds.map((round) => {
    const score = scoreOf(round, sheet);
    if (isPlayedOut()) return { ...score, round, winners: [], counts: false };
    running = running.map((total, seat) => total + score.points[seat]);
    counted.push(score);
    return { ...score, round, running, counts: true };
  });
  const playedOut = isPlayedOut();
  const finished = !stopped && (playedOut || (sheet.finishedEarly && rows.length > 0));
  const [givenTotals, givenPlaces] = givenResult(seats);
  const outright = rows.length ? null : givenTotals;
  const lines = seats.map((seat, number) => {
    const won = counted.filter(({ winners }) => winners.includes(number)).length;
    const toGo = rules.rounds ? 0 : Math.max(rules.target - running[number], 0);
    const gameBonus = finished && !rules.rounds && !toGo ? rules.game_bonus : 0;
    const roundBonus = finished ? won * rules.round_bonus : 0;
    const total = outright?.[number] ?? running[number] + gameBonus + roundBonus;
    return { seat, running: running[number], toGo, won, gameBonus, roundBonus, total };
  });
  const totals = lines.map(({ total }) => total);
  const leftInHand = seats.map((_, seat) => sum(counted.map(({ left }) => left[seat])));
  let places = finished ? placesBy(totals, rules.place_ties === "cards_left" ? leftInHand : undefined) : null;
  if (outright) places = placesBy(outright);
  if (givenPlaces) places = placesBy(givenPlaces.map((place) => -place));
  lines.forEach((line, seat) => (line.place = (!stopped && places?.[seat]) || null));
  return { rows, lines, playedOut, over: stopped || places !== null };
}

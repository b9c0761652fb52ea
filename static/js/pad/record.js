// A match as a record file, made on the device. docs/formats.md describes it.

import { element } from "./dom.js";
import { givenResult } from "./scoring.js";

const KEPT_MS = 60_000;

export function recordOf({ record, rated = true, day, seats, rules, rows, stopped, finishedEarly, over }, standard) {
  const [totals, places] = givenResult(seats);
  const rounds = rows.filter(({ counts }) => counts).map(({ left, round: { end, by } }) => ({
    left,
    end,
    by: end === "stock" ? undefined : seats.findIndex(({ id }) => id === by),
  }));
  return {
    format: "carousel-rummy/1",
    id: record,
    date: day,
    source: "pad",
    rated,
    players: seats.map(({ name }) => name),
    rules: Object.fromEntries(Object.entries(rules).filter(([name, value]) => value !== standard[name])),
    rounds,
    totals: rounds.length ? undefined : totals,
    places,
    stopped: stopped || undefined,
    finished_early: (finishedEarly && over && !stopped) || undefined,
  };
}

export function saveRecord(record) {
  const href = URL.createObjectURL(new Blob([`${JSON.stringify(record)}\n`], { type: "application/json" }));
  element("a", { href, download: `match-${record.date}-${record.id.slice(0, 6)}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

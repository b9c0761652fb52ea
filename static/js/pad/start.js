// The start page. It checks the form itself and begins the match on the device, with a server or not.

import { gettext, interpolate, isolate } from "../i18n.js";
import "./device.js";
import { bdi, byId, element, icon, isSound, show } from "./dom.js";
import { forgetTyped, typedValues } from "./forms.js";
import { askResult } from "./just-result.js";
import { nameKey, tidy, twinErrors } from "./names.js";
import { allSlugs, drawOnDevice, sheetsOf } from "./on-device.js";
import { book, MOST_PLAYERS, readRules } from "./rule-book.js";
import * as shelf from "./shelf.js";
import { begin, leagueOf } from "./starting.js";
import { dayOf, joined, today } from "./words.js";

const MOST_NAMES = 12;
const MOST_LINE_UPS = 3;

const form = byId("start");
const { league: leagueField, played_on: dayField } = form.elements;
const isShell = "shell" in form.dataset;
const seats = [...form.querySelectorAll(".name-row input")];
const seatOf = (name) => seats.find(({ value }) => value.trim() === name);
const chosenLeague = () => leagueOf({ league: leagueField.value });
// A match is dated when it starts, even on a page that has been open since yesterday.
const openedOn = today();
const isDated = () => dayField.value !== openedOn && dayField.value;

function fill(seat, name) {
  seat.value = name;
  seat.dispatchEvent(new Event("input", { bubbles: true }));
}

function toggle(name) {
  const taken = seatOf(name);
  const free = seatOf("");
  if (taken) fill(taken, "");
  else if (free) fill(free, name);
}

const chip = (name) => element("button", { type: "button", className: "button small", "data-name": "" }, bdi(name));

/** What the server's page offers from the user's last pads, from those on the device. */
function offerRecent() {
  const all = sheetsOf(allSlugs()).filter(({ canScore, seats }) => canScore && seats.length <= MOST_PLAYERS).map((sheet) => sheet.seats.map(({ name }) => name));
  const firstOfEach = (values, keyOf) => values.filter((value, index) => values.findIndex((other) => keyOf(other) === keyOf(value)) === index);
  const lineUp = (names) => element("button", { type: "button", className: "button line-up", "data-line-up": "" }, icon("people"), element("span", {}, joined(names.map(bdi))));
  byId("line-ups").append(...firstOfEach(all, (names) => names.map(nameKey).sort().join()).slice(0, MOST_LINE_UPS).map(lineUp));
  byId("recent-names").append(...firstOfEach(all.flat(), nameKey).slice(0, MOST_NAMES).map(chip));
  for (const [name, value] of Object.entries({ ...shelf.lastRules.read(), ...typedValues() })) {
    const field = form.elements.namedItem(name);
    if (field) field.value = value;
  }
}

function offerLeagues() {
  const leagues = shelf.leagues.read();
  const chosen = leagueField.value || typedValues().league;
  show(leagueField, new Option(gettext("No league"), ""), leagues.map(({ key, name }) => new Option(name, key)));
  leagueField.value = leagues.some(({ key }) => key === chosen) ? chosen : "";
  byId("league-choice").hidden = !leagues.length;
}

/** Offers the league's names or the recent ones, marks those seated, and says what is folded away. */
function draw() {
  const league = chosenLeague();
  if (byId("league-names").dataset.league !== JSON.stringify(league ?? null)) {
    byId("league-names").dataset.league = JSON.stringify(league ?? null);
    show(byId("league-names"), league?.players.map(({ name }) => chip(name)));
  }
  for (const part of form.querySelectorAll("[data-no-league]")) part.hidden = Boolean(league);
  for (const button of form.querySelectorAll("[data-name]")) button.setAttribute("aria-pressed", Boolean(seatOf(button.textContent)));
  const preset = league ? gettext("The league’s rules") : form.querySelector("[name=preset]:checked")?.closest("label").querySelector("strong").textContent;
  const day = isDated() && dayField.value !== today() ? dayOf(dayField.value) : gettext("Today");
  byId("options-chosen").textContent = joined([preset, day]).join("");
}

function readPlayers(league) {
  const names = seats.map(({ value }) => tidy(value));
  const memberNamed = (name) => league.players.find((member) => nameKey(member.name) === nameKey(name));
  const errors = twinErrors(names).map((twin, seat) => {
    if (twin || !league || !names[seat] || memberNamed(names[seat])) return twin;
    return interpolate(gettext("%(name)s is not in this league. Tap one of its names."), { name: isolate(names[seat]) });
  });
  const players = names.filter(Boolean).map((name) => (league ? memberNamed(name) : { name, player: null }));
  if (players.length < 2) errors[names.indexOf("")] = gettext("A match needs at least two names.");
  return { players, problems: seats.map((seat, index) => [seat, errors[index]]) };
}

function dayError(day) {
  if (day > today()) return gettext("That day has not come yet. Choose today or earlier.");
  return day < dayField.min && gettext("That is too long ago. Check the year.");
}

function onLeaving() {
  const ruleFields = ["length", "preset", ...Object.keys(book.rules)];
  shelf.lastRules.write(Object.fromEntries(ruleFields.map((name) => [name, form.elements.namedItem(name).value])));
  forgetTyped();
  byId("just-result").close();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const league = chosenLeague();
  const { players, problems } = readPlayers(league);
  const { rules, problems: ruleProblems = [] } = league ?? readRules(form);
  const day = isDated() || today();
  if (!isSound([...problems, ...ruleProblems, [dayField, dayError(day)]])) return;
  const match = { players, rules, day, league: league?.key, canEnd: league?.canEnd };
  if (event.submitter?.name !== "result") begin(match, onLeaving);
  else askResult(players.map(({ name }) => name), (result) => begin({ ...match, result }, onLeaving));
});

form.addEventListener("input", draw);
form.addEventListener("click", ({ target }) => {
  const chosen = target.closest("[data-name]");
  if (chosen) toggle(chosen.textContent);
  const names = target.closest("[data-line-up]")?.querySelectorAll("bdi");
  if (!names) return;
  seats.forEach((seat, index) => fill(seat, names[index]?.textContent ?? ""));
  form.querySelector(".primary").focus();
});

function drawHeld() {
  offerLeagues();
  draw();
  drawOnDevice(isShell ? allSlugs() : shelf.unsentSlugs());
}

dayField.removeAttribute("max");
dayField.value = typedValues().played_on ?? openedOn;
if (isShell) offerRecent();
document.addEventListener("pad:stored", drawHeld);
drawHeld();
// On a phone the keyboard would hide the names that can be tapped. Scrolling would hide Resume and the league.
if (matchMedia("(pointer: fine)").matches && document.activeElement === document.body && !location.hash) seatOf("")?.focus({ preventScroll: true });

// The page around the board at a live table.

import { followCalls } from "./calls.js";
import { followChat } from "./chat.js";
import { followClock } from "./clock.js";
import { followCover } from "./cover.js";
import { followFans } from "./fans.js";
import { followFirstDraw } from "./first-draw.js";
import { relayMoves } from "./moves.js";
import { followPace } from "./pace.js";
import { followResults } from "./result.js";
import { reportReturns } from "./returns.js";
import "./set-up.js";
import { followTurn } from "./turn.js";

// In play, only the seat strip is sent when someone comes or goes.
function showAbsence() {
  for (const part of document.querySelectorAll("[data-if-away]")) {
    part.hidden = !document.querySelector(`[data-seat="${part.dataset.ifAway}"][data-away]`);
  }
}

// Most tables never show a code.
function loadCodes() {
  if (document.querySelector("short-code")) import("../short-code.js").catch(console.warn);
}

relayMoves();
reportReturns();
const followers = [
  followCover,
  followTurn,
  followClock,
  followResults,
  followFans,
  followFirstDraw,
  followPace,
  followChat,
  followCalls,
];
const updates = [...followers.map((follow) => follow()), showAbsence, loadCodes];
for (const update of updates) {
  document.addEventListener("live:updated", update);
  update();
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "shown-link") return;
  loadCodes();
  for (const other of document.querySelectorAll("dialog[open]:not(#link)")) other.close();
  if (!target.parentElement.open) target.parentElement.showModal();
});

document.addEventListener("click", ({ target }) => {
  // The board needs a read message's room.
  document.querySelector(".messages")?.remove();
  const drawsFromStock = target.closest(".stock") && document.querySelector(".board[data-my-turn]");
  if (!drawsFromStock) return;
  const draw = document.querySelector('[data-action="draw"]');
  draw.focus();
  draw.click();
});

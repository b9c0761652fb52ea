// The page around the board at a live table.

import { followChat } from "./chat.js";
import { followClock } from "./clock.js";
import { relayMoves } from "./moves.js";
import { followResults } from "./result.js";
import { followTurn } from "./turn.js";

// In play, only the seat strip is sent when someone comes or goes.
function showAbsence() {
  for (const part of document.querySelectorAll("[data-if-away]")) {
    part.hidden = !document.querySelector(`[data-seat="${part.dataset.ifAway}"][data-away]`);
  }
}

relayMoves();
for (const update of [followTurn(), followClock(), followResults(), followChat(), showAbsence]) {
  document.addEventListener("live:updated", update);
  update();
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "shown-link") return;
  for (const other of document.querySelectorAll("dialog[open]:not(#link)")) other.close();
  if (!target.parentElement.open) target.parentElement.showModal();
});

document.addEventListener("click", ({ target }) => {
  const drawsFromStock = target.closest(".stock") && document.querySelector(".board[data-my-turn]");
  if (drawsFromStock) document.querySelector('[data-action="draw"]').click();
});

// On a shared device, a hand must not be there for whoever picks the device up next.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) document.querySelector(".hide-hand")?.click();
});

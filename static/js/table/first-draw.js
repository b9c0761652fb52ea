// Every turn begins with a draw, which this takes for a player who wants that. It is offered during
// the first round played on a device.

import { timeToRest } from "../board/motion.js";
import { currentPosition } from "../board/position.js";
import { isOnline } from "../live.js";
import { option, setOption } from "../options.js";
import { parseTable } from "../rules.js";
import { stored } from "../storage.js";

const RETRY_MS = 150;
// With more melds than this, the felt needs the offer's room.
const MOST_MELDS = 6;
const offeredIn = stored("rummy:first-draw-offer", null);

function showOffer(offer) {
  const { key, hand, table, ended } = currentPosition();
  const hasRoom = parseTable(table).length <= MOST_MELDS;
  const isOpen = option("firstDraw") === null && hand !== null && !ended && hasRoom;
  if (isOpen && !offeredIn.read()) offeredIn.write(key);
  offer.hidden = !isOpen || offeredIn.read() !== key;
}

// A draw tells the server that its player is there, so none is made for one who may not be.
const mayBeAway = () => document.hidden || document.querySelector('#notices > [id^="away-"]');

export function followFirstDraw() {
  const offer = document.getElementById("first-draw");
  if (!offer) return () => {};
  const button = document.querySelector('[data-action="draw"]');
  let drawnOn = null;
  let timer = null;

  function drawIfDue() {
    const { can, version } = currentPosition();
    const isDue = option("firstDraw") && can.draw && !can.play && version !== drawnOn;
    if (!isDue || mayBeAway() || !isOnline()) return;
    const isBusy = timeToRest() || button.hasAttribute("aria-disabled");
    if (isBusy || document.querySelector("dialog:modal, .board[data-dragging]")) return tryLater();
    drawnOn = version;
    button.click();
  }

  function tryLater() {
    clearTimeout(timer);
    timer = setTimeout(drawIfDue, RETRY_MS);
  }

  function update() {
    showOffer(offer);
    tryLater();
  }

  offer.addEventListener("click", ({ target }) => {
    const answer = target.closest("button");
    if (!answer) return;
    button.focus();
    setOption("firstDraw", answer.value === "yes");
  });
  for (const event of ["options:change", "live:online", "visibilitychange"]) {
    document.addEventListener(event, update);
  }
  return update;
}

// Moves the page between lobby, board and final scores. A round's last play is seen out first; its
// result then opens, and stays until the player puts it away.

import { timeToRest } from "../board/motion.js";
import { currentPosition } from "../board/position.js";
import { send } from "../live.js";
import { cheer } from "./cheer.js";

// Time to look at the table as the round left it. One's own play needs less.
const LINGER_MS = 1400;
const OWN_LINGER_MS = 800;

const { body } = document;
// A TV has neither: its result is in the panels.
const dialog = document.getElementById("result");
const ribbon = document.getElementById("ending");

const finishedRounds = () => Number((dialog ?? document.getElementById("panels")).dataset.round);
const isUnread = () => document.querySelector("#dismiss[data-unread]") !== null;

/** The focus must not be left on what has gone: the lobby, the old cards or the whole board. */
function findFocus() {
  const { activeElement: focused } = document;
  if (focused !== body && focused.id !== "panels" && focused.getClientRects().length) return;
  const places = document.querySelectorAll("#final h2, .hand");
  [...places].find((place) => place.offsetParent)?.focus({ preventScroll: true });
}

function showStage() {
  const { stage } = document.getElementById("panels").dataset;
  const boardless = (stage === "lobby" || stage === "over") && !body.classList.contains("ending");
  if (boardless === body.classList.contains("boardless")) return;
  body.classList.toggle("boardless", boardless);
  // By then the board has drawn the hand.
  requestAnimationFrame(findFocus);
}

export function followResults() {
  let shown = finishedRounds();
  let dismissed = 0;
  let timer = null;

  function open() {
    clearTimeout(timer);
    body.classList.remove("ending");
    if (!dialog) return showStage();
    if (!dialog.open) dialog.showModal();
    cheer(dialog);
  }

  function linger() {
    const { ended, lastPlay, version } = currentPosition();
    if (!ended) return open();
    body.classList.add("ending");
    if (ribbon) ribbon.firstChild.textContent = document.getElementById("result-title").textContent;
    const wait = lastPlay?.mine && lastPlay.id === version - 1 ? OWN_LINGER_MS : LINGER_MS;
    clearTimeout(timer);
    // The board has yet to take in the position, and to set its cards moving.
    timer = setTimeout(openAtRest, 0, wait);
  }

  function openAtRest(wait) {
    const busy = timeToRest();
    timer = busy ? setTimeout(openAtRest, busy, wait) : setTimeout(open, wait);
  }

  function reportDismissal() {
    if (isUnread() && dismissed === finishedRounds()) send({ action: "dismiss", round: dismissed });
  }

  ribbon?.addEventListener("click", open);
  dialog?.addEventListener("close", () => {
    const isFirstTime = dismissed !== finishedRounds() && isUnread();
    dismissed = finishedRounds();
    reportDismissal();
    showStage();
    findFocus();
    if (isFirstTime) cheer(document.getElementById("final"));
  });
  document.addEventListener("live:online", reportDismissal);
  if (isUnread()) linger();

  return () => {
    if (finishedRounds() > shown) {
      shown = finishedRounds();
      linger();
    }
    // The final scores wait until the result has been put away.
    if (!dialog?.open) showStage();
  };
}

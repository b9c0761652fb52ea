// Moves the page between lobby, board and final scores, and opens each round's result, which stays
// until the player puts it away.

import { reducedMotion } from "../board/motion.js";
import { send } from "../live.js";

// Time to see the play that ended the round before the result covers it.
const LINGER_MS = 1200;

/** The focus must not be left on what has gone: the lobby, the old cards or the whole board. */
function findFocus() {
  const { activeElement: focused, body } = document;
  if (focused !== body && focused.id !== "panels" && focused.getClientRects().length) return;
  const places = document.querySelectorAll('#final h2, .hand [tabindex="0"]');
  [...places].find((place) => place.offsetParent)?.focus({ preventScroll: true });
}

function showStage() {
  const { stage } = document.getElementById("panels").dataset;
  const boardless = stage === "lobby" || stage === "over";
  if (boardless === document.body.classList.contains("boardless")) return;
  document.body.classList.toggle("boardless", boardless);
  // By then the board has drawn the hand.
  requestAnimationFrame(findFocus);
}

export function followResults() {
  const dialog = document.getElementById("result");
  if (!dialog) return showStage;
  const round = () => Number(dialog.dataset.round);
  const isUnread = () => dialog.querySelector("#dismiss[data-unread]") !== null;
  let shown = round();
  let dismissed = 0;
  let isLingering = false;

  function open() {
    isLingering = false;
    showStage();
    if (!dialog.open) dialog.showModal();
  }

  function reportDismissal() {
    if (isUnread() && dismissed === round()) send({ action: "dismiss", round: dismissed });
  }

  dialog.addEventListener("close", () => {
    dismissed = round();
    reportDismissal();
    findFocus();
  });
  document.addEventListener("live:online", reportDismissal);
  if (isUnread()) open();

  return () => {
    if (round() > shown) {
      shown = round();
      isLingering = true;
      setTimeout(open, reducedMotion() ? 0 : LINGER_MS);
    }
    if (!isLingering) showStage();
  };
}

// Opens a round's result, which stays until the player puts it away.

import { reducedMotion } from "../board/motion.js";
import { send } from "../live.js";

// Time to see the play that ended the round before the result covers it.
const LINGER_MS = 1200;

export function followResults() {
  const dialog = document.getElementById("result");
  if (!dialog) return () => {};
  const round = () => Number(dialog.dataset.round);
  const isUnread = () => dialog.hasAttribute("data-unread");
  const dismiss = () => send({ action: "dismiss", round: dismissed });
  let shown = round();
  let dismissed = 0;

  function open() {
    document.body.classList.remove("lingering");
    if (dialog.open) return;
    dialog.showModal();
  }

  dialog.addEventListener("close", () => {
    dismissed = round();
    if (isUnread()) dismiss();
  });
  document.addEventListener("live:online", () => isUnread() && dismissed === round() && dismiss());
  if (isUnread()) open();

  return () => {
    if (round() === shown) return;
    shown = round();
    document.body.classList.add("lingering");
    setTimeout(open, reducedMotion() ? 0 : LINGER_MS);
  };
}

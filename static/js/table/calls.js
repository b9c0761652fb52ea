// Being called back to the table: tells the server when the page is out of sight, and offers
// notifications to a player who is waiting for someone who is away.

import { send } from "../live.js";

export function followCalls() {
  const report = () => send({ action: "look", hidden: document.hidden });
  const reportIfHidden = () => document.hidden && report();
  document.addEventListener("visibilitychange", report);
  document.addEventListener("live:online", reportIfHidden);
  reportIfHidden();

  return () => {
    // Loading fails if the page is left meanwhile.
    if (isSecureContext && document.querySelector("[data-if-notifications]")) import("../push/controls.js").catch(() => {});
    const offer = document.getElementById("call-me");
    if (offer) offer.hidden = !document.querySelector("[aria-current] .seat-sign.away") || Boolean(document.querySelector(".board[data-my-turn]"));
  };
}

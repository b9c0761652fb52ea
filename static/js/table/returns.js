// Takes a seat back from the computer when its player opens the page or wakes the device.
// A socket that only reconnects shows nothing of the kind: the phone may be lying on a table.

import { isOnline, send } from "../live.js";

// Long enough to find that the old socket is dead, and to open another.
const RECONNECTING_MS = 15_000;

export function reportReturns() {
  let lookedAt = 0;

  function noteLook() {
    lookedAt = document.hidden ? 0 : Date.now();
  }

  function report() {
    if (Date.now() - lookedAt < RECONNECTING_MS) send({ action: "back" });
    lookedAt = 0;
  }

  noteLook();
  document.addEventListener("visibilitychange", () => {
    noteLook();
    // The socket may have outlived the sleep. If it has not, the next one says it again.
    if (!document.hidden) send({ action: "back" });
  });
  document.addEventListener("live:online", report);
  if (isOnline()) report();
}

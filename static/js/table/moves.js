// Carries the board's moves to the server, and its refusals back.

import { gettext } from "../i18n.js";
import { send } from "../live.js";

// crypto.randomUUID does not exist on plain HTTP.
const newCommand = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

function refuse(message, cards = "") {
  document.dispatchEvent(new CustomEvent("board:refused", { detail: { message, cards } }));
}

export function relayMoves() {
  let unconfirmed = null;

  document.addEventListener("board:move", ({ detail }) => {
    const message = { action: "move", ...detail, command: newCommand() };
    if (send(message)) unconfirmed = message;
    else refuse(gettext("Not sent: there is no connection. Try again in a moment."));
  });

  // The server makes a command at most once, so one that may have been lost is safe to repeat.
  document.addEventListener("live:online", () => unconfirmed && send(unconfirmed));

  document.addEventListener("live:updated", () => {
    const { command } = document.getElementById("confirmed")?.dataset ?? {};
    if (command === unconfirmed?.command) unconfirmed = null;
  });

  document.addEventListener("live:notice", (event) => {
    const { command, text, cards } = event.detail;
    if (!command) return;
    event.preventDefault();
    unconfirmed = null;
    refuse(text, cards);
  });
}

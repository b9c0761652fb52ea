// What the board says to a screen reader.

import { aloud } from "./names.js";

export function voiceOf(region) {
  let unheard = "";

  function say(text) {
    // Nothing outside a modal dialog is heard while it is open.
    unheard = document.querySelector("dialog:modal") ? text : "";
    if (unheard) return;
    // Only a change is read out, and the same refusal may come twice.
    const words = aloud(text);
    region.textContent = words === region.textContent ? `${words}\u00a0` : words;
  }

  document.addEventListener("close", () => unheard && say(unheard), { capture: true });
  return say;
}

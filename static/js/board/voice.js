// What the board says to a screen reader.

import { aloud } from "./names.js";

export function voiceOf(region) {
  let unheard = "";
  let said = "";

  /** With `after`, the text follows what was last said and does not cut it off. */
  function say(news, { after = false } = {}) {
    const text = (said = after ? `${said} ${news}` : news);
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

// The score sheet. Someone who only watches still sees any rounds that their device is holding.

import { openCorrection, setUpEntry } from "./entry.js";
import { flush } from "./outbox.js";
import { showUnsent } from "./unsent.js";

// Saving and undoing move the page, so the second half of a double tap would press something else.
document.getElementById("pad").addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || event.target.closest("#keypad, #hands")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

const hasEntry = Boolean(document.getElementById("entry"));
if (hasEntry) setUpEntry();
showUnsent(hasEntry ? openCorrection : null);
flush();

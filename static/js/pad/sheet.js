// The score sheet. Someone who only watches still sees any rounds that their device is holding.

import { openCorrection, setUpEntry } from "./entry.js";
import { flush } from "./outbox.js";
import { showUnsent } from "./unsent.js";

const hasEntry = Boolean(document.getElementById("entry"));
if (hasEntry) setUpEntry();
showUnsent(hasEntry ? openCorrection : null);
flush();

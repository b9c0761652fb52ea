// The server writes a moment in its own time zone. This puts it in the device's.

import { momentOf } from "./words.js";

export function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) time.textContent = momentOf(time.dateTime);
}

document.addEventListener("live:updated", showLocalTimes);
showLocalTimes();

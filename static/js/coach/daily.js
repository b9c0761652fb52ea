// The puzzle of the day: the right day on a first visit, and sharing the result.

import { offerToShare } from "../share-sheet.js";

// A shared link arrives before any page has told the server this device's day. site.js now has.
const guess = document.querySelector('meta[name="guessed-day"]');
if (guess && document.cookie.includes("utc_offset=")) {
  const clock = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  if (!clock.toISOString().startsWith(guess.content)) location.replace(guess.dataset.today);
}

// Plain HTTP has no share sheet, so the page has one.
document.addEventListener("click", async (event) => {
  if (!event.target.closest("#share-result")) return;
  const text = document.getElementById("result-text").value;
  if (!(await offerToShare({ text }))) document.getElementById("result-sheet").showModal();
});

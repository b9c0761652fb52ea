// Ticks everyone or nobody in a club night's list, and counts the ticks.

import { interpolate, ngettext } from "../i18n.js";

const boxes = [...document.querySelectorAll('input[name="present"]')];
const counter = document.querySelector("[data-tick-count]");

function showCount() {
  const count = boxes.filter((box) => box.checked).length;
  const sentence = ngettext("%(count)s person ticked", "%(count)s people ticked", count);
  counter.textContent = interpolate(sentence, { count });
}

for (const button of document.querySelectorAll("[data-tick]")) {
  button.addEventListener("click", () => {
    for (const box of boxes) box.checked = button.dataset.tick === "all";
    showCount();
  });
}
document.addEventListener("change", showCount);
showCount();

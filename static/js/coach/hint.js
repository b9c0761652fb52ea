// The hint button. Each press shows the next step, and after the last the first again. A step
// marked `more` is followed by others, which the server gives only when asked.

import { ask } from "../confirm.js";
import { gettext } from "../i18n.js";
import { currentPosition, tellBoard } from "./position.js";

const button = document.getElementById("hint");
const label = button.querySelector("span");
const firstLabel = label.textContent;

let hint = null;
let isAsking = false;

const tell = (message) => tellBoard("tell", { message });

function placeNow() {
  const { key, version } = currentPosition();
  return `${key} ${version}`;
}

async function request(values) {
  const response = await fetch(button.dataset.url, {
    method: "POST",
    headers: { ...JSON.parse(document.body.getAttribute("hx-headers")), "HX-Request": "true" },
    body: new URLSearchParams({ version: currentPosition().version, ...values }),
  });
  if (response.ok) return response.json();
  const isExplained = response.headers.get("Content-Type")?.startsWith("text/plain");
  if (isExplained) tell(await response.text());
  else tell(gettext("That did not work. Reload the page and try again."));
  return null;
}

async function fetchHint(have) {
  const place = placeNow();
  let answer = await request({ have });
  if (answer?.question) {
    const agreed = await ask(answer.question, answer.yes ?? gettext("Take a hint"));
    answer = agreed && (await request({ have, agreed: 1 }));
  }
  const isCurrent = answer && answer.version === currentPosition().version && place === placeNow();
  return isCurrent ? { place, steps: answer.advice ?? answer.steps, shown: have } : null;
}

function showNextStep() {
  hint.shown %= hint.steps.length;
  const { text, point, lay, more } = hint.steps[hint.shown++];
  if (lay) tellBoard("lay", { table: lay });
  tellBoard("point", { cards: point ?? "" });
  tell(text);
  const next = hint.steps[hint.shown];
  label.textContent = next?.button ?? (next || more ? gettext("More") : firstLabel);
}

button.addEventListener("click", async () => {
  if (isAsking) return;
  const held = hint?.place === placeNow() ? hint : null;
  if (!held || (held.shown === held.steps.length && held.steps.at(-1).more)) {
    isAsking = true;
    const fetched = await fetchHint(held?.shown ?? 0).catch(() => {
      tell(gettext("The server did not answer. Check your connection and try again."));
    });
    isAsking = false;
    if (!fetched) return;
    hint = fetched;
  }
  showNextStep();
});

new MutationObserver(() => {
  if (!hint || hint.place === placeNow()) return;
  hint = null;
  label.textContent = firstLabel;
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-position"] });

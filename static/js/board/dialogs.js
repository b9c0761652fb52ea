// The board's two questions. Each resolves with the answer, or with nothing when cancelled.

import { gettext, interpolate } from "../i18n.js";
import { pictureOf } from "./card.js";
import { cardsOf } from "./layout.js";

function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

export async function chooseJoker(root, { choices }) {
  const dialog = root.querySelector(".joker-question");
  const buttons = choices.map((meld, at) => {
    const button = Object.assign(document.createElement("button"), {
      className: "button",
      value: at,
    });
    button.append(pictureOf(cardsOf(meld)));
    return button;
  });
  dialog.querySelector(".joker-choices").replaceChildren(...buttons);
  const chosen = await ask(dialog);
  dialog.querySelector(".joker-choices").replaceChildren();
  return choices[chosen];
}

export async function confirmKnock(root, desk) {
  const dialog = root.querySelector(".knock-question");
  const format = gettext("The round ends, and you keep cards worth %(value)s.");
  dialog.querySelector(".knock-value").textContent = interpolate(format, { value: desk.valueLeft });
  dialog.querySelector(".knock-cards").replaceChildren(pictureOf(desk.left));
  const answer = await ask(dialog);
  dialog.querySelector(".knock-cards").replaceChildren();
  return answer === "knock";
}

export function closeQuestions(root) {
  for (const dialog of root.querySelectorAll("dialog[open]")) dialog.close("");
}

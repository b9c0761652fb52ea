// A card in the DOM: the same markup as the {% card %} template tag draws.

import { indexOf, spokenName } from "./names.js";

export function paintCard(element, card) {
  element.dataset.card = card;
  element.firstChild.textContent = indexOf(card);
}

export function blankCard(tag) {
  const element = document.createElement(tag);
  element.className = "card";
  element.append(document.createElement("b"));
  return element;
}

/** A row of cards that is only looked at. */
export function pictureOf(cards) {
  const row = document.createElement("span");
  row.className = "cards";
  for (const card of cards) {
    const element = row.appendChild(blankCard("span"));
    paintCard(element, card);
    element.setAttribute("role", "img");
    element.setAttribute("aria-label", spokenName(card));
  }
  return row;
}

// Says in the tab's title when it is this device's turn, marks its seats in the shared strip, and
// takes the focus to a shared device's cover and back.

import { gettext } from "../i18n.js";

export function followTurn() {
  const { title } = document;
  let wasCovered = false;
  return () => {
    const isCovered = Boolean(document.querySelector(".cover"));
    if (isCovered !== wasCovered) {
      document.querySelector(isCovered ? ".cover h2" : '[data-action="draw"]').focus();
    }
    wasCovered = isCovered;
    const myTurn = document.getElementById("status").hasAttribute("data-my-turn");
    document.title = myTurn ? `● ${gettext("Your turn")} · ${title}` : title;
    const mine = document.getElementById("panels").dataset.mine?.split(" ") ?? [];
    for (const seat of document.querySelectorAll(".seats > li")) {
      seat.toggleAttribute("data-mine", mine.includes(seat.dataset.seat));
    }
  };
}

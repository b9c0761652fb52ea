// Says in the tab's title when it is this device's turn, and marks its seats in the shared strip.

import { gettext } from "../i18n.js";

export function followTurn() {
  const { title } = document;
  return () => {
    const myTurn = document.getElementById("status").hasAttribute("data-my-turn");
    document.title = myTurn ? `● ${gettext("Your turn")} · ${title}` : title;
    const mine = document.getElementById("panels").dataset.mine?.match(/\d+/g) ?? [];
    for (const seat of document.querySelectorAll(".seats > li")) {
      const isMine = mine.includes(seat.dataset.seat);
      seat.toggleAttribute("data-mine", isMine);
      seat.toggleAttribute("data-me", isMine && mine.length === 1);
    }
  };
}

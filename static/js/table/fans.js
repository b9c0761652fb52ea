// Each seat's fan of face-down cards. A card that joins one is seen to come from the stock.

import { isStill, offset, staggered } from "../board/motion.js";
import { currentPosition } from "../board/position.js";

// More would only blur. The number beside the fan is exact.
const MOST_SHOWN = 16;

const fanOf = (seat) => document.getElementById(`fan-${seat}`);
const cardsIn = (fan) => Number(fan.closest("[data-cards]").dataset.cards);

function spread(fan, cards) {
  const count = Math.min(cards, MOST_SHOWN);
  while (fan.children.length > count) fan.lastChild.remove();
  while (fan.children.length < count) {
    fan.appendChild(document.createElement("i")).style.setProperty("--at", fan.children.length - 1);
  }
  fan.style.setProperty("--count", count);
}

function bringFromStock(cards) {
  const stock = document.querySelector(".stock .card").getBoundingClientRect();
  for (const [place, card] of cards.entries()) {
    const way = offset(card.getBoundingClientRect(), stock).join(" ");
    card.animate({ translate: [way, "0 0"] }, staggered(place));
  }
}

export function followFans() {
  const held = new Map();
  let dealt = null;

  document.addEventListener("board:unfolding", ({ detail: { seat, unlaid } }) => {
    if (fanOf(seat)) spread(fanOf(seat), cardsIn(fanOf(seat)) + unlaid);
  });

  return () => {
    const round = document.querySelector(".round-count").dataset.number;
    const isDeal = round !== dealt && currentPosition().justDealt;
    dealt = round;
    for (const fan of document.querySelectorAll(".seat-fan")) {
      const cards = cardsIn(fan);
      const arriving = isDeal ? cards : Math.max(0, cards - (held.get(fan) ?? cards));
      if (cards !== held.get(fan)) spread(fan, cards);
      held.set(fan, cards);
      if (arriving && !isStill()) bringFromStock([...fan.children].slice(-arriving));
    }
  };
}

// The cover of a shared device. The page puts it back by itself, whatever the network does, and
// then keeps out any hand that has not been asked for since.

import { currentPosition } from "../board/position.js";
import { send } from "../live.js";

const lock = () => document.querySelector(".hide-hand");

function putCoverBack() {
  const spare = document.getElementById("spare-cover");
  spare.replaceWith(spare.content);
  lock().remove();
  document.getElementById("hand-owner").replaceChildren();
  const { dataset } = document.getElementById("position");
  const handless = { key: "covered", hand: null, fits: null, myTurn: false, can: {} };
  dataset.position = JSON.stringify({ ...currentPosition(), ...handless });
}

export function followCover() {
  let askedFor = null;
  let wasCovered = false;

  function update() {
    if (lock() && Number(lock().dataset.shown) !== askedFor) putCoverBack();
    const isCovered = Boolean(document.querySelector(".cover"));
    if (isCovered !== wasCovered) {
      document.querySelector(isCovered ? ".cover h2" : '[data-action="draw"]').focus();
    }
    wasCovered = isCovered;
  }

  function cover() {
    // This need not arrive: a new socket starts with every hand covered.
    if (askedFor !== null) send({ action: "cover" });
    askedFor = null;
    update();
  }

  document.addEventListener("click", ({ target }) => {
    const reveal = target.closest('[data-send="reveal"]');
    if (reveal) askedFor = JSON.parse(reveal.dataset.values).seat;
    else if (target.closest(".hide-hand")) cover();
  });
  document.addEventListener("visibilitychange", () => document.hidden && cover());
  window.addEventListener("pagehide", cover);
  return update;
}

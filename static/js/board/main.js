// Starts the board, and keeps it in step with the page's #position element.

import { Board } from "./board.js";
import { listenForDrags } from "./drag.js";
import { listenForKeys } from "./keys.js";
import { listenForTaps } from "./taps.js";

const board = new Board(document.querySelector(".board"));
let shown;

function readPosition() {
  const text = document.getElementById("position")?.dataset.position;
  if (!text || text === shown) return;
  shown = text;
  board.receive(JSON.parse(text));
}

function obey(name, act) {
  document.addEventListener(name, ({ detail }) => {
    readPosition();
    if (board.desk) act(detail);
  });
}

listenForDrags(board);
listenForTaps(board);
listenForKeys(board);

obey("board:refused", ({ message, cards }) => board.refuse(message, cards));
obey("board:tell", ({ message }) => board.explain(message, "advice"));
obey("board:say", ({ message }) => board.announce(message, { after: true }));
obey("board:point", ({ cards }) => board.point(cards));
obey("board:lay", ({ table }) => {
  board.desk.lay(table);
  board.changed({ slow: true });
});
obey("options:change", () => board.draw());

new ResizeObserver(() => board.desk && board.view.fit(board.desk)).observe(board.root);
new MutationObserver(readPosition).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["data-position"],
});
readPosition();

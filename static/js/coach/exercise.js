// Sends the board's moves to this page's own address, where the server judges them.

import { tellBoard } from "./position.js";

document.addEventListener("board:move", ({ detail }) => {
  htmx.ajax("POST", location.pathname, {
    values: detail,
    target: "#task",
    select: "#task",
    swap: "outerHTML",
  });
});

// The focus stays on the board for as long as there is something to do there.
document.addEventListener("htmx:afterSwap", () => {
  const text = document.querySelector(".task-text");
  if (text.closest(".solved")) text.focus();
  else tellBoard("say", { message: text.innerText });
});

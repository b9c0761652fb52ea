// Sends the board's moves to this page's own address, where the server judges them.

document.addEventListener("board:move", ({ detail }) => {
  htmx.ajax("POST", location.pathname, {
    values: detail,
    target: "#task",
    select: "#task",
    swap: "outerHTML",
  });
});

// The button that was pressed may be gone, and the new text is what to read next.
document.addEventListener("htmx:afterSwap", () => document.querySelector(".task-text").focus());

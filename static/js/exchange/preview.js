// Keeping one's place while the preview of an import is drawn again.

const preview = document.getElementById("preview");
let opened = [];
let focused = "";

preview.addEventListener("htmx:beforeSwap", () => {
  opened = [...preview.querySelectorAll("details[open]")].map((details) => details.id);
  focused = document.activeElement.id;
});

preview.addEventListener("htmx:afterSwap", () => {
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  document.getElementById(focused)?.focus({ preventScroll: true });
  const summary = preview.querySelector("[data-summary]");
  document.getElementById("preview-said").textContent = summary.innerText;
  // A change far down the page may raise a question at the top.
  if (!preview.querySelector(".confirm-bar .primary")) summary.scrollIntoView({ block: "nearest" });
});

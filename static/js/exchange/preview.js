// Keeping one's place and one's choices while the preview of an import is drawn again.

const preview = document.getElementById("preview");
// Forms whose change waits for an earlier one to be answered.
const queued = new Set();
let opened = [];
let focused = "";
let unsent = null;
let scrolled = 0;

preview.addEventListener("input", ({ target }) => {
  if (target.type === "text") unsent = target;
});
preview.addEventListener("htmx:trigger", ({ target }) => queued.add(target));
preview.addEventListener("htmx:configRequest", ({ target }) => {
  queued.delete(target);
  if (unsent?.form === target) unsent = null;
});

preview.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // htmx drops the request of a form that has left the page, so only the last answer is drawn.
  if (queued.size) detail.shouldSwap = false;
  opened = [...preview.querySelectorAll("details[open]")].map((details) => details.id);
  focused = document.activeElement.id;
  scrolled = document.getElementById("first-rows")?.scrollLeft ?? 0;
});

function goOnTyping({ id, value }) {
  const field = document.getElementById(id);
  if (id !== focused || !field) return;
  field.value = value;
  // A value that a script put there fires no change.
  field.addEventListener("blur", () => htmx.trigger(field.form, "change"), { once: true });
  unsent = field;
}

preview.addEventListener("htmx:afterSwap", () => {
  queued.clear();
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  document.getElementById(focused)?.focus({ preventScroll: true });
  document.getElementById("first-rows")?.scrollTo({ left: scrolled });
  if (unsent) goOnTyping(unsent);
  const summary = preview.querySelector("[data-summary]");
  document.getElementById("preview-said").textContent = summary.innerText;
  // A change far down the page may raise a question at the top.
  if (!preview.querySelector(".confirm-bar .primary")) summary.scrollIntoView({ block: "nearest" });
});

// The pad's ordinary forms: typed values outlive a reload, Enter moves on, and seats can be moved.

import { stored } from "../storage.js";
import "./local-times.js";

const storage = stored(`pad:form:${location.pathname}`, {}, "sessionStorage");

export const typedValues = () => storage.read();
export const forgetTyped = () => storage.write(null);

function remember(form) {
  // An edit that was left behind must not come back looking like what is stored.
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  if (form.elements.shown && !isReload) forgetTyped();
  for (const [name, value] of Object.entries(storage.read())) {
    const field = form.elements.namedItem(name);
    if (field) field.value = value;
  }
  form.addEventListener("input", ({ target: { name, value } }) => storage.write({ ...storage.read(), [name]: value }));
  // From here on the server has them, and shows them again if it refuses any.
  window.addEventListener("submit", (event) => event.target === form && !event.defaultPrevented && forgetTyped());
}

export function moveOnEnter(form) {
  form.addEventListener("keydown", (event) => {
    const fields = [...form.querySelectorAll("[enterkeyhint=next]")].filter((field) => !field.closest("[hidden]"));
    const position = fields.indexOf(event.target);
    if (event.key !== "Enter" || position < 0 || !event.target.value || !fields[position + 1]) return;
    event.preventDefault();
    fields[position + 1].focus();
  });
}

export function moveSeats(form) {
  form.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-move]");
    if (!button) return;
    // The neighbour is the one that moves, so the button keeps the focus.
    const row = button.closest("li");
    if (button.dataset.move === "up") row.after(row.previousElementSibling ?? "");
    else row.before(row.nextElementSibling ?? "");
  });
}

for (const form of document.querySelectorAll("form[data-remember]")) {
  remember(form);
  moveOnEnter(form);
  moveSeats(form);
}

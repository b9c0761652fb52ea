// Asks before an action that is hard to undo, in the page's own look and language.

import { gettext } from "./i18n.js";

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Resolves to true if the person agrees. `label` names the action on the agreeing button. */
export function ask(question, label = "") {
  const buttons = element(
    "div",
    { className: "cluster" },
    element("button", { className: "button primary", value: "yes" }, label || gettext("Yes")),
    element("button", { className: "button", value: "no", autofocus: true }, gettext("Go back")),
  );
  const text = element("p", { id: "confirm-question" }, question);
  const form = element("form", { method: "dialog", className: "stack" }, text, buttons);
  const dialog = element("dialog", { id: "confirm", className: "sheet" }, form);
  dialog.setAttribute("role", "alertdialog");
  dialog.setAttribute("aria-labelledby", text.id);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

let agreed = null;

function questionFor(control) {
  const form = control.type === "submit" ? control.form : null;
  return control.dataset.confirm ?? form?.dataset.confirm;
}

// Capturing holds the click back from every other listener until the answer is in.
document.addEventListener(
  "click",
  async (event) => {
    const control = event.target.closest?.("button, a, [type=submit]");
    if (!control || control === agreed || !questionFor(control)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!(await ask(questionFor(control), control.textContent.trim()))) return;
    agreed = control;
    control.click();
    agreed = null;
  },
  { capture: true },
);

document.addEventListener("htmx:confirm", async (event) => {
  if (!event.detail.question) return;
  event.preventDefault();
  if (await ask(event.detail.question)) event.detail.issueRequest(true);
});

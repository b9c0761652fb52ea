// Going back to a form that was sent and answered. Sent again, a creating form is meant to make a
// second thing, and an edit must start from what is stored. With no answer, the form stays as it is.

import { stored } from "./storage.js";

const lastSent = stored("rummy:unanswered", null, "sessionStorage");
const markOf = (form) => form.querySelector("[name=once], [name=shown]");

document.addEventListener("submit", ({ target }) => {
  const mark = markOf(target);
  if (!mark) return;
  lastSent.write(mark.value);
  history.replaceState({ sent: mark.name }, "");
});

window.addEventListener("pageshow", () => {
  const unanswered = lastSent.read();
  lastSent.write(null);
  const sent = history.state?.sent;
  if (!sent || [...document.forms].some((form) => markOf(form)?.value === unanswered)) return;
  if (sent === "shown") {
    history.replaceState(null, "");
    location.replace(location.pathname + location.search);
  }
  for (const field of document.querySelectorAll("[name=once]")) {
    field.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  }
});

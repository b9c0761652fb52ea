// Someone who has seen a form's answer, goes back and sends it again means to make a second thing.
// If no answer came, the form stays the same one, and the server makes its thing only once.

window.addEventListener("pageshow", ({ persisted }) => {
  const cameBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  const fields = [...document.querySelectorAll("input[name=once]")];
  const unanswered = sessionStorage.getItem("unanswered");
  sessionStorage.removeItem("unanswered");
  for (const field of cameBack ? fields : []) {
    if (field.value !== unanswered) field.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  }
});

document.addEventListener("submit", ({ target }) => {
  if (target.elements.once) sessionStorage.setItem("unanswered", target.elements.once.value);
});

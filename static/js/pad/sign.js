// The ± button of a total, as a phone's number keys may have no minus.

document.addEventListener("click", ({ target }) => {
  const field = target.closest("[data-negate]")?.previousElementSibling;
  if (!field) return;
  const text = field.value.trim();
  field.value = /^[-−–]/.test(text) ? text.slice(1) : `-${text}`;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.focus();
});

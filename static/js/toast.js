// A short message that floats over the page, is read out, and leaves by itself.

const MINIMUM_MS = 4000;
const MS_PER_LETTER = 60;
const MOST_SHOWN = 3;

const region = document.getElementById("toasts");

export function toast(text) {
  // Nothing outside a modal dialog can be seen or heard while it is open.
  const host = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  if (region.parentElement !== host) host.append(region);

  for (const shown of [...region.children]) {
    if (shown.textContent === text || region.children.length >= MOST_SHOWN) shown.remove();
  }
  const note = Object.assign(document.createElement("p"), { className: "toast", textContent: text });
  region.append(note);
  setTimeout(() => note.remove(), MINIMUM_MS + text.length * MS_PER_LETTER);
}

document.addEventListener("close", () => document.body.append(region), { capture: true });

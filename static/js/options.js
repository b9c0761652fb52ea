// A device's own options: four-colour suits, large cards, sound and vibration.
// Any checkbox with data-option="name" sets one; cards.css reads them from <html>.

import { stored } from "./storage.js";

const storage = stored("rummy:options", {});
const options = { fourColour: false, largeCards: false, sound: false, vibration: true };

export const option = (name) => options[name];

function load() {
  Object.assign(options, storage.read());
  apply();
}

function apply() {
  document.documentElement.toggleAttribute("data-four-colour", options.fourColour);
  document.documentElement.toggleAttribute("data-large-cards", options.largeCards);
  for (const box of document.querySelectorAll("[data-option]")) {
    box.checked = options[box.dataset.option];
  }
  document.dispatchEvent(new Event("options:change"));
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.option) return;
  options[target.dataset.option] = target.checked;
  apply();
  storage.write(options);
});

window.addEventListener("storage", ({ key }) => key === storage.key && load());
load();

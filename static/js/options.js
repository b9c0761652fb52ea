// A device's own options: how cards look, sound and vibration, and the pace of a game.
// Any checkbox with data-option="name" sets one; cards.css reads them from <html>.

import { stored } from "./storage.js";

const storage = stored("rummy:options", {});
const options = {
  fourColour: false,
  largeCards: false,
  sound: false,
  vibration: true,
  // Null until the player has been asked.
  firstDraw: null,
  quickComputer: false,
};

export const option = (name) => options[name];

export function setOption(name, value) {
  options[name] = value;
  apply();
  storage.write(options);
}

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
  if (target.dataset.option) setOption(target.dataset.option, target.checked);
});

window.addEventListener("storage", ({ key }) => key === storage.key && load());
load();

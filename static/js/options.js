// A device's own options: four-colour suits, large cards, sound and vibration.
// Any checkbox with data-option="name" sets one; cards.css reads them from <html>.

const STORAGE_KEY = "rummy:options";
const options = { fourColour: false, largeCards: false, sound: false, vibration: true };

export const option = (name) => options[name];

function load() {
  try {
    Object.assign(options, JSON.parse(localStorage.getItem(STORAGE_KEY)));
  } catch {
    // Storage is blocked or spoilt: the defaults hold.
  }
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
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(options));
  } catch {
    // The choice then lasts as long as the page.
  }
});

window.addEventListener("storage", ({ key }) => key === STORAGE_KEY && load());
load();

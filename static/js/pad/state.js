// The match as the server last showed it. Whoever draws from it listens with `onChange`.

export const { slug, url } = document.getElementById("pad").dataset;
export let state = read();

function read() {
  return JSON.parse(document.getElementById("pad-state").dataset.state);
}

export function changed() {
  document.dispatchEvent(new Event("pad:changed"));
}

export function onChange(listener) {
  document.addEventListener("pad:changed", listener);
}

/** Round ids only grow, so the highest says how much of the sheet this device has seen. */
export const newestRound = () => Math.max(0, ...state.rounds.map(({ id }) => id));

document.addEventListener("live:updated", () => {
  state = read();
  changed();
});

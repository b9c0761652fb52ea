// Keeps what a page shows in its address, so that a reload or a change of language loses nothing.

// Browsers limit how often the address may change, and a slider or a typist is quicker than that.
const SETTLE_MS = 150;

let noting = null;
let unwritten = null;

function write() {
  if (unwritten) history.replaceState(null, "", unwritten);
  unwritten = null;
}

export function noteAddress(query) {
  const afterLanguageSwitch = document.querySelector('.language [name="next"]');
  if (afterLanguageSwitch) afterLanguageSwitch.value = location.pathname + query;
  unwritten = query;
  clearTimeout(noting);
  noting = setTimeout(write, SETTLE_MS);
}

// Changing the address while the next page loads can stop it from loading.
addEventListener("submit", write);

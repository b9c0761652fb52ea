// Keeps the screen on while a page has data-keep-awake. Plain HTTP has no such lock.

let lock = null;

async function keepAwake() {
  if (lock?.released === false || document.hidden || !document.querySelector("[data-keep-awake]")) return;
  lock = await navigator.wakeLock?.request("screen").catch(() => null);
}

// Every browser drops the lock when the page is hidden, and iOS grants it only during a tap.
for (const type of ["visibilitychange", "click"]) document.addEventListener(type, keepAwake);
keepAwake();

// Nobody can scroll a television, so a long table turns its own pages.

const PAGE_MS = 10_000;

const pause = document.getElementById("pause");
const table = () => document.getElementById("standings");
const hiddenHeight = () => table().scrollHeight - table().clientHeight;
const isPaused = () => pause.getAttribute("aria-pressed") === "true";

function turnPage() {
  pause.hidden = hiddenHeight() <= 1;
  if (isPaused()) return;
  const { scrollTop, clientHeight } = table();
  table().scrollTo({ top: scrollTop >= hiddenHeight() - 1 ? 0 : scrollTop + clientHeight * 0.8 });
}

pause.hidden = hiddenHeight() <= 1;
pause.addEventListener("click", () => pause.setAttribute("aria-pressed", !isPaused()));
setInterval(turnPage, PAGE_MS);

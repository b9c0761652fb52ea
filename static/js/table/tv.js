// Nobody scrolls a TV, so its text shrinks until the scores fit.

const SCALES = [1, 0.94, 0.88, 0.82, 0.76, 0.7, 0.64];
// On a phone, which can be scrolled, the buttons would become too small to tap.
const PHONE = matchMedia("(max-width: 40rem)");

function fit() {
  const panels = document.getElementById("panels");
  for (const scale of SCALES) {
    document.documentElement.style.setProperty("--fit", scale);
    if (PHONE.matches || panels.scrollHeight <= panels.clientHeight) return;
  }
}

document.addEventListener("live:updated", fit);
window.addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
// The panels are hidden, by a class of the body, while a round's last play is seen out.
new MutationObserver(fit).observe(document.body, { attributeFilter: ["class"] });
fit();

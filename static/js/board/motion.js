// Shows where cards went: each one glides from where it was to where it now is.

const STEP_MS = 170;
const PLAY_MS = 650;
const STAGGER_MS = 60;

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Where each of the elements, by card id, is on the screen. */
export const measure = (elements) =>
  new Map([...elements].map(([id, element]) => [id, element.getBoundingClientRect()]));

/** `startOf(id)` gives a card's former rectangle, or nothing for one that simply appears. */
export function glide(elements, startOf, { slow = false } = {}) {
  if (reducedMotion() || document.hidden) return;
  for (const element of elements.values()) {
    for (const running of element.getAnimations()) running.cancel();
  }
  let arrivals = 0;
  for (const [id, end] of measure(elements)) {
    const start = startOf(id);
    if (!start || Math.hypot(start.x - end.x, start.y - end.y) < 2) continue;
    const from = `translate(${start.x - end.x}px, ${start.y - end.y}px)`;
    elements.get(id).animate([{ transform: from }, { transform: "none" }], {
      duration: slow ? PLAY_MS : STEP_MS,
      delay: slow && start.isOrigin ? STAGGER_MS * arrivals++ : 0,
      easing: "cubic-bezier(0.2, 0.7, 0.2, 1)",
      fill: "backwards",
    });
  }
}

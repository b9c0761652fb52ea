// Confetti and a fanfare, for whoever has won.

import { cue } from "../board/feedback.js";
import { isStill } from "../board/motion.js";

const PIECES = 48;

const between = (least, most) => least + Math.random() * (most - least);

/** Cheers if `place` shows a win. The confetti falls within it, as a dialog covers all else. */
export function cheer(place) {
  if (!place?.querySelector("[data-won]")) return;
  cue("won");
  if (isStill()) return;
  const shower = Object.assign(document.createElement("div"), { className: "confetti" });
  place.append(shower);
  const falls = Array.from({ length: PIECES }, () => {
    const x = between(0, 100);
    const spin = `rotate3d(${between(0.3, 1)}, ${between(0.3, 1)}, 1, ${between(-3, 3)}turn)`;
    const path = [`translate(${x}vw, 0)`, `translate(${x + between(-14, 14)}vw, 108vh) ${spin}`];
    const timing = { duration: between(1400, 2400), delay: between(200, 800), easing: "ease-in" };
    return shower.appendChild(document.createElement("i")).animate({ transform: path }, timing);
  });
  Promise.allSettled(falls.map((fall) => fall.finished)).then(() => shower.remove());
}

// Finds where dragged cards would land, and shows it.

// A drop this close to a meld was meant for it.
const NEAR_MISS = 7;
const EDGE = 44;
const FASTEST_SCROLL = 14;

function placeAt(root, { x, y }) {
  const at = (dx, dy) => document.elementFromPoint(x + dx, y + dy)?.closest("[data-drop]");
  const place = at(0, 0);
  if (!place || !root.contains(place)) return null;
  if (!place.matches(".board-table")) return place;
  const around = [at(-NEAR_MISS, 0), at(NEAR_MISS, 0), at(0, -NEAR_MISS), at(0, NEAR_MISS)];
  return around.find((other) => other?.matches(".meld")) ?? place;
}

/** The card that the dragged ones would lie before, judged by the strip of each that is in sight. */
function cardAfter(row, { x, y }) {
  const cards = [...row.querySelectorAll(".card")].map((card) => [
    card,
    card.getBoundingClientRect(),
  ]);
  const started = cards.filter(([, box]) => box.top <= y);
  const line = (started.at(-1) ?? cards[0])?.[1].top;
  const isAfter = (box) =>
    box.top > line + 15 || (box.top > line - 15 && box.left + box.width * 0.3 > x);
  return cards.find(([, box]) => isAfter(box))?.[0];
}

/** `{element, before, target}`, or null where a drop would do nothing. */
export function landingAt(root, point) {
  const element = placeAt(root, point);
  if (!element) return null;
  const to = element.dataset.drop;
  if (to === "new" || to === "park") return { element, target: { to } };
  const before = cardAfter(element, point);
  if (to === "hand") return { element, before, target: { to, before: Number(before?.dataset.id) } };
  const index = before ? [...element.children].indexOf(before) : element.children.length;
  return { element, target: { to, meld: Number(element.dataset.meld), index } };
}

export function showLanding(landing, previous) {
  for (const [part, name] of [
    ["element", "is-landing"],
    ["before", "is-next"],
  ]) {
    if (landing?.[part] === previous?.[part]) continue;
    previous?.[part]?.classList.remove(name);
    landing?.[part]?.classList.add(name);
  }
}

/** Scroll the table while the pointer is near its top or bottom edge. Says whether it moved. */
export function scrollAtEdge(table, { x, y }) {
  if (!table.classList.contains("scrolls")) return false;
  const { top, bottom, left, right } = table.getBoundingClientRect();
  if (x < left || x > right || y > bottom) return false;
  const depth = Math.max(0, y - (bottom - EDGE)) - Math.max(0, top + EDGE - y);
  const before = table.scrollTop;
  if (depth) table.scrollTop += Math.max(-1, Math.min(1, depth / EDGE)) * FASTEST_SCROLL;
  return table.scrollTop !== before;
}

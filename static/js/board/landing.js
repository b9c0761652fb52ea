// Finds where dragged cards would land, and rings that place. The places are measured once and the
// ring is a layer of its own, so a frame of a drag lays out and paints nothing of the table.

// A drop this close to a meld was meant for it.
const NEAR_MISS = 7;
const EDGE = 44;
const FASTEST_SCROLL = 14;
// More than a lifted card rises, and less than the distance between two rows.
const SAME_ROW = 15;

const distance = ({ left, right, top, bottom }, { x, y }) =>
  Math.max(left - x, x - right, top - y, y - bottom, 0);

/** The card that the dragged ones would lie before, judged by the strip of each that is in sight. */
function cardAfter(row, { x, y }) {
  const cards = [...row.querySelectorAll(".card")];
  const boxes = cards.map((card) => card.getBoundingClientRect());
  const line = (boxes.filter((box) => box.top <= y).at(-1) ?? boxes[0])?.top;
  const isAfter = ({ top, left, width }) =>
    top > line + SAME_ROW || (top > line - SAME_ROW && left + width * 0.3 > x);
  return cards[boxes.findIndex(isAfter)];
}

export class Landings {
  #ring = Object.assign(document.createElement("div"), { className: "drag-ring", hidden: true });
  #ringed = null;
  #next = null;
  #places = null;

  constructor({ root, table }) {
    Object.assign(this, { root, table });
    root.append(this.#ring);
  }

  /** Call when the table has been drawn again or has scrolled. */
  forget() {
    this.#places = null;
  }

  get places() {
    this.#places ??= [...this.root.querySelectorAll("[data-drop]")]
      .map((element) => ({
        element,
        to: element.dataset.drop,
        box: element.getBoundingClientRect(),
      }))
      .filter(({ box }) => box.width);
    return this.#places;
  }

  get #felt() {
    return this.places.find(({ element }) => element === this.table).box;
  }

  #placeAt(point) {
    const near = (reach) => (place) => distance(place.box, point) <= reach;
    if (distance(this.#felt, point)) {
      return this.places.filter(({ element }) => !this.table.contains(element)).find(near(0));
    }
    const melds = this.places.filter(({ to }) => to === "meld");
    const buttons = this.places.filter(({ element }) => element.dataset.action === "new");
    const newMeld = buttons.find(({ box }) => box.bottom <= this.#felt.bottom) ?? buttons.at(-1);
    return melds.find(near(0)) ?? melds.find(near(NEAR_MISS)) ?? newMeld;
  }

  /** The target of a drop at this point, or nothing where a drop would do nothing. */
  targetAt(point) {
    const { element, to } = this.#placeAt(point) ?? {};
    if (to !== "hand" && to !== "meld") return to && { to };
    const before = cardAfter(element, point);
    if (to === "hand") return { to, before: Number(before?.dataset.id) };
    const index = before ? [...element.children].indexOf(before) : element.children.length;
    return { to, meld: Number(element.dataset.meld), index };
  }

  show(point) {
    const place = this.#placeAt(point);
    this.#markNext(place?.to === "hand" ? cardAfter(place.element, point) : null);
    if (place === this.#ringed) return;
    this.#ringed = place;
    this.#ring.hidden = !place || place.to === "hand";
    if (!place) return;
    const { x, y, width, height } = place.box;
    const transform = `translate(${x}px, ${y}px)`;
    Object.assign(this.#ring.style, { transform, width: `${width}px`, height: `${height}px` });
  }

  #markNext(card) {
    if (card === this.#next) return;
    this.#next?.classList.remove("is-next");
    card?.classList.add("is-next");
    this.#next = card;
  }

  /** Scroll the table while the pointer is near its top or bottom edge. Says whether it moved. */
  scrollAtEdge({ x, y }) {
    const { top, bottom, left, right } = this.#felt;
    const depth = Math.max(0, y - (bottom - EDGE)) - Math.max(0, top + EDGE - y);
    if (!depth || x < left || x > right || y > bottom) return false;
    if (!this.table.classList.contains("scrolls")) return false;
    const before = this.table.scrollTop;
    this.table.scrollTop += Math.max(-1, Math.min(1, depth / EDGE)) * FASTEST_SCROLL;
    if (this.table.scrollTop === before) return false;
    this.forget();
    return true;
  }

  remove() {
    this.#markNext(null);
    this.#ring.remove();
  }
}

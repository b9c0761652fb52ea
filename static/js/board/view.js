// Draws a scene: {melds, parked, hand, heldIds, fitting, marks}, with `isChanged(meld)` if its melds
// are to be judged. A card keeps its element as it moves about, so focus, touches and animations
// outlast every update.

import { gettext, interpolate } from "../i18n.js";
import { option } from "../options.js";
import { blankCard, paintCard } from "./card.js";
import { fitHand, fitTable } from "./fit.js";
import { cardsOf } from "./layout.js";
import { isPromising, isValid } from "./meld.js";
import { glide, measure, steerFlights } from "./motion.js";
import { meldName, spokenName } from "./names.js";

const HAND_SHARE = 0.22;
const MELD_BORDERS = 6;

export function setAttribute(element, name, value) {
  if (value === undefined || value === false) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}

function setChildren(parent, children) {
  for (const child of [...parent.children]) {
    if (!children.includes(child)) child.remove();
  }
  for (const [at, child] of children.entries()) {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  }
}

function setLengths(element, lengths) {
  for (const [name, length] of Object.entries(lengths)) {
    element.style.setProperty(`--${name}`, `${length}px`);
  }
}

function cardLabel(card, mark) {
  const formats = {
    added: gettext("%(card)s, just played"),
    moved: gettext("%(card)s, just moved"),
    earlier: gettext("%(card)s, changed since your last turn"),
    drawn: gettext("%(card)s, just drawn"),
    mine: gettext("%(card)s, from your hand"),
    pointed: gettext("%(card)s, pointed out"),
  };
  return mark ? interpolate(formats[mark], { card: spokenName(card) }) : spokenName(card);
}

const areaOf = (card) => card.closest(".board-table, .board-shelf, .hand");

function verdict(meld, changed) {
  if (isValid(meld)) return changed && "valid";
  return isPromising(meld) ? "short" : "broken";
}

export class View {
  cards = new Map();
  #melds = [];
  #sizedFor = "";

  constructor(root) {
    this.root = root;
    this.felt = root.querySelector(".board-felt");
    this.table = root.querySelector(".board-table");
    this.shelf = root.querySelector(".board-shelf");
    this.hand = root.querySelector(".hand");
    this.newPlace = root.querySelector(".new-place");
  }

  /**
   * `motion` is {from: Map of id to rectangle, slow, seat, reveal}: the seat whose new cards these
   * are, and a card to bring into sight. Without it, cards jump to their places.
   */
  draw(scene, motion) {
    const startOf = motion && this.#starts(motion);
    const focused = document.activeElement;
    const former = this.cards;
    this.cards = new Map();
    const elementsFor = (pieces) => pieces.map((piece) => this.#card(piece, former, scene));

    const melds = scene.melds.map((meld, at) => this.#meld(meld, at, scene));
    setChildren(this.table, [...melds, this.newPlace]);
    melds.forEach((element, at) => setChildren(element, elementsFor(scene.melds[at])));
    setChildren(this.shelf.querySelector(".cards"), elementsFor(scene.parked));
    setChildren(this.hand, elementsFor(scene.hand));
    this.shelf.hidden = !scene.parked.length;
    this.fit(scene);

    if (focused?.isConnected && document.activeElement !== focused)
      focused.focus({ preventScroll: true });
    this.reveal(motion?.reveal);
    steerFlights();
    if (motion) glide(this.cards, startOf, motion);
  }

  /** Notes where the cards are, to say later where each one has come from. */
  #starts({ from, seat }) {
    const boxes = measure(this.cards);
    const areas = new Map([...this.cards].map(([id, card]) => [id, areaOf(card)]));
    return (id) => {
      const area = areaOf(this.cards.get(id));
      if (from?.has(id)) return { box: from.get(id) };
      if (boxes.has(id)) return { box: boxes.get(id), crosses: area !== areas.get(id) };
      return { box: this.#source(area, seat), isNew: true };
    };
  }

  /** A new card in the hand comes from the stock, and one on the table from its player's fan. */
  #source(area, seat) {
    const pile = area === this.hand ? ".stock .card" : `#fan-${seat}`;
    const box = document.querySelector(pile)?.getBoundingClientRect();
    const { x, y, width } = this.felt.getBoundingClientRect();
    return box?.width ? box : { x, y, width, height: 0 };
  }

  #card({ id, card }, former, { heldIds, marks }) {
    const element = former.get(id) ?? blankCard("button");
    if (!former.has(id)) {
      Object.assign(element, { type: "button", tabIndex: -1 });
      element.dataset.id = id;
      element.append(document.createElement("i"));
    }
    const mark = marks.get(id);
    if (element.dataset.card !== card || element.dataset.mark !== mark) {
      paintCard(element, card);
      setAttribute(element, "data-mark", mark);
      setAttribute(element, "aria-label", cardLabel(card, mark));
    }
    setAttribute(element, "aria-pressed", String(heldIds.includes(id)));
    this.cards.set(id, element);
    return element;
  }

  #meld(meld, at, { fitting, isChanged, newest }) {
    if (!this.#melds[at]) {
      this.#melds[at] = Object.assign(document.createElement("div"), { className: "cards meld" });
      this.#melds[at].setAttribute("role", "group");
      Object.assign(this.#melds[at].dataset, { drop: "meld", meld: at });
    }
    const element = this.#melds[at];
    const name = meldName(cardsOf(meld));
    const fits = fitting.includes(at);
    const label = fits
      ? interpolate(gettext("%(meld)s. Your cards fit here."), { meld: name })
      : name;
    setAttribute(element, "aria-label", label);
    setAttribute(element, "data-verdict", Boolean(isChanged) && verdict(meld, isChanged(meld)));
    element.toggleAttribute("data-newest", meld === newest);
    element.toggleAttribute("data-fits", fits);
    return element;
  }

  /** Sizes follow the real position, not the draft, so that nothing shifts under a finger. */
  fit({ layout }) {
    const { clientWidth, clientHeight } = this.root;
    const counts = [layout.hand, ...layout.table].map((row) => row.length);
    const occasion = [clientWidth, clientHeight, option("largeCards"), ...counts].join();
    if (occasion !== this.#sizedFor) this.#size(layout);
    this.#sizedFor = occasion;
    for (const area of [this.table, this.hand.parentElement]) {
      const last = area.lastElementChild;
      area.classList.toggle("scrolls", last.offsetTop + last.offsetHeight > area.clientHeight);
    }
  }

  #size(layout) {
    const rack = getComputedStyle(this.hand.parentElement);
    const hand = fitHand(layout.hand.length, {
      width: this.hand.parentElement.clientWidth - 2 * parseFloat(rack.paddingLeft),
      height: this.root.clientHeight * HAND_SHARE,
    });
    this.hand.style.setProperty("--per-row", hand.perRow);
    this.hand.classList.toggle("stacked", hand.rows > 1);
    setLengths(this.hand, {
      "card-w": hand.width,
      "card-step": hand.step,
      "row-step": hand.rowStep,
      "hand-h": hand.height,
    });
    this.table.classList.remove("crowded");
    const { paddingLeft, paddingTop, columnGap, rowGap } = getComputedStyle(this.table);
    const table = fitTable(
      layout.table.map((meld) => meld.length),
      {
        width: this.table.clientWidth - 2 * parseFloat(paddingLeft) + parseFloat(columnGap),
        height: this.felt.clientHeight - parseFloat(paddingTop),
        across: parseFloat(columnGap) + MELD_BORDERS,
        down: parseFloat(rowGap) + MELD_BORDERS,
      },
    );
    setLengths(this.felt, { "card-w": table.width, "card-step": table.step });
    this.table.classList.toggle("crowded", Boolean(table.isCrowded));
  }

  /** Scroll the table, and never the page, until a card is in sight. */
  reveal(id) {
    const meld = this.cards.get(id)?.parentElement;
    if (meld?.parentElement !== this.table) return;
    const { scrollTop, clientHeight } = this.table;
    const margin = 12;
    const highest = meld.offsetTop + meld.offsetHeight + margin - clientHeight;
    this.table.scrollTop = Math.min(meld.offsetTop - margin, Math.max(scrollTop, highest));
  }
}

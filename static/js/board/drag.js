// Dragging, by mouse, pen or finger. Where the table scrolls, a quick swipe up or down scrolls it;
// a card is dragged after a short hold, or when it sets off sideways.

import { pictureOf } from "./card.js";
import { cue } from "./feedback.js";
import { Landings } from "./landing.js";
import { cardsOf } from "./layout.js";
import { cardIdAt, holdTail } from "./taps.js";

const SLOP = 8;
const GRIP_MS = 160;
const TAIL_MS = 550;
// A finger would hide the cards and the place below them, so they ride above it: this far, or by this
// share of a card on the table.
const FINGER_CLEARANCE = 44;
const CARD_CLEARANCE = 0.62;

class Drag {
  #ghost = null;
  #landings = null;
  #frame = 0;
  #moved = false;
  #timers = [];
  gripped = false;
  swallowsClick = false;

  constructor(board, event, id) {
    Object.assign(this, { board, id, pointerId: event.pointerId, desk: board.desk });
    this.byFinger = event.pointerType === "touch";
    this.start = this.point = { x: event.clientX, y: event.clientY };
    this.#timers = [
      setTimeout(() => (this.gripped = true), GRIP_MS),
      setTimeout(() => this.#takeTail(), TAIL_MS),
    ];
  }

  /** A slow tap that lays held cards must not pick up more. */
  #takeTail() {
    const { desk, id } = this;
    const layingHeld = desk.held.length && !desk.heldIds.includes(id);
    if (layingHeld || desk.tailFrom(id).length < 2) return;
    this.swallowsClick = true;
    holdTail(this.board, id);
    cue("lift");
  }

  moveTo({ clientX: x, clientY: y }) {
    this.point = { x, y };
    this.#moved = true;
    if (!this.#ghost && Math.hypot(x - this.start.x, y - this.start.y) > SLOP) this.#lift();
  }

  #lift() {
    const { board, desk, id } = this;
    const swipes = Math.abs(this.point.y - this.start.y) > Math.abs(this.point.x - this.start.x);
    const card = board.view.cards.get(id);
    const mayScroll = card?.closest(".scrolls") && !desk.heldIds.includes(id);
    this.#timers.forEach(clearTimeout);
    if (!card || (this.byFinger && !this.gripped && swipes && mayScroll)) return;
    this.gripped = this.swallowsClick = board.isDragging = true;
    if (!desk.heldIds.includes(id)) desk.heldIds = [id];
    this.#ghost = pictureOf(cardsOf(desk.held));
    this.#ghost.classList.add("drag-ghost");
    this.#ghost.setAttribute("aria-hidden", "true");
    this.#ghost.style.setProperty("--card-w", `${Math.max(card.offsetWidth, 44)}px`);
    const above = Math.max(FINGER_CLEARANCE, board.view.newPlace.offsetHeight * CARD_CLEARANCE);
    this.#ghost.style.setProperty("--clearance", this.byFinger ? `-100% - ${above}px` : "-60%");
    board.root.append(this.#ghost);
    board.changed();
    cue("lift");
    this.#landings = new Landings(board.view);
    const reach = this.#ghost.offsetWidth / 2;
    this.#follow(reach, innerWidth - reach);
  }

  /** The places have moved under the pointer. */
  remeasure() {
    this.#landings?.forget();
    this.#moved = true;
  }

  #follow(least, most) {
    if (this.#landings.scrollAtEdge(this.point) || this.#moved) {
      const x = Math.max(least, Math.min(most, this.point.x));
      this.#landings.show(this.point);
      this.#ghost.style.transform = `translate(${x}px, ${this.point.y}px)`;
      this.#moved = false;
    }
    this.#frame = requestAnimationFrame(() => this.#follow(least, most));
  }

  /** Without `event` the drag was cancelled, and the cards go back. */
  end(event) {
    const { board, desk } = this;
    this.#timers.forEach(clearTimeout);
    if (!this.#ghost) return;
    cancelAnimationFrame(this.#frame);
    const boxes = [...this.#ghost.children].map((card) => card.getBoundingClientRect());
    const from = new Map(desk.held.map((piece, at) => [piece.id, boxes[at]]));
    const target = event && this.#landings.targetAt({ x: event.clientX, y: event.clientY });
    this.#landings.remove();
    this.#ghost.remove();
    board.isDragging = false;
    if (target && board.desk === desk && desk.held.length) board.place(target, from);
    else board.release(from);
  }
}

export function listenForDrags(board) {
  const { root } = board;
  let drag = null;
  let swallowClick = false;
  const finish = (event) => {
    swallowClick = drag?.swallowsClick;
    drag?.end(event);
    drag = null;
  };
  const ofThisDrag = (act) => (event) => event.pointerId === drag?.pointerId && act(event);

  root.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    finish();
    const id = cardIdAt(event.target);
    if (id && board.desk.seated) drag = new Drag(board, event, id);
  });
  window.addEventListener(
    "pointermove",
    ofThisDrag((event) => drag.moveTo(event)),
  );
  window.addEventListener("pointerup", ofThisDrag(finish));
  window.addEventListener(
    "pointercancel",
    ofThisDrag(() => finish()),
  );
  board.addEventListener("drawn", () => drag?.remeasure());
  window.addEventListener("scroll", () => drag?.remeasure(), { capture: true });
  window.addEventListener("blur", () => finish());
  window.addEventListener("keydown", ({ key }) => key === "Escape" && finish());
  root.addEventListener(
    "touchmove",
    (event) => drag?.gripped && event.cancelable && event.preventDefault(),
    {
      passive: false,
    },
  );
  root.addEventListener("contextmenu", (event) => drag && event.preventDefault());
  // The click that ends a drag is no tap. One made by a key has no pointer, and so no detail.
  const swallow = (event) => {
    if (swallowClick && event.detail) event.stopPropagation();
    swallowClick = false;
  };
  root.addEventListener("click", swallow, { capture: true });
}

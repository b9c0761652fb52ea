// The keyboard. The table and the hand are one tab stop each, and arrows move within them.
// Letters are read by their place on the keyboard, so they work in every layout.

import { gettext } from "../i18n.js";
import { idsOf } from "./layout.js";
import { ACTIONS, cardIdAt, holdTail } from "./taps.js";

const LETTERS = {
  KeyD: "draw",
  KeyP: "play",
  KeyK: "knock",
  KeyN: "new",
  KeyA: "park",
  KeyB: "back",
  KeyS: "sort",
  KeyU: "undo",
  KeyR: "redo",
  KeyL: "again",
};

const cardsIn = (element) => [...element.querySelectorAll(".card[data-id]")];

/** Melds, parked cards and the hand, in reading order. */
const rowsOf = (root) =>
  [...root.querySelectorAll(".meld, .board-shelf, .hand")].map(cardsIn).filter((row) => row.length);

function neighbour(root, card, key) {
  const rows = rowsOf(root);
  const at = rows.findIndex((row) => row.includes(card));
  const all = rows.flat();
  const steps = {
    ArrowLeft: () => all[all.indexOf(card) - 1],
    ArrowRight: () => all[all.indexOf(card) + 1],
    ArrowUp: () => rows.at(at - 1)[0],
    ArrowDown: () => rows[(at + 1) % rows.length][0],
    Home: () => rows[at][0],
    End: () => rows[at].at(-1),
  };
  return key in steps ? (steps[key]() ?? card) : null;
}

function focusNextFit(board) {
  const places = [...board.root.querySelectorAll(".meld[data-fits]")];
  if (!places.length) board.announce(gettext("No meld is lit up for the cards that you hold."));
  const at = places.findIndex((place) => place.contains(document.activeElement));
  places[(at + 1) % places.length]?.lastElementChild.focus();
}

/** What a key does, as a function; nothing if the key is not the board's. */
function command(board, event) {
  const { root, desk, view } = board;
  const { key, code, shiftKey, target } = event;
  const id = cardIdAt(target);
  if (event.ctrlKey || event.metaKey) {
    const action = { KeyZ: shiftKey ? "redo" : "undo", KeyY: "redo" }[code];
    return action && (() => ACTIONS[action](board));
  }
  if (
    id &&
    shiftKey &&
    ["ArrowLeft", "ArrowRight"].includes(key) &&
    idsOf(desk.hand).includes(id)
  ) {
    return () => {
      desk.nudge(desk.heldIds.includes(id) ? desk.heldIds : [id], key === "ArrowLeft" ? -1 : 1);
      board.changed({});
    };
  }
  const entersHand = target === view.hand && /^(Arrow|Home|End)/.test(key);
  const next = entersHand ? cardsIn(target)[0] : id && neighbour(root, target, key);
  if (next) return () => next.focus();
  if (!desk.seated) return null;
  if (key === "Escape") return () => board.release();
  if (id && shiftKey && key === "Enter") return () => holdTail(board, id);
  if (code === "KeyF") return () => focusNextFit(board);
  if (code === "KeyH") return () => view.hand.querySelector('[tabindex="0"]')?.focus();
  return LETTERS[code] && !event.repeat && (() => ACTIONS[LETTERS[code]](board));
}

export function listenForKeys(board) {
  const { root, view } = board;
  let lastFocused = null;

  function keepTabStops() {
    for (const area of [view.felt, view.hand]) {
      const cards = cardsIn(area);
      const stop =
        cards.find((card) => card === document.activeElement) ??
        cards.find((card) => !card.tabIndex) ??
        cards[0];
      for (const card of cards) {
        if (card === stop || !card.tabIndex) card.tabIndex = card === stop ? 0 : -1;
      }
    }
  }

  /** When the focused card or button has gone, the focus moves to the hand and not off the board. */
  function keepFocus() {
    const lost =
      [document.body, lastFocused].includes(document.activeElement) && !lastFocused?.offsetParent;
    if (!lastFocused || !lost) return;
    const stop =
      view.hand.querySelector('[tabindex="0"]') ?? view.felt.querySelector('[tabindex="0"]');
    stop?.focus({ preventScroll: true });
  }

  /** A turn begins with a draw, so that is where the first key is needed. A finger needs no ring. */
  function offerDraw() {
    if (document.activeElement !== view.hand || !matchMedia("(pointer: fine)").matches) return;
    root.querySelector('[data-action="draw"]:not([aria-disabled])')?.focus({ preventScroll: true });
  }

  board.addEventListener("drawn", () => {
    keepTabStops();
    keepFocus();
    offerDraw();
  });
  view.hand.addEventListener("focus", offerDraw);
  // The hand as a whole, so that no card is ringed for someone who plays by touch.
  board.addEventListener("begun", () => {
    if (document.activeElement === document.body) view.hand.focus({ preventScroll: true });
  });
  document.addEventListener("focusin", ({ target }) => {
    lastFocused = root.contains(target) ? target : null;
    if (lastFocused) keepTabStops();
  });
  root.addEventListener("keydown", (event) => {
    if (!board.desk || event.altKey || event.target.closest("dialog")) return;
    const act = command(board, event);
    if (!act) return;
    event.preventDefault();
    act();
  });
}

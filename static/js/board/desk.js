// All that the board knows, with no DOM: the position, the draft and its history, the held cards.

import { formatTable, handValue, parseCards, parseTable, playError } from "../rules.js";
import { blankDraft, piecesIn, sameDraft } from "./draft.js";
import { evidentDraft } from "./evident.js";
import { EMPTY_LAYOUT, cardsOf, follow, idsOf, sortHand, spelling } from "./layout.js";
import { rebase } from "./rebase.js";

const STORED_STEPS = 25;

export class Desk {
  position = null;
  layout = EMPTY_LAYOUT;
  order = "suit";
  steps = [blankDraft(EMPTY_LAYOUT)];
  cursor = 0;
  heldIds = [];

  constructor(saved) {
    Object.assign(this, saved);
  }

  get saved() {
    const first = Math.max(0, this.cursor - STORED_STEPS);
    const steps = this.steps.slice(first, this.cursor + STORED_STEPS);
    return { layout: this.layout, order: this.order, steps, cursor: this.cursor - first };
  }

  get rules() {
    return this.position.rules;
  }

  get seated() {
    return this.position.hand !== null;
  }

  get draft() {
    return this.steps[this.cursor];
  }

  get isBlank() {
    const shape = (melds) => melds.map(spelling).sort().join("/");
    return !this.draft.parked.length && shape(this.draft.melds) === shape(this.layout.table);
  }

  /** The cards still in the hand: neither laid nor parked. */
  get hand() {
    const out = idsOf(piecesIn(this.draft));
    return this.layout.hand.filter((piece) => !out.includes(piece.id));
  }

  /** What the hand would hold after the play. A parked card of one's own is not played. */
  get left() {
    const laid = idsOf(this.draft.melds.flat());
    return cardsOf(this.layout.hand.filter((piece) => !laid.includes(piece.id)));
  }

  get valueLeft() {
    return handValue(this.left);
  }

  get held() {
    const pieces = [...piecesIn(this.draft), ...this.hand];
    return this.heldIds.map((id) => pieces.find((piece) => piece.id === id)).filter(Boolean);
  }

  get error() {
    const { table, hand } = this.layout;
    return playError(table.map(cardsOf), cardsOf(hand), this.draft.melds.map(cardsOf), this.rules);
  }

  get notation() {
    return formatTable(this.draft.melds.map(cardsOf));
  }

  /**
   * The desk that Play and Knock act on: a copy with the held cards laid, if their place is evident
   * and the play is then legal; otherwise this one. With the lights off, it would tell what fits.
   */
  get ready() {
    const { held, position } = this;
    const offered = held.length && position.lightUp && position.can.play;
    const draft = offered && evidentDraft(this.draft, held, this.rules);
    if (!draft) return this;
    const ready = new Desk(this);
    ready.commit(draft);
    return ready.error ? this : ready;
  }

  /** Take in a position. Says whether part of the draft no longer applied. */
  receive(position) {
    const before = this.layout;
    const planned = this.#planSize();
    const hand = parseCards(position.hand ?? "");
    const layout = follow(before, parseTable(position.table), hand, idsOf(this.draft.melds.flat()));
    this.position = position;
    this.layout = { ...layout, hand: sortHand(layout.hand, this.order) };
    const sameTable = JSON.stringify(before.table) === JSON.stringify(layout.table);
    const sameHand = idsOf(before.hand).every((id) => idsOf(layout.hand).includes(id));
    if (sameTable && sameHand) return false;
    this.#rebaseSteps(before);
    return this.#planSize() < planned;
  }

  #planSize() {
    const untouched = this.layout.table.map((meld) => idsOf(meld).sort().join());
    const changed = this.draft.melds.filter(
      (meld) => !untouched.includes(idsOf(meld).sort().join()),
    );
    return changed.length + this.draft.parked.length;
  }

  #rebaseSteps(before) {
    const steps = [];
    let cursor = 0;
    for (const [at, step] of this.steps.entries()) {
      const carried = rebase(step, before, this.layout, this.rules);
      if (!steps.length || !sameDraft(carried, steps.at(-1))) steps.push(carried);
      if (at === this.cursor) cursor = steps.length - 1;
    }
    Object.assign(this, { steps, cursor });
  }

  commit(draft) {
    this.heldIds = [];
    if (sameDraft(draft, this.draft)) return;
    this.steps = [...this.steps.slice(0, this.cursor + 1), draft];
    this.cursor += 1;
  }

  canStep(by) {
    return this.cursor + by in this.steps;
  }

  /** Undo (-1) or redo (1). */
  step(by) {
    this.heldIds = [];
    if (this.canStep(by)) this.cursor += by;
  }

  reset() {
    this.commit(blankDraft(this.layout));
  }

  /** Lay out a whole table as the draft. */
  lay(table) {
    const hand = cardsOf(this.layout.hand);
    const laid = follow(this.layout, parseTable(table), []).table;
    const was = new Map(this.layout.table.flat().map((piece) => [piece.id, piece.was]));
    const melds = laid.map((meld) => meld.map(({ id, card }) => ({ id, card, was: was.get(id) })));
    const error = playError(this.layout.table.map(cardsOf), hand, melds.map(cardsOf), this.rules);
    if (!error?.code.startsWith("card_")) this.commit({ melds, parked: [] });
  }

  sortHand() {
    this.order = this.order === "suit" ? "rank" : "suit";
    this.layout = { ...this.layout, hand: sortHand(this.layout.hand, this.order) };
  }

  /** Put cards of the hand before another, or at the end. The hand then keeps its own order. */
  arrangeHand(ids, beforeId) {
    const { hand } = this.layout;
    const moving = ids.flatMap((id) => hand.filter((piece) => piece.id === id));
    const at = idsOf(hand).includes(beforeId) ? idsOf(hand).indexOf(beforeId) : hand.length;
    const others = (pieces) => pieces.filter((piece) => !moving.includes(piece));
    const arranged = [...others(hand.slice(0, at)), ...moving, ...others(hand.slice(at))];
    if (idsOf(arranged).join() === idsOf(hand).join()) return;
    this.order = "own";
    this.layout = { ...this.layout, hand: arranged };
  }

  /** Move cards of the hand one place to the left (-1) or right (1). */
  nudge(ids, by) {
    const shown = idsOf(this.hand);
    const moving = shown.filter((id) => ids.includes(id));
    const others = shown.filter((id) => !ids.includes(id));
    this.arrangeHand(moving, others[Math.max(0, shown.indexOf(moving[0]) + by)]);
  }

  meldOf(id) {
    return this.draft.melds.findIndex((meld) => idsOf(meld).includes(id));
  }

  /** A card and those after it in its meld. */
  tailFrom(id) {
    const ids = idsOf(this.draft.melds[this.meldOf(id)] ?? [{ id }]);
    return ids.slice(ids.indexOf(id));
  }

  hold(ids) {
    this.heldIds = [...new Set([...this.heldIds, ...ids])];
  }

  toggle(id) {
    const others = this.heldIds.filter((other) => other !== id);
    this.heldIds = this.heldIds.includes(id) ? others : [...others, id];
  }
}

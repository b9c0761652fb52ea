// Joins the desk to the view. Taps, drags and keys all end in these methods.

import { gettext, interpolate } from "../i18n.js";
import { parseCards } from "../rules.js";
import { nextStep } from "./advice.js";
import { drawControls } from "./controls.js";
import { Desk } from "./desk.js";
import { chooseJoker, closeQuestions } from "./dialogs.js";
import { answer, fittingMelds, jokerQuestion, move, openQuestion, piecesIn } from "./draft.js";
import { cue } from "./feedback.js";
import { cardsOf, idsOf, spelling } from "./layout.js";
import { findCards, traceLastPlay } from "./marks.js";
import { Moves } from "./moves.js";
import { meldName, spokenList } from "./names.js";
import { loadDraft, saveDraft } from "./storage.js";
import { View } from "./view.js";

const REWOUND_MS = 800;

export class Board extends EventTarget {
  desk = null;
  notice = "";
  isDragging = false;
  #lastPlay = null;
  #drawnIds = [];
  #pointedIds = [];
  #rewound = null;

  constructor(root) {
    super();
    this.root = root;
    this.view = new View(root);
    this.moves = new Moves(this);
  }

  receive(position) {
    const previous = this.desk?.position;
    const continues =
      previous?.key === position.key && (previous.hand === null) === (position.hand === null);
    if (!continues) {
      this.desk = new Desk(position.hand === null ? null : loadDraft(position.key));
      this.view.cards.clear();
    }
    const { desk } = this;
    const heldBefore = idsOf(desk.layout.hand);
    const lostPlans = desk.receive(position);
    const drawn = desk.layout.hand.filter((piece) => continues && !heldBefore.includes(piece.id));
    const played = position.lastPlay && position.lastPlay.id !== previous?.lastPlay?.id;
    const theyPlayed = continues && played && !position.lastPlay.mine;
    this.#lastPlay = traceLastPlay(desk.layout, position.lastPlay);
    if (drawn.length || !continues) this.#drawnIds = idsOf(drawn);
    if (!continues || position.version !== previous.version) {
      this.moves.answered();
      this.notice =
        lostPlans && theyPlayed ? gettext("The table changed, so part of your plan is gone.") : "";
      this.#pointedIds = findCards(parseCards(position.fits ?? ""), desk.layout.hand);
      if (!continues || played || previous.myTurn) closeQuestions(this.root);
    }
    this.#save();
    this.draw(continues ? { slow: theyPlayed } : null);
    if (theyPlayed && !desk.held.length) this.view.reveal(this.#lastPlay.added[0]);
    if (continues) this.#report(drawn, theyPlayed, position.myTurn && !previous.myTurn);
  }

  #report(drawn, theyPlayed, turnBegan) {
    const news = [];
    const tell = (format, cards) => news.push(interpolate(format, { cards: spokenList(cards) }));
    const { added, moved } = this.desk.position.lastPlay ?? {};
    if (drawn.length) tell(gettext("You drew %(cards)s."), cardsOf(drawn));
    if (theyPlayed) tell(gettext("Played: %(cards)s."), parseCards(added));
    if (theyPlayed && moved) tell(gettext("Moved: %(cards)s."), parseCards(moved));
    if (turnBegan || (drawn.length && this.desk.position.myTurn)) news.push(nextStep(this.desk));
    if (!news.length) return;
    this.announce(`${news.join(" ")} ${this.notice}`);
    if (turnBegan) cue("turn");
    else cue(theyPlayed ? "played" : "draw");
  }

  get scene() {
    const { draft, layout, hand, held, heldIds, rules, position } = this.desk;
    const lying = layout.table.map(spelling);
    const marked = {
      drawn: this.#drawnIds.filter((id) => idsOf(hand).includes(id)),
      moved: this.#lastPlay.moved,
      added: this.#lastPlay.added,
      mine: idsOf(piecesIn(draft).filter((piece) => !piece.was)),
      pointed: this.#pointedIds,
    };
    const isChanged = (meld) => meld.some((piece) => !piece.was) || !lying.includes(spelling(meld));
    return {
      ...draft,
      layout,
      hand,
      heldIds,
      isChanged,
      fitting: position.lightUp ? fittingMelds(draft, held, rules) : [],
      marks: new Map(Object.entries(marked).flatMap(([mark, ids]) => ids.map((id) => [id, mark]))),
    };
  }

  draw(motion = null) {
    clearTimeout(this.#rewound);
    this.drawControls();
    this.view.draw(this.scene, motion);
    this.dispatchEvent(new Event("drawn"));
  }

  drawControls() {
    drawControls(this);
  }

  /** Call after any change to the desk by the player. */
  changed(motion = null) {
    this.notice = "";
    this.draw(motion);
    if (motion) this.#save();
  }

  #save() {
    if (this.desk.seated) saveDraft(this.desk.position.key, this.desk.saved);
  }

  announce(text) {
    this.root.querySelector(".board-news").textContent = text;
  }

  explain(text) {
    this.notice = text;
    this.desk.heldIds = [];
    this.draw();
    this.announce(text);
  }

  refuse(message, cards) {
    this.moves.answered();
    this.point(cards);
    this.explain(message);
    cue("refused");
  }

  point(cards) {
    const { hand, draft } = this.desk;
    const laid = piecesIn(draft);
    const pieces = [...laid.filter((piece) => !piece.was), ...hand, ...laid];
    this.#pointedIds = findCards(parseCards(cards ?? ""), pieces);
    this.draw();
    this.view.reveal(this.#pointedIds[0]);
  }

  /** Put the held cards down. `from` says where on the screen they start, if they were dragged. */
  async place(target, from) {
    const { desk } = this;
    const { held } = desk;
    const draft = await this.#withJokersDeclared(move(desk.draft, held, target, desk.rules));
    if (!draft) return this.release(from);
    if (target.to === "hand" && held.some((piece) => piece.was)) {
      this.release(from);
      return this.explain(gettext("A card from the table never goes into a hand."));
    }
    if ("before" in target) desk.arrangeHand(idsOf(held), target.before);
    const known = [...idsOf(desk.draft.parked), ...idsOf(held)];
    desk.commit(draft);
    // A joker that has just been replaced needs a new place next.
    desk.hold(idsOf(draft.parked).filter((id) => !known.includes(id)));
    this.#pointedIds = this.#pointedIds.filter((id) => !idsOf(held).includes(id));
    this.changed({ from });
    this.view.reveal(held[0].id);
    const meld = draft.melds[desk.meldOf(held[0].id)];
    this.announce(meld ? `${meldName(cardsOf(meld))}. ${nextStep(desk)}` : nextStep(desk));
    cue("place");
  }

  async #withJokersDeclared(draft, asked = openQuestion(draft)) {
    if (!asked) return draft;
    const { draft: base } = this.desk;
    const choice = await chooseJoker(this.root, asked);
    return choice && this.desk.draft === base
      ? this.#withJokersDeclared(answer(draft, asked, choice))
      : null;
  }

  async changeJoker() {
    const { draft, held, rules } = this.desk;
    const changed = await this.#withJokersDeclared(draft, jokerQuestion(draft, held[0], rules));
    if (changed) this.desk.commit(changed);
    this.release();
  }

  release(from) {
    this.desk.heldIds = [];
    this.changed({ from });
  }

  /** Put the table back as it was for a moment, and let the last play happen again. */
  showAgain() {
    const { before, added, moved } = this.#lastPlay;
    const still = { ...this.scene, parked: [], heldIds: [], fitting: [], isChanged: () => false };
    const after = { ...still, melds: this.desk.layout.table };
    clearTimeout(this.#rewound);
    this.view.draw({ ...still, melds: before, marks: new Map() });
    this.view.reveal(moved[0]);
    this.#rewound = setTimeout(() => {
      this.view.draw(after, { slow: true });
      this.view.reveal(added[0]);
      this.#rewound = setTimeout(() => this.draw({}), 2 * REWOUND_MS);
    }, REWOUND_MS);
    this.#report([], true, false);
  }
}

// Joins the desk to the view. Taps, drags and keys all end in these methods.

import { gettext } from "../i18n.js";
import { nextStep } from "./advice.js";
import { drawControls } from "./controls.js";
import { Desk } from "./desk.js";
import { chooseJoker, closeQuestions } from "./dialogs.js";
import { answer, fittingMelds, jokerQuestion, move, openQuestion } from "./draft.js";
import { cue } from "./feedback.js";
import { cardsOf, idsOf, spelling } from "./layout.js";
import { Marks } from "./marks.js";
import { Moves } from "./moves.js";
import { meldName } from "./names.js";
import { newsOf, spokenNews, spokenPlay } from "./news.js";
import { loadDraft, saveDraft } from "./storage.js";
import { View } from "./view.js";
import { voiceOf } from "./voice.js";

const REWOUND_MS = 800;

export class Board extends EventTarget {
  desk = null;
  notice = "";
  noticeKind = "";
  isDragging = false;
  #marks = null;
  #rewound = null;

  constructor(root) {
    super();
    this.root = root;
    this.view = new View(root);
    this.moves = new Moves(this);
    this.announce = voiceOf(root.querySelector(".board-news"));
  }

  receive(position) {
    const { position: previous, layout } = this.desk ?? {};
    const seated = position.hand !== null;
    const continues = previous?.key === position.key && this.desk.seated === seated;
    if (!continues) {
      this.desk = new Desk(seated ? loadDraft(position.key) : null);
      this.#marks = new Marks();
      this.view.cards.clear();
      // What was last said may name the cards of a hand that has been covered.
      this.root.querySelector(".board-news").textContent = "";
    }
    const { desk } = this;
    const lostPlans = desk.receive(position);
    const news = newsOf(desk, continues ? { position: previous, layout } : null);
    this.#marks.update(desk, news);
    if (news.moved) this.moves.answered();
    const pauseChanged = position.paused !== previous?.paused;
    if (news.moved || news.turnEnded || pauseChanged) this.notice = "";
    if (lostPlans && news.theyPlayed) {
      this.notice = gettext("The table changed, so part of your plan is gone.");
      this.noticeKind = "advice";
    }
    if (!continues || news.played || news.turnEnded) closeQuestions(this.root);
    // A tab in the background must not overwrite the draft of the one in use.
    if (!document.hidden && loadDraft(position.key)) this.#save();
    this.draw(continues ? { slow: news.theyPlayed } : null);
    if (news.theyPlayed && !desk.held.length) this.view.reveal(this.#marks.lastPlay.added[0]);

    const dealtIn = Boolean(previous) && !continues && position.myTurn;
    const spoken = dealtIn ? nextStep(desk) : spokenNews(desk, news);
    if (spoken) this.announce(`${spoken} ${this.notice}`);
    if (news.turnBegan || dealtIn) cue("turn");
    else if (spoken) cue(news.theyPlayed ? "played" : "draw");
  }

  get scene() {
    const { draft, layout, hand, held, heldIds, rules, position } = this.desk;
    const lying = layout.table.map(spelling);
    return {
      ...draft,
      layout,
      hand,
      heldIds,
      isChanged: (meld) => meld.some((piece) => !piece.was) || !lying.includes(spelling(meld)),
      fitting: position.lightUp ? fittingMelds(draft, held, rules) : [],
      marks: this.#marks.on(this.desk),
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

  /** Show a "refusal" or some "advice" in place of the prompt, until the next change. */
  explain(text, kind = "refusal") {
    this.notice = text;
    this.noticeKind = kind;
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
    this.#marks.point(this.desk, cards ?? "");
    this.draw();
    this.view.reveal(this.#marks.pointed[0]);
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
    this.#marks.pointed = this.#marks.pointed.filter((id) => !idsOf(held).includes(id));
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
    const { before, added, moved } = this.#marks.lastPlay;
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
    this.announce(spokenPlay(this.desk.position.lastPlay));
  }
}

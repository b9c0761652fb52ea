// Joins the desk to the view. Taps, drags and keys all end in these methods.

import { gettext } from "../i18n.js";
import { option } from "../options.js";
import { nextStep } from "./advice.js";
import { drawControls } from "./controls.js";
import { Desk } from "./desk.js";
import { chooseJoker, closeQuestions } from "./dialogs.js";
import { answer, fittingMelds, jokerQuestion, move, openQuestion } from "./draft.js";
import { cue } from "./feedback.js";
import { cardsOf, idsOf, spelling } from "./layout.js";
import { Marks } from "./marks.js";
import { Moves } from "./moves.js";
import { isStill, showInTurn } from "./motion.js";
import { meldName } from "./names.js";
import { newsOf, spokenNews, spokenPlay } from "./news.js";
import { loadDraft, saveDraft } from "./storage.js";
import { stagesOf } from "./unfold.js";
import { View } from "./view.js";
import { voiceOf } from "./voice.js";

// In melds that it makes or adds to.
const LARGE_PLAY = 3;

/** A seat's fan keeps the cards of a play that have not been shown yet. */
function tellUnlaid(seat, unlaid) {
  document.dispatchEvent(new CustomEvent("board:unfolding", { detail: { seat, unlaid } }));
}

export class Board extends EventTarget {
  desk = null;
  notice = "";
  noticeKind = "";
  isDragging = false;
  #marks = null;
  #stopUnfolding = null;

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
    if (position.ended) desk.reset();
    const news = newsOf(desk, continues ? { position: previous, layout } : null);
    this.#marks.update(desk, news);
    if (news.moved) this.moves.answered();
    const pauseChanged = position.paused !== previous?.paused;
    if (news.moved || news.turnEnded || pauseChanged) this.notice = "";
    if (lostPlans && news.theyPlayed && !position.ended) {
      this.notice = gettext("The table changed, so part of your plan is gone.");
      this.noticeKind = "advice";
    }
    if (!continues || news.played || news.turnEnded) closeQuestions(this.root);
    // A tab in the background must not overwrite the draft of the one in use.
    if (!document.hidden && loadDraft(position.key)) this.#save();
    this.#show(news, continues);
    if (!continues) this.dispatchEvent(new Event("begun"));

    const dealtIn = Boolean(previous) && !continues && position.myTurn;
    const spoken = dealtIn ? nextStep(desk) : spokenNews(desk, news);
    if (spoken) this.announce(`${spoken} ${this.notice}`);
    if (news.turnBegan || dealtIn) cue("turn");
    else if (spoken) cue(news.theyPlayed ? "played" : "draw");
  }

  #show(news, continues) {
    const { position, held } = this.desk;
    const { lastPlay, justDealt } = position;
    if (this.#deservesUnfolding(news, continues)) {
      this.drawControls();
      this.#unfold(continues ? {} : null, lastPlay.seat);
    } else if (continues) {
      const reveal = news.theyPlayed && !held.length && this.#marks.lastPlay.added[0];
      this.draw({ slow: news.theyPlayed, seat: lastPlay?.seat, reveal });
    } else {
      this.draw(justDealt ? {} : null);
    }
  }

  /** Another's play that ends the round always does, and a large one if the player is not busy. */
  #deservesUnfolding({ theyPlayed }, continues) {
    const { position, layout, held, isBlank } = this.desk;
    const { lastPlay, ended, version } = position;
    if (isStill() || !lastPlay || lastPlay.mine) return false;
    if (ended) return lastPlay.id === version - 1 && (theyPlayed || !continues);
    const isLarge = stagesOf(this.#marks.lastPlay.before, layout.table).length >= LARGE_PLAY;
    return theyPlayed && isLarge && isBlank && !held.length && !option("quickComputer");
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
    this.#stopUnfolding?.();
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
    this.changed({ from, reveal: held[0].id });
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

  showAgain() {
    const { lastPlay } = this.desk.position;
    if (!lastPlay) return;
    this.#unfold(null);
    this.announce(spokenPlay(lastPlay));
  }

  /** Put the table back as it was, and let the last play happen meld by meld. */
  #unfold(rewinding, seat) {
    const { layout, position } = this.desk;
    const { before, added } = this.#marks.lastPlay;
    const marks = [...this.#marks.on(this.desk)];
    const still = { layout, hand: layout.hand, parked: [], heldIds: [], fitting: [] };
    const shown = [];
    const show = (stage) => {
      const { newest = [] } = stage;
      shown.push(...idsOf(newest));
      const marked = new Map(marks.filter(([id]) => shown.includes(id)));
      const motion = { slow: true, seat: position.lastPlay.seat, reveal: newest[0]?.id };
      this.view.draw({ ...still, ...stage, marks: marked }, stage.newest ? motion : rewinding);
      tellUnlaid(seat, added.filter((id) => !shown.includes(id)).length);
    };
    this.#stopUnfolding?.();
    const stages = [{ melds: before }, ...stagesOf(before, layout.table)];
    const stop = showInTurn(stages, show, () => this.draw({}));
    this.#stopUnfolding = () => {
      stop();
      tellUnlaid(seat, 0);
      this.#stopUnfolding = null;
    };
  }
}

// Hands the player's moves to the page, one at a time.

import { obstacles } from "./advice.js";
import { confirmKnock } from "./dialogs.js";

// Two taps closer together than this are one, however quickly the first was answered.
const DOUBLE_TAP_MS = 500;
const ANSWER_MS = 4000;

export class Moves {
  #unanswered = null;
  #justDrew = false;

  constructor(board) {
    this.board = board;
  }

  /** Pass takes the place of Draw when the stock runs out, so the same guard covers it. */
  isWaiting(move) {
    return this.#unanswered !== null || (this.#justDrew && ["draw", "pass"].includes(move));
  }

  answered() {
    clearTimeout(this.#unanswered);
    this.#unanswered = null;
  }

  async make(move) {
    const { root, desk } = this.board;
    if (this.isWaiting(move)) return;
    const { ready } = desk;
    const obstacle = obstacles(ready)[move];
    if (obstacle) return this.board.explain(obstacle);
    if (move === "knock" && ready.left.length && !(await confirmKnock(root, ready))) return;
    if (move === "play" || move === "knock") desk.commit(ready.draft);
    const laysCards = move === "play" || (move === "knock" && !desk.error);
    this.#send(laysCards ? `${move} ${desk.notation}` : move);
  }

  #send(move) {
    const { root, desk } = this.board;
    this.#unanswered = this.#later(ANSWER_MS, () => this.answered());
    if (move === "draw") {
      this.#justDrew = true;
      this.#later(DOUBLE_TAP_MS, () => (this.#justDrew = false));
    }
    this.board.changed({});
    const detail = { move, version: desk.position.version };
    root.dispatchEvent(new CustomEvent("board:move", { bubbles: true, detail }));
  }

  #later(delay, change) {
    return setTimeout(() => {
      change();
      this.board.drawControls();
    }, delay);
  }
}

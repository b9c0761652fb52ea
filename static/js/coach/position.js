// What the coach's scripts say to the board, and read from it.

export { currentPosition } from "../board/position.js";

export function tellBoard(order, detail) {
  document.dispatchEvent(new CustomEvent(`board:${order}`, { detail }));
}

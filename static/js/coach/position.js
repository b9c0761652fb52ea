// What the coach's scripts say to the board, and read from it.

export const currentPosition = () =>
  JSON.parse(document.getElementById("position").dataset.position);

export function tellBoard(order, detail) {
  document.dispatchEvent(new CustomEvent(`board:${order}`, { detail }));
}

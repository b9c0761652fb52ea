// The position that the page holds, and from which the board draws.

export const currentPosition = () =>
  JSON.parse(document.getElementById("position").dataset.position);

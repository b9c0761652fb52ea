// A figure shows whole or not at all, at the edge of the standings and where it slides under the
// names. Its heading stays, to show that there is more.

export function hideCutFigures() {
  const frame = document.getElementById("standings");
  const headings = [...(frame?.querySelectorAll("thead th.number") ?? [])];
  if (!headings.length) return;
  const edges = frame.getBoundingClientRect();
  const names = frame.querySelector("thead .who").getBoundingClientRect();
  const [left, right] = document.dir === "rtl" ? [edges.left, names.left] : [names.right, edges.right];
  const columns = headings.map((heading) => {
    const box = heading.getBoundingClientRect();
    const spare = parseFloat(getComputedStyle(heading).paddingLeft);
    return [heading.cellIndex, box.left + spare < left - 1 || box.right - spare > right + 1];
  });
  for (const row of frame.querySelectorAll("tbody tr")) {
    for (const [index, isCut] of columns) row.cells[index]?.classList.toggle("cut-off", isCut);
  }
}

hideCutFigures();
document.fonts.addEventListener("loadingdone", hideCutFigures);
document.addEventListener("scroll", ({ target }) => target.id === "standings" && hideCutFigures(), true);
window.addEventListener("resize", hideCutFigures);

const MARGIN = 8;

/** Scrolls `area`, the element's positioned ancestor, and never the page. */
export function keepInSight({ offsetTop, offsetHeight }, area) {
  const lowest = offsetTop + offsetHeight + MARGIN - area.clientHeight;
  area.scrollTop = Math.min(offsetTop - MARGIN, Math.max(area.scrollTop, lowest));
}

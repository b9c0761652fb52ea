// Chooses the largest cards with which the table and the hand fit their room. Lengths are in px.

import { option } from "../options.js";

const WIDTHS = [136, 120, 104, 88, 76, 66, 58, 52, 46, 42, 38, 34];
const SMALLEST_LARGE_CARD = 52;
const SHRINK_FOR_ONE_ROW = 0.8;
const CARD_SHAPE = 1.4;
const SMALLEST_TARGET = 24;
// The share of a covered card that shows, where the felt has room to spare.
const SPREADS = [0.8, 0.68];
// Room for the empty place and one new meld, so that cards keep their size during a draft.
const SPARE_MELDS = [3, 3];

function widthsUpTo(largest) {
  const [least, most] = option("largeCards") ? [SMALLEST_LARGE_CARD, largest * 1.3] : [0, largest];
  const widths = WIDTHS.filter((width) => width >= least && width <= most);
  return widths.length ? widths : [Math.max(least, WIDTHS.at(-1))];
}

/** The strip of an overlapped card that shows its corner index and its middle. */
const indexStrip = (width) => Math.max(SMALLEST_TARGET, Math.ceil(width * 0.52));

/** `room.across` and `room.down` are the distances between the cards of neighbouring melds. */
export function fitTable(meldSizes, room) {
  const sizes = widthsUpTo(Math.min(room.width / 5.2, room.height / 7 + 36)).flatMap((width) => {
    const steps = [...SPREADS.map((share) => Math.round(width * share)), indexStrip(width)];
    return steps.filter((step) => step >= SMALLEST_TARGET).map((step) => ({ width, step }));
  });
  const height = (size) => rowsOf(meldSizes, size, room) * (size.width * CARD_SHAPE + room.down);
  const fitting = sizes.filter((size) => height(size) <= room.height);
  const longest = Math.max(0, ...meldSizes) + 1;
  const keepsMeldsWhole = (size) => lengthOf(longest, size, room) <= room.width;
  return fitting.find(keepsMeldsWhole) ?? fitting.at(-1) ?? { ...sizes.at(-1), isCrowded: true };
}

const lengthOf = (cards, { width, step }, room) => (cards - 1) * step + width + room.across;

function rowsOf(meldSizes, size, room) {
  let rows = 0;
  let free = 0;
  for (const cards of [...meldSizes, ...SPARE_MELDS]) {
    const needed = lengthOf(cards, size, room);
    if (needed > free) {
      rows += Math.ceil(needed / room.width);
      free = room.width;
    }
    free -= needed;
  }
  return rows;
}

export function fitHand(count, room) {
  const sizes = widthsUpTo(Math.min(room.width / 5.8, room.height / 1.6, 104)).map((width) => {
    const most = Math.max(1, Math.floor((room.width - width) / indexStrip(width)) + 1);
    const rows = Math.max(1, Math.ceil(count / most));
    const perRow = Math.max(1, Math.ceil(count / rows));
    const step = Math.min(width * 0.8, (room.width - width) / Math.max(1, perRow - 1));
    const rowStep = Math.max(38, Math.round(width * 0.9));
    const height = (rows - 1) * rowStep + width * CARD_SHAPE;
    return { width, step, rows, perRow, rowStep, height };
  });
  const fitting = sizes.filter((size) => size.height <= room.height);
  const isLargeEnough = (size) => size.width >= fitting[0].width * SHRINK_FOR_ONE_ROW;
  const inOneRow = fitting.find((size) => size.rows === 1 && isLargeEnough(size));
  return inOneRow ?? fitting[0] ?? sizes.at(-1);
}

// The picture of a poster (games/web/posters.py). It looks the same in the light and dark themes.

import { Pen, WIDTH } from "./pen.js";

const FELT = "#1d5a46";
const FELT_EDGE = "#0e3126";
const CREAM = "#fffcf6";
const ON_FELT = "#d3e2d3";
const BRASS = "#eec770";
const RED = "#c8412f";
const INK = "#2a231c";
const INK_SOFT = "#62564a";
const RULE = "#e9dfcb";
const WON = "#f9ebc4";
const MEDALS = { 1: BRASS, 2: "#d9dbdd", 3: "#e6bd99" };

const MIDDLE = WIDTH / 2;
const MARGIN = 56;
const INNER = WIDTH - 2 * MARGIN;
const CANOPY = 100;
const FOOT = 130;
const BETWEEN_STAGES = 56;
const BETWEEN_BOXES = 28;
const BETWEEN_NAMES = 16;
const PERSIAN_FONT = new URL("../../vendor/vazirmatn/Vazirmatn-NL.woff2", import.meta.url);

/** `trophy` is the path of that icon. */
export async function drawPoster(poster, direction, trophy) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH });
  const pen = new Pen(canvas, direction, await fontsFor(direction));
  const content = (top) => stages(pen, poster, podium(pen, poster, heading(pen, poster, trophy, top)));
  // The first drawing only finds the height. Setting that wipes the canvas.
  const needed = content(CANOPY) + FOOT;
  canvas.height = Math.max(WIDTH, needed);
  background(pen, canvas.height);
  content(CANOPY + (canvas.height - needed) / 2);
  const signature = `♠\uFE0E ♥\uFE0E  ${poster.site}  ♣\uFE0E ♦\uFE0E`;
  pen.write(signature, MIDDLE, canvas.height - 62, { size: 34, font: "display", colour: BRASS });
  return canvas;
}

async function fontsFor(direction) {
  const text = 'system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif';
  if (direction === "ltr") {
    const display = '"Iowan Old Style", Charter, "Palatino Linotype", Palatino, "Noto Serif", serif';
    return { text, display, leading: 1.2, middle: 0.35 };
  }
  const font = new FontFace("Poster", `url("${PERSIAN_FONT}")`, { weight: "100 900" });
  // If it does not arrive, the phone's own Persian will do.
  await font.load().then(() => document.fonts.add(font), console.warn);
  return { text: `Poster, ${text}`, display: `Poster, ${text}`, leading: 1.4, middle: 0.3 };
}

/** Felt with rays, under a carousel's striped canopy. */
function background(pen, height) {
  const [rays, stripes, sun] = [36, 15, 220];
  const glow = pen.context.createRadialGradient(MIDDLE, sun, 200, MIDDLE, sun, height);
  glow.addColorStop(0, FELT);
  glow.addColorStop(1, FELT_EDGE);
  pen.rectangle(glow, 0, 0, WIDTH, height);
  const step = (2 * Math.PI) / rays;
  for (let ray = 0; ray < rays; ray += 2) {
    pen.shape("#ffffff08", (path) => {
      path.moveTo(MIDDLE, sun);
      path.arc(MIDDLE, sun, height + WIDTH, (ray + 0.5) * step, (ray + 1.5) * step);
    });
  }
  const width = WIDTH / stripes;
  for (let stripe = 0; stripe < stripes; stripe++) {
    const corners = [0, 0, width / 2, width / 2];
    pen.rectangle("#00000040", stripe * width, 0, width, 86, corners);
    pen.rectangle(stripe % 2 ? CREAM : RED, stripe * width, 0, width, 78, corners);
  }
  pen.rectangle(BRASS, 0, 0, WIDTH, 12);
}

// Each part below draws from `top` down, and returns where it ends.

function paragraph(pen, text, top, style) {
  const height = pen.heightOf(text, style);
  pen.write(text, style.x ?? MIDDLE, top + height / 2, style);
  return top + height;
}

function heading(pen, poster, trophy, top) {
  let y = top + 36;
  if (poster.trophy) {
    pen.circle(BRASS, MIDDLE, y + 66, 66);
    pen.icon(FELT_EDGE, trophy, MIDDLE, y + 22, 90);
    y += 160;
  }
  const wide = { width: INNER, lines: 3 };
  y = paragraph(pen, poster.eyebrow, y, { ...wide, size: 42, colour: BRASS, own: true });
  y = paragraph(pen, poster.title, y + 10, { ...wide, size: 84, font: "display", colour: CREAM });
  y = paragraph(pen, poster.subtitle, y + 12, { ...wide, size: 36, weight: 400, colour: ON_FELT });
  return y + 44;
}

function podium(pen, poster, top) {
  const allFirst = poster.podium.every((row) => row.place === 1);
  const width = allFirst ? INNER * 0.7 : INNER / 3;
  const steps = [2, 1, 3].map((place, index) => {
    const x = MIDDLE + (index - 1) * width;
    const size = place === 1 ? 54 : 44;
    const style = { x, size, width: width - 24, lines: 3, font: "display", colour: CREAM, own: true };
    const names = poster.podium.filter((row) => row.place === place).map((row) => row.name);
    const above = names.reduce((sum, name) => sum + pen.heightOf(name, style) + BETWEEN_NAMES, 0);
    return { place, x, style, names, above, height: 220 - 45 * place };
  });
  const taken = steps.filter((step) => step.names.length);
  if (!taken.length) return top;
  const floor = top + Math.max(...taken.map((step) => step.above + step.height));
  for (const { place, x, style, names, above, height } of taken) {
    names.reduce((y, name) => paragraph(pen, name, y, style) + BETWEEN_NAMES, floor - height - above);
    pen.rectangle(MEDALS[place], x - width / 2 + 6, floor - height, width - 12, height, [22, 22, 4, 4]);
    const number = { size: 110 - 16 * place, colour: INK };
    pen.write(poster.digits[place], x, floor - height / 2, number);
  }
  return floor + 36;
}

/** One column of boxes for each stage, with lines from each box to the next stage. */
function stages(pen, poster, top) {
  const count = poster.stages.length;
  const width = (INNER - (count - 1) * BETWEEN_STAGES) / count;
  const layouts = poster.stages.map((boxes) => boxes.map((box) => layOut(pen, box, width)));
  const heights = layouts.map((boxes) =>
    boxes.reduce((sum, box) => sum + box.height + BETWEEN_BOXES, -BETWEEN_BOXES),
  );
  const tallest = Math.max(0, ...heights);
  layouts.forEach((boxes, stage) => {
    const x = MARGIN + stage * (width + BETWEEN_STAGES);
    let y = top + (tallest - heights[stage]) / 2;
    for (const box of boxes) {
      if (stage < count - 1) connect(pen, x + width, y + box.height / 2, top + tallest / 2);
      drawBox(pen, box, x, y, poster.digits);
      y += box.height + BETWEEN_BOXES;
    }
  });
  const bottom = top + tallest;
  if (!poster.note) return bottom;
  return paragraph(pen, poster.note, bottom + 20, { size: 32, weight: 400, colour: ON_FELT });
}

function connect(pen, x, from, to) {
  const half = BETWEEN_STAGES / 2;
  const corners = [[x, from], [x + half, from], [x + half, to], [x + 2 * half, to]];
  pen.shape(BRASS, (path) => corners.forEach(([across, y]) => path.lineTo(pen.x(across), y)), 5);
}

/** A few rows are written large, and many or narrow ones small. Figures get their room first. */
function layOut(pen, box, width) {
  const size = width < INNER ? 34 : box.rows.length > 6 || box.headings.length ? 38 : 50;
  const small = { size: 26, colour: INK_SOFT, width: 190, align: "end" };
  const count = Math.max(...box.rows.map((row) => row.figures.length));
  const columns = Array.from({ length: count }, (_, column) => {
    const figures = box.rows.map((row) => pen.measure(row.figures[column] ?? "", { size }));
    const title = Math.min(small.width, pen.measure(box.headings[column] ?? "", small));
    return Math.max(title, ...figures) + size * 0.7;
  });
  const indent = size * (box.headings.length || box.rows.some((row) => row.place) ? 2.3 : 0.7);
  const room = width - indent - size * 0.7 - columns.reduce((sum, column) => sum + column, 0);
  const name = { size, width: room, lines: 3, weight: 600, colour: INK, align: "start", own: true };
  const rows = box.rows.map((row) => ({
    ...row,
    height: Math.max(size * 1.85, pen.heightOf(row.name, name) + 16),
  }));
  const head = box.title || box.headings.length ? 60 : 10;
  const height = rows.reduce((sum, row) => sum + row.height, head + 10);
  return { ...box, rows, width, height, head, size, small, columns, indent, name };
}

function drawBox(pen, box, x, top, digits) {
  const { width, size, small } = box;
  const padding = size * 0.7;
  const figures = (texts, y, style) =>
    box.columns.reduce((end, column, index) => {
      // The mark keeps a minus on the left of its number in a right-to-left picture.
      pen.write((texts[index] ?? "").replace(/^-/, "\u200e-"), end + column, y, style(index));
      return end + column;
    }, x + box.indent + box.name.width);
  pen.rectangle("#00000040", x, top + 8, width, box.height, 26);
  pen.rectangle(CREAM, x, top, width, box.height, 26);
  pen.write(box.title, x + padding, top + 34, { ...small, align: "start", width: width - 2 * padding });
  figures(box.headings, top + 34, () => small);
  let y = top + box.head;
  box.rows.forEach((row, index) => {
    const middle = y + row.height / 2;
    if (row.won) pen.rectangle(WON, x + 10, y + 1, width - 20, row.height - 2, 18);
    else if (index && !box.rows[index - 1].won) pen.rectangle(RULE, x + padding, y, width - 2 * padding, 2);
    if (box.medals && MEDALS[row.place]) pen.circle(MEDALS[row.place], x + size * 1.2, middle, size * 0.66);
    const place = String(row.place ?? (box.headings.length ? "–" : "")).replace(/\d/g, (digit) => digits[digit]);
    pen.write(place, x + size * 1.2, middle, { size: size * 0.78, colour: INK });
    pen.write(row.name, x + box.indent, middle, box.name);
    figures(row.figures, middle, (column) => ({
      size,
      align: "end",
      ...(column ? { weight: 400, colour: INK_SOFT } : { colour: FELT }),
    }));
    y += row.height;
  });
}

// Drawing on a canvas. Every x is counted from the side where reading starts.

export const WIDTH = 1080;
const SMALLEST = 0.72;

export class Pen {
  constructor(canvas, direction, fonts) {
    Object.assign(this, { context: canvas.getContext("2d"), direction, fonts });
  }

  x(x) {
    return this.direction === "rtl" ? WIDTH - x : x;
  }

  /** Fills the path that `trace` makes, or strokes it if there is a `line` width. */
  shape(colour, trace, line = 0) {
    const { context } = this;
    Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineJoin: "round" });
    context.beginPath();
    trace(context);
    context.lineWidth = line;
    if (line) context.stroke();
    else context.fill();
  }

  rectangle(colour, x, y, width, height, radius = 0) {
    const left = Math.min(this.x(x), this.x(x + width));
    this.shape(colour, (path) => path.roundRect(left, y, width, height, radius));
  }

  circle(colour, x, y, radius) {
    this.shape(colour, (path) => path.arc(this.x(x), y, radius, 0, 2 * Math.PI));
  }

  /** One of the site's icons, whose paths are drawn in a square of 24. */
  icon(colour, outline, x, y, size) {
    const { context } = this;
    context.save();
    context.translate(this.x(x) - size / 2, y);
    context.scale(size / 24, size / 24);
    Object.assign(context, { strokeStyle: colour, lineWidth: 1.5, lineCap: "round" });
    context.stroke(new Path2D(outline));
    context.restore();
  }

  measure(text, { size, weight = 700, font = "text" }) {
    this.context.font = `${weight} ${size}px ${this.fonts[font]}`;
    return this.context.measureText(text).width;
  }

  /** The text's size and lines: first it shrinks a little, then it wraps, and last it squeezes. */
  fit(text, style) {
    const { size, width = WIDTH, lines: most = 1 } = style;
    const scale = Math.min(1, width / this.measure(text, style));
    if (scale >= SMALLEST) return { size: size * scale, lines: [text] };
    const small = { ...style, size: size * SMALLEST };
    const count = Math.min(most, Math.ceil(this.measure(text, small) / (width * 0.9)));
    return { size: small.size, lines: evenLines(text, count) };
  }

  heightOf(text, style) {
    const { size, lines } = this.fit(text, style);
    return text ? lines.length * size * this.fonts.leading : 0;
  }

  /** Writes text whose middle is at `y`. With `own`, it keeps its own direction, as in `<bdi>`. */
  write(text, x, y, style) {
    const { size, lines } = this.fit(text, style);
    const { context, direction } = this;
    this.measure(text, { ...style, size });
    const textAlign = style.align ?? "center";
    Object.assign(context, { direction, textAlign, fillStyle: style.colour });
    lines.forEach((line, index) => {
      // From the baseline, which unlike the middle is the same in every font and browser.
      const down = (index - (lines.length - 1) / 2) * this.fonts.leading + this.fonts.middle;
      const shown = style.own ? `\u2068${line}\u2069` : line;
      context.fillText(shown, this.x(x), y + down * size, style.width ?? WIDTH);
    });
  }
}

/** Lines of about one length, broken at spaces. A line that ends inside a name closes its isolate. */
function evenLines(text, count) {
  const breaks = [...text.matchAll(/[ -]/g)].map((found) => found.index + 1);
  if (count < 2 || !breaks.length) return [text];
  const off = (index) => Math.abs(index - text.length / count);
  const cut = breaks.reduce((best, index) => (off(index) < off(best) ? index : best));
  const line = text.slice(0, cut).trimEnd();
  const isOpen = line.lastIndexOf("\u2068") > line.lastIndexOf("\u2069");
  const [close, reopen] = isOpen ? ["\u2069", "\u2068"] : ["", ""];
  return [line + close, ...evenLines(reopen + text.slice(cut), count - 1)];
}

// What moves: drawn on a canvas above the figure, on every frame.

import { clamp } from "./dom.js";
import { plain } from "./text.js";

const ARROW = 46; // pixels; an arrow shows a direction only

/** @typedef {{pen: CanvasRenderingContext2D, box: Box, unit: number, paper: string}} Sheet */

/** @type {(p: Point, box: Box) => boolean} */
export const inside = ([x, y], { left, top, right, bottom }) =>
  x >= left - 1 && x <= right + 1 && y >= top - 1 && y <= bottom + 1;

/** @type {(a: Box, b: Box) => boolean} */
export const apart = (a, b) =>
  a.right < b.left || b.right < a.left || a.bottom <= b.top + 1 || b.bottom <= a.top + 1;

/**
 * The part of a + t(b − a), t in [from, to], that lies in the box. A canvas drops a whole path
 * that has one huge coordinate.
 * @type {(a: Point, b: Point, box: Box, from?: number, to?: number) => Point[] | null}
 */
function clip(a, b, box, from = 0, to = 1) {
  if (from === 0 && inside(a, box) && inside(b, box)) return [a, b];
  if (Math.hypot(...b) < Math.hypot(...a) / 1e6) return clip(b, a, box, 1 - to, 1 - from);
  const move = [b[0] - a[0], b[1] - a[1]];
  if (!Number.isFinite(move[0] + move[1])) return null;
  const sides = [
    [box.left - 9, box.right + 9],
    [box.top - 9, box.bottom + 9],
  ];
  for (const axis of [0, 1]) {
    const [t0, t1] = sides[axis].map((side) => (side - a[axis]) / move[axis]);
    from = Math.max(from, Math.min(t0, t1));
    to = Math.min(to, Math.max(t0, t1));
  }
  return from <= to ? [from, to].map((t) => [a[0] + t * move[0], a[1] + t * move[1]]) : null;
}

/** @type {(sheet: Sheet, pieces: (Point[] | null)[]) => Point | undefined} */
function stroke({ pen }, pieces) {
  /** @type {Point | undefined} */
  let end;
  pen.beginPath();
  for (const piece of pieces) {
    if (!piece) continue;
    if (!end || Math.hypot(end[0] - piece[0][0], end[1] - piece[0][1]) > 0.5)
      pen.moveTo(...piece[0]);
    end = piece[1];
    pen.lineTo(...end);
  }
  pen.stroke();
  return end;
}

/**
 * A path that has left for good would still cross the frame at every step, and blot it out.
 * @type {(points: Point[], box: Box) => Point[]}
 */
function untilGone(points, box) {
  const last = points.findLastIndex((p) => inside(p, box));
  return last < 0 ? points : points.slice(0, last + 4);
}

/**
 * Without the points that would be drawn on top of the one before. Most of a converged run is.
 * @type {(points: Point[], gap: number) => Point[]}
 */
function thinned(points, gap) {
  let last = points[0];
  return points.filter((p, i) => {
    const near = Math.abs(p[0] - last[0]) + Math.abs(p[1] - last[1]) < gap;
    if (near && i > 0 && i < points.length - 1) return false;
    last = p;
    return true;
  });
}

/** @type {(sheet: Sheet, symbol: string, points: Point[], radius: number) => void} */
function stamp({ pen, box, paper, unit }, symbol, points, radius) {
  const edged = symbol !== "ring" && radius > 4 * unit;
  pen.setLineDash([]);
  pen.lineWidth = 2.5 * unit;
  if (edged) pen.strokeStyle = paper;
  // One path each: a single path around hundreds of shapes is far slower to fill.
  for (const [x, y] of points.filter((p) => inside(p, box))) {
    pen.beginPath();
    if (symbol === "diamond") {
      const r = 1.3 * radius;
      pen.moveTo(x - r, y);
      pen.lineTo(x, y - r);
      pen.lineTo(x + r, y);
      pen.lineTo(x, y + r);
      pen.closePath();
    } else if (symbol === "square") {
      pen.rect(x - 0.9 * radius, y - 0.9 * radius, 1.8 * radius, 1.8 * radius);
    } else {
      pen.arc(x, y, radius, 0, 2 * Math.PI);
    }
    if (edged || symbol === "ring") pen.stroke();
    if (symbol !== "ring") pen.fill();
  }
}

/**
 * The steps along a path. They lie close together, so one fill is the cheaper way.
 * @type {(sheet: Sheet, points: Point[], radius: number) => void}
 */
function beads({ pen, box }, points, radius) {
  pen.beginPath();
  for (const [x, y] of thinned(points, radius).filter((p) => inside(p, box))) {
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }
  pen.fill();
}

/**
 * Each returns where its label belongs.
 * @type {Record<Mark["shape"], (sheet: Sheet, mark: Mark, points: Point[], ends: Point[]) => Point | undefined>}
 */
const SHAPES = {
  points(sheet, mark, points) {
    if (mark.symbol) stamp(sheet, mark.symbol, points, mark.width * sheet.unit);
    return points.findLast((p) => inside(p, sheet.box));
  },

  path(sheet, mark, all) {
    const points = thinned(mark.upto === null ? all : untilGone(all, sheet.box), 2 * sheet.unit);
    const end = stroke(
      sheet,
      points.slice(1).map((p, i) => clip(points[i], p, sheet.box)),
    );
    if (mark.symbol) beads(sheet, points, (mark.width + 0.8) * sheet.unit);
    return end;
  },

  line: (sheet, _, [a, b]) => stroke(sheet, [clip(a, b, sheet.box, -Infinity, Infinity)]),

  segments(sheet, mark, points, ends) {
    const pieces = points.map((p, i) => clip(p, ends[i], sheet.box)).filter((piece) => !!piece);
    if (mark.dashed || pieces.some(([a, b]) => a[0] !== b[0])) return stroke(sheet, pieces);
    // Upright ones are rectangles, which cost a fraction of a stroked path.
    const width = Math.round(sheet.pen.lineWidth);
    for (const [[x, y], [, end]] of pieces)
      sheet.pen.fillRect(Math.round(x - width / 2), y, width, end - y);
    return undefined;
  },

  /** Square on screen, whatever the axes' units. Each opens towards the middle. */
  squares({ pen, box }, _, points, ends) {
    points.forEach(([x, y], i) => {
      const side = Math.round(clamp(ends[i][1] - y, -1e4, 1e4));
      pen.fillRect(
        Math.round(x),
        Math.round(y),
        Math.abs(side) * (2 * x < box.left + box.right ? 1 : -1),
        side,
      );
    });
    return undefined;
  },

  arrow(sheet, _, [from], [towards]) {
    const angle = Math.atan2(towards[1] - from[1], towards[0] - from[0]);
    if (Math.hypot(towards[0] - from[0], towards[1] - from[1]) < 1e-6) return undefined;
    /** @type {(p: Point, turn: number, length: number) => Point} */
    const reach = ([x, y], turn, length) => [
      x + length * sheet.unit * Math.cos(angle + turn),
      y + length * sheet.unit * Math.sin(angle + turn),
    ];
    const tip = reach(from, 0, ARROW);
    const tails = [from, reach(tip, 2.7, 11), reach(tip, -2.7, 11)];
    return stroke(
      sheet,
      tails.map((tail) => clip(tail, tip, sheet.box)),
    );
  },

  area({ pen }, _, points) {
    if (points.flat().some(Number.isNaN)) return undefined;
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(clamp(x, -1e6, 1e6), clamp(y, -1e6, 1e6));
    pen.fill();
    return undefined;
  },
};

/**
 * Beside its anchor, inside the plot, and clear of the labels already placed.
 * @type {(sheet: Sheet, text: string, anchor: Point, taken: Box[]) => void}
 */
function label({ pen, box, unit, paper }, text, [x, y], taken) {
  const [width, height, gap] = [pen.measureText(text).width, 15 * unit, 9 * unit];
  const left = Math.max(
    x + gap + width < box.right ? x + gap : Math.min(x, box.right) - gap - width,
    box.left + 2,
  );
  const places = [-1.2, 0.3, -2.2, 1.3, -3.2, 2.3, -4.2, 3.3, -5.2, 4.3].map((rows) => {
    const top = clamp(y + rows * height, box.top + 1, box.bottom - height - 1);
    return { left, top, right: left + width, bottom: top + height };
  });
  const place = places.find((a) => taken.every((b) => apart(a, b))) ?? places[0];
  taken.push(place);
  Object.assign(pen, { strokeStyle: paper, lineWidth: 3 * unit });
  pen.strokeText(text, left, place.top + height / 2);
  pen.fillText(text, left, place.top + height / 2);
}

/** @type {(tensor: Tensor, toPixel: (p: ArrayLike<number>) => Point) => Point[]} */
export function pixels({ data, shape }, toPixel) {
  const size = shape[shape.length - 1];
  return Array.from({ length: data.length / size }, (_, i) =>
    toPixel(data.subarray(i * size, (i + 1) * size)),
  );
}

/**
 * The points before the first that lies outside a 3D scene. Beyond its walls there is no
 * surface, and behind the camera no picture.
 * @type {(tensor: Tensor, walls: number[][]) => Tensor}
 */
function within({ data }, walls) {
  const out = data.findIndex((v, i) => !(v >= walls[i % 3][0] && v <= walls[i % 3][1]));
  if (out < 0) return { data, shape: [3] };
  const first = out - (out % 3);
  if (first === 0) return { data: data.subarray(0, 0), shape: [3] };
  const kept = data.slice(0, first + 3);
  const [from, to] = [kept.subarray(first - 3, first), kept.subarray(first)];
  const shares = walls.map(
    ([low, high], i) => (clamp(to[i], low, high) - from[i]) / (to[i] - from[i]),
  );
  const share = Math.min(...shares.filter((s) => s >= 0), 1);
  to.set(to.map((v, i) => from[i] + share * (v - from[i])));
  return { data: kept, shape: [3] };
}

/** @type {(tensor: Tensor, upto: number) => Tensor} */
function cut({ data, shape }, upto) {
  const [size, whole] = [shape[1], Math.ceil(upto)];
  const kept = data.slice(0, (whole + 1) * size);
  for (let i = whole * size; upto < whole && i < kept.length; i++) {
    kept[i] -= (whole - upto) * (kept[i] - kept[i - size]);
  }
  return { data: kept, shape: [size] };
}

/**
 * @param {Stage} stage
 * @param {CanvasRenderingContext2D} pen
 * @param {Frame} frame
 * @param {Mark[]} marks
 */
export function drawMarks(stage, pen, { box, toPixel, space }, marks) {
  const { values, theme } = stage;
  const sheet = { pen, box, unit: theme.unit, paper: theme.colors.paper };
  /** @type {[string, Point, string][]} */
  const labels = [];
  pen.save();
  pen.beginPath();
  pen.rect(box.left, box.top, box.right - box.left, box.bottom - box.top);
  pen.clip();
  Object.assign(pen, { lineJoin: "bevel", textBaseline: "middle" });
  for (const mark of marks) {
    if (mark.when !== null && !values.number(mark.when)) continue;
    let data = values.read(mark.points);
    if (mark.upto !== null) data = cut(data, values.number(mark.upto));
    if (space && mark.shape === "path") data = within(data, space.walls);
    const ends = mark.to === null ? [] : pixels(values.read(mark.to), toPixel);
    const color = theme.colors[plain(stage, mark.color)];
    const lineWidth = mark.width * theme.unit;
    Object.assign(pen, {
      strokeStyle: color,
      fillStyle: color,
      globalAlpha: mark.opacity,
      lineWidth,
    });
    pen.setLineDash(mark.dashed ? [3 * lineWidth, 2.5 * lineWidth] : []);
    let anchor = SHAPES[mark.shape](sheet, mark, pixels(data, toPixel), ends);
    if (mark.label_at !== null) {
      const wanted = toPixel(values.read(mark.label_at).data);
      if (inside(wanted, box)) anchor = wanted;
    }
    if (mark.label && anchor) labels.push([plain(stage, mark.label), anchor, color]);
  }
  /** @type {Box[]} */
  const taken = [];
  pen.setLineDash([]);
  Object.assign(pen, {
    globalAlpha: 1,
    lineJoin: "round",
    font: `600 ${13 * theme.unit}px ${theme.font}`,
  });
  for (const [text, anchor, color] of labels) {
    pen.fillStyle = color;
    label(sheet, text, anchor, taken);
  }
  pen.restore();
}

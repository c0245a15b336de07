// How each shape of mark is drawn.

import { clamp } from "./dom.js";
import { along, clip, distance, inside, nearestInside, thinned } from "./geometry.js";

const CROWDED = 100; // segments, among which no label could find a gap
const BULGE = 0.16; // of a hop's length, so that hops along one line can be told apart

/**
 * @param {Sheet} sheet
 * @param {(Point[] | null)[]} pieces
 * @returns {Point[]} places along what was drawn, from its end back
 */
function stroke({ pen, labels, unit }, pieces) {
  const drawn = pieces.filter((piece) => !!piece);
  pen.beginPath();
  drawn.forEach(([from, to], i) => {
    if (!i || distance(drawn[i - 1][1], from) > 0.5) pen.moveTo(...from);
    pen.lineTo(...to);
    if (pen.lineWidth > 1.01 * unit) labels.line(from, to); // a label may cross a hairline
  });
  pen.stroke();
  if (!drawn.length) return [];
  return [1, 0.85, 0.7, 0.5, 0.3, 0.12].map((share) => {
    const index = Math.min(Math.floor(share * drawn.length), drawn.length - 1);
    return along(drawn[index][0], drawn[index][1], share * drawn.length - index);
  });
}

/** @type {(sheet: Sheet, points: Point[]) => Point[]} */
const polyline = (sheet, points) =>
  stroke(
    sheet,
    points.slice(1).map((p, i) => clip(points[i], p, sheet.box)),
  );

/** @type {(sheet: Sheet, from: Point, tip: Point, size: number) => void} */
function arrowhead({ pen, box }, from, tip, size) {
  if (!inside(tip, box)) return;
  const angle = Math.atan2(tip[1] - from[1], tip[0] - from[0]);
  pen.beginPath();
  pen.moveTo(...tip);
  for (const turn of [2.7, -2.7]) {
    pen.lineTo(tip[0] + size * Math.cos(angle + turn), tip[1] + size * Math.sin(angle + turn));
  }
  pen.fill();
}

/** @type {(sheet: Sheet, away: Point) => Point[]} An arrow at the edge, towards what is out of the frame. */
function pointTo(sheet, away) {
  if (Number.isNaN(away[0] + away[1])) return [];
  const [tail, tip] = [20, 2].map((margin) => nearestInside(away, sheet.box, margin * sheet.unit));
  arrowhead(sheet, tail, tip, 16 * sheet.unit);
  sheet.labels.point(along(tail, tip, 0.5), 8 * sheet.unit);
  return [tail];
}

/** @type {(sheet: Sheet, symbol: string, points: Point[], radius: number) => void} */
function stamp({ pen, paper, unit, labels }, symbol, points, radius) {
  const edged = symbol !== "ring" && radius > 4 * unit;
  pen.setLineDash([]);
  pen.lineWidth = 2.5 * unit;
  if (edged) pen.strokeStyle = paper;
  // One path each: a single path around hundreds of shapes is far slower to fill.
  for (const [x, y] of points) {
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
    labels.point([x, y], radius);
  }
}

/**
 * The steps along a path. They lie close together, so one fill is the cheaper way.
 * @type {(sheet: Sheet, points: Point[], radius: number) => void}
 */
function beads({ pen, box, labels }, points, radius) {
  pen.beginPath();
  for (const [x, y] of thinned(points, radius).filter((p) => inside(p, box))) {
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    labels.point([x, y], radius);
  }
  pen.fill();
}

/**
 * Steps as numbered arcs. Each bulges to its left, so a hop back does not hide the hop out.
 * @type {(sheet: Sheet, points: Point[], color: string) => void}
 */
export function drawHops(sheet, points, color) {
  const { unit, box, labels } = sheet;
  points.slice(1).forEach((to, i) => {
    const [from, length] = [points[i], distance(points[i], to)];
    const bulge = Math.min(BULGE, (box.bottom - box.top) / (5 * length));
    /** @type {Point[]} */
    const arc = Array.from({ length: 17 }, (_, j) => {
      const [[x, y], out] = [along(from, to, j / 16), 4 * bulge * (j / 16) * (1 - j / 16)];
      return [x + out * (to[1] - from[1]), y - out * (to[0] - from[0])];
    });
    polyline(sheet, arc);
    arrowhead(sheet, arc[14], to, Math.min(12 * unit, length / 2));
    const seen = length > 14 * unit && inside(to, box);
    labels.add({ text: String(i + 1), color, anchors: seen ? [to] : [] });
  });
}

/**
 * Each returns places for its label, best first.
 * @type {Record<Mark["shape"], (sheet: Sheet, mark: Mark, points: Point[], ends: Point[]) => Point[]>}
 */
export const SHAPES = {
  points(sheet, mark, points) {
    const seen = points.filter((p) => inside(p, sheet.box));
    if (mark.symbol) stamp(sheet, mark.symbol, seen, mark.width * sheet.unit);
    return mark.pointer && !seen.length && points.length
      ? pointTo(sheet, points[0])
      : seen.slice(-1);
  },

  path(sheet, mark, all) {
    // A run that has left for good would still cross the frame at every step, and blot it out.
    const last = mark.upto === null ? all.length : all.findLastIndex((p) => inside(p, sheet.box));
    const points = thinned(all.slice(0, last + 2), 2 * sheet.unit);
    const places = polyline(sheet, points);
    if (mark.symbol) beads(sheet, points, (mark.width + 0.8) * sheet.unit);
    return places;
  },

  line(sheet, mark, [a, b]) {
    const piece = clip(a, b, sheet.box, -Infinity, Infinity);
    const upright = Math.abs(b[1] - a[1]) > 1e3 * Math.abs(b[0] - a[0]);
    if (piece && !(mark.pointer && upright)) return stroke(sheet, [piece]);
    return mark.pointer ? pointTo(sheet, along(a, b, 0.5)) : [];
  },

  segments(sheet, mark, points, ends) {
    const pieces = points.map((p, i) => clip(p, ends[i], sheet.box)).filter((piece) => !!piece);
    if (mark.dashed || mark.label || pieces.some(([a, b]) => a[0] !== b[0])) {
      return stroke(sheet, pieces).slice(2, 5);
    }
    // Upright ones are rectangles, which cost a fraction of a stroked path.
    const width = Math.round(sheet.pen.lineWidth);
    for (const [from, to] of pieces) {
      sheet.pen.fillRect(Math.round(from[0] - width / 2), from[1], width, to[1] - from[1]);
      if (pieces.length < CROWDED) sheet.labels.line(from, to);
    }
    return [];
  },

  /** Square on screen, whatever the axes' units. Each opens towards the middle. */
  squares({ pen, box }, mark, points, ends) {
    return points.map(([x, y], i) => {
      const down = Math.round(clamp(ends[i][1] - y, -1e4, 1e4));
      const across = Math.abs(down) * (2 * x < box.left + box.right ? 1 : -1);
      pen.globalAlpha = mark.opacity;
      if (mark.opacity) pen.fillRect(Math.round(x), Math.round(y), across, down);
      pen.globalAlpha = 0.55;
      pen.strokeRect(Math.round(x) + 0.5, Math.round(y) + 0.5, across, down);
      return [x + across / 2, y + down / 2];
    });
  },

  arrow(sheet, _, [from], [tip]) {
    const length = distance(from, tip);
    if (!(length > 2)) return [];
    const head = Math.min(14 * sheet.unit, length);
    polyline(sheet, [from, along(from, tip, 1 - (0.7 * head) / length)]);
    arrowhead(sheet, from, tip, head);
    return [tip, along(from, tip, 0.5)];
  },

  area({ pen }, _, points) {
    if (points.flat().some(Number.isNaN)) return [];
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(clamp(x, -1e6, 1e6), clamp(y, -1e6, 1e6));
    pen.fill();
    return points;
  },
};

// Points, lines and boxes, in pixels.

import { clamp } from "./dom.js";

/** @type {(p: Point, box: Box) => boolean} */
export const inside = ([x, y], { left, top, right, bottom }) =>
  x >= left - 1 && x <= right + 1 && y >= top - 1 && y <= bottom + 1;

/** @type {(a: Box, b: Box) => boolean} */
export const apart = (a, b) =>
  a.right < b.left || b.right < a.left || a.bottom <= b.top + 1 || b.bottom <= a.top + 1;

/** @type {(a: Point, b: Point, share: number) => Point} */
export const along = (a, b, share) => [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])];

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(b[0] - a[0], b[1] - a[1]);

/**
 * The part of a + t(b − a), t in [from, to], that lies in the box. A canvas drops a whole path
 * that has one huge coordinate.
 * @type {(a: Point, b: Point, box: Box, from?: number, to?: number) => Point[] | null}
 */
export function clip(a, b, box, from = 0, to = 1) {
  if (from === 0 && inside(a, box) && inside(b, box)) return [a, b];
  if (Math.hypot(...b) < Math.hypot(...a) / 1e6) return clip(b, a, box, 1 - to, 1 - from);
  const move = [b[0] - a[0], b[1] - a[1]];
  if (!Number.isFinite(move[0] + move[1])) return null;
  const sides = [
    [box.left - 3, box.right + 3],
    [box.top - 3, box.bottom + 3],
  ];
  for (const axis of [0, 1]) {
    const [t0, t1] = sides[axis].map((side) => (side - a[axis]) / move[axis]);
    from = Math.max(from, Math.min(t0, t1));
    to = Math.min(to, Math.max(t0, t1));
  }
  return from <= to ? [along(a, b, from), along(a, b, to)] : null;
}

/**
 * Without the points that would be drawn on top of the one before. Most of a converged run is.
 * @type {(points: Point[], gap: number) => Point[]}
 */
export function thinned(points, gap) {
  let last = points[0];
  return points.filter((p, i) => {
    const near = Math.abs(p[0] - last[0]) + Math.abs(p[1] - last[1]) < gap;
    if (near && i > 0 && i < points.length - 1) return false;
    last = p;
    return true;
  });
}

/** @type {(tensor: Tensor, toPixel: Frame["toPixel"]) => Point[]} */
export function pixels({ data, shape }, toPixel) {
  const size = shape[shape.length - 1];
  const points = [];
  for (let i = 0; i < data.length; i += size) points.push(toPixel(data.subarray(i, i + size)));
  return points;
}

/**
 * The pieces of a path that lie inside a 3D scene, with a row of NaN after each. Beyond its walls
 * there is no surface, and behind the camera no picture.
 * @type {(tensor: Tensor, walls: number[][]) => Tensor}
 */
export function withinWalls(tensor, walls) {
  const { data } = tensor;
  if (data.every((v, i) => v >= walls[i % 3][0] && v <= walls[i % 3][1])) return tensor;
  const kept = [];
  for (let i = 0; i + 3 < data.length; i += 3) {
    let [from, to] = [0, 1];
    walls.forEach((ends, axis) => {
      const [t0, t1] = ends.map(
        (end) => (end - data[i + axis]) / (data[i + axis + 3] - data[i + axis]),
      );
      [from, to] = [Math.max(from, Math.min(t0, t1)), Math.min(to, Math.max(t0, t1))];
    });
    if (!(from < to)) continue;
    for (const share of [from, to, NaN]) {
      for (let j = i; j < i + 3; j++) kept.push(data[j] + share * (data[j + 3] - data[j]));
    }
  }
  return { data: Float64Array.from(kept), shape: [3] };
}

/**
 * A path up to an index, which may lie between two of its points.
 * @type {(tensor: Tensor, upto: number) => Tensor}
 */
export function cut({ data, shape }, upto) {
  const [size, whole] = [shape[1], Math.ceil(upto)];
  const kept = data.slice(0, (whole + 1) * size);
  for (let i = whole * size; upto < whole && i < kept.length; i++) {
    kept[i] -= (whole - upto) * (kept[i] - kept[i - size]);
  }
  return { data: kept, shape: [size] };
}

/** @type {(p: Point, box: Box, margin: number) => Point} */
export const nearestInside = ([x, y], { left, top, right, bottom }, margin) => [
  clamp(x, left + margin, right - margin),
  clamp(y, top + margin, bottom - margin),
];

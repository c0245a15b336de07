// The numbers and names along a 3D figure's axes. They stay upright as it turns.

import { clamp } from "./dom.js";
import { apart } from "./geometry.js";

/**
 * Where the axis is in the clear: on the floor at the front, or upright on the left.
 * @type {(axis: number, ranges: number[][], toPixel: Frame["toPixel"]) => (at: number) => Point}
 */
function clearestEdge(axis, ranges, toPixel) {
  const [xs, ys, [floor]] = ranges;
  const edges = xs.flatMap((x) =>
    ys.map((y) => (/** @type {number} */ at) => toPixel([x, y, floor].with(axis, at))),
  );
  const middle = (ranges[axis][0] + ranges[axis][1]) / 2;
  /** @param {(at: number) => Point} edge */
  const merit = (edge) => (axis === 2 ? -edge(middle)[0] : edge(middle)[1]);
  return edges.reduce((a, b) => (merit(b) > merit(a) ? b : a));
}

/** @type {(pen: CanvasRenderingContext2D, theme: Theme, frame: Frame) => Box[]} */
export function drawRulers(pen, theme, { box, toPixel, space }) {
  if (!space) return [];
  const { unit, font, colors } = theme;
  const middles = space.ranges.map(([low, high]) => (low + high) / 2);
  const centre = toPixel(middles);
  /** @type {Box[]} */
  const taken = [];

  /** @type {(text: string, from: Point, away: number[], gap: number) => number} */
  function write(text, [x, y], [across, down], gap) {
    const [wide, tall] = [pen.measureText(text).width / 2 + 2 * unit, theme.typeSize(13) / 1.8];
    const reach = Math.abs(across) * wide + Math.abs(down) * tall;
    x = clamp(x + across * (gap + reach), wide, box.right - wide);
    y = clamp(y + down * (gap + reach), tall, box.bottom - tall);
    const place = { left: x - wide, right: x + wide, top: y - tall, bottom: y + tall };
    if (taken.every((other) => apart(place, other))) {
      taken.push(place);
      pen.fillText(text, x, y);
    }
    return 2 * reach;
  }

  pen.save();
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", fillStyle: colors.muted });
  space.rulers.forEach(({ title, ticks }, axis) => {
    const edge = clearestEdge(axis, space.ranges, toPixel);
    const [from, to] = space.ranges[axis].map(edge);
    const [middle, length] = [edge(middles[axis]), Math.hypot(to[0] - from[0], to[1] - from[1])];
    const normal = [(to[1] - from[1]) / length, (from[0] - to[0]) / length];
    const side = Math.sign(
      normal[0] * (middle[0] - centre[0]) + normal[1] * (middle[1] - centre[1]),
    );
    const away = normal.map((part) => part * side);
    pen.font = `${theme.typeSize(12)}px ${font}`;
    const depth = Math.max(...ticks.map(([at, text]) => write(text, edge(at), away, 3 * unit)));
    pen.font = `600 ${theme.typeSize(13)}px ${font}`;
    if (axis === 2) write(title, to, [0, -1], 9 * unit);
    else write(title, middle, away, depth + 4 * unit);
  });
  pen.restore();
  return taken;
}

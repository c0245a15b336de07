// From data to CSS pixels, as Plotly does it. tests/browser checks that the two line up.

const FOCUS = 1 / Math.tan(Math.PI / 8); // Plotly's camera sees 45° from top to bottom

/** @typedef {{type: string, range: number[]}} Axis */

/** @type {(axis: Axis, from: number, to: number) => Record<string, (value: number) => number>} */
function scale({ type, range: [low, high] }, from, to) {
  const [log, slope] = [type === "log", (to - from) / (high - low)];
  return {
    toPixel: (v) => from + slope * ((log ? Math.log10(Math.max(v, 1e-320)) : v) - low),
    toData: (p) => (log ? 10 ** (low + (p - from) / slope) : low + (p - from) / slope),
  };
}

/** @type {(box: Box, x: Axis, y: Axis) => Frame} */
export function flatFrame(box, x, y) {
  const [across, up] = [scale(x, box.left, box.right), scale(y, box.bottom, box.top)];
  return {
    box,
    toPixel: (p) => [across.toPixel(p[0]), up.toPixel(p[1])],
    toData: (p) => [across.toData(p[0]), up.toData(p[1])],
  };
}

/** @type {(layout: any) => Frame} Of a flat figure that Plotly has not laid out. */
export function draftFrame({ width, height, margin, xaxis, yaxis }) {
  const box = { left: margin.l, top: margin.t, right: width - margin.r, bottom: height - margin.b };
  if (!yaxis.scaleanchor) return flatFrame(box, xaxis, yaxis);
  const [wide, tall] = [xaxis, yaxis].map(({ range: [low, high] }) => (high - low) / 2);
  const zoom = Math.min((box.right - box.left) / wide, (box.bottom - box.top) / tall) / 2;
  const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  const [across, down] = [zoom * wide, zoom * tall];
  const fitted = { left: x - across, right: x + across, top: y - down, bottom: y + down };
  return { ...flatFrame(fitted, xaxis, yaxis), box: xaxis.constrain ? fitted : box };
}

/** @type {(a: number[], b: number[]) => number[]} */
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];
/** @param {number[]} v */
const unit = (v) => v.map((part) => part / Math.hypot(...v));

/** @type {(layout: any, camera: number[][]) => Frame} The camera is its eye, its aim and its up. */
export function spaceFrame({ width, height, meta: rulers, scene }, [eye, aim, up]) {
  /** @type {number[][]} */
  const ranges = rulers.map((/** @type {Ruler} */ ruler) => ruler.range);
  const walls = ranges.map(([low, high]) => [low - (high - low) / 5, high + (high - low) / 5]);
  const slack = walls.map(([low, high]) => (high - low) / 1e3);
  const sides = [..."xyz"].map((axis) => scene.aspectratio[axis]);
  const ahead = unit([0, 1, 2].map((i) => aim[i] - eye[i]));
  const rightward = unit(cross(ahead, up));

  /** How far a point lies from the eye, in one direction. @param {number[]} direction */
  function measure(direction) {
    const [a, b, c] = ranges.map(([low, high], i) => (direction[i] * sides[i]) / (high - low));
    const corner = sides.reduce((sum, side, i) => sum - direction[i] * (side / 2 + eye[i]), 0);
    const [[x], [y], [z]] = ranges;
    /** @param {ArrayLike<number>} p */
    return (p) => corner + a * (p[0] - x) + b * (p[1] - y) + c * (p[2] - z);
  }
  const [across, above, distance] = [rightward, cross(rightward, ahead), ahead].map(measure);

  /** @type {(p: ArrayLike<number>) => Point} */
  const toPixel = (p) => {
    for (let i = 0; i < 3; i++) {
      if (!(p[i] >= walls[i][0] - slack[i] && p[i] <= walls[i][1] + slack[i])) return [NaN, NaN];
    }
    const zoom = (FOCUS * height) / 2 / distance(p);
    return [width / 2 + zoom * across(p), height / 2 - zoom * above(p)];
  };
  const box = { left: 0, top: 0, right: width, bottom: height };
  return { box, toPixel, space: { ranges, walls, rulers, distance } };
}

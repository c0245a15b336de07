// A figure drawn roughly, in a millisecond or two. It stands in while Plotly is on its way, while
// a held slider goes from figure to figure, and while axes move.

import { apart, inside } from "./geometry.js";
import { ticksOf } from "./ticks.js";

/**
 * In the data's own units. In 3D, Plotly's count from the start of each ruler.
 * @type {(trace: any, layout: any) => number[][]}
 */
export function pointsOf({ x, y, z }, { scene, meta }) {
  const [left, front, floor] = (meta ?? []).map((/** @type {Ruler} */ { range }) => range[0]);
  return Array.from(x, (_, i) =>
    scene ? [x[i] + left, y[i] + front, z[i] + floor] : [x[i], y[i]],
  );
}

/** @type {(pen: CanvasRenderingContext2D, lines: Point[][]) => void} A point that is NaN lifts the pen. */
function trace(pen, lines) {
  pen.beginPath();
  for (const line of lines) {
    line.forEach((p, i) => {
      if (i && !Number.isNaN(line[i - 1][0])) pen.lineTo(...p);
      else pen.moveTo(...p);
    });
  }
}

/** @type {(pen: CanvasRenderingContext2D, color: string, width: number, lines: Point[][]) => void} */
function stroke(pen, color, width, lines) {
  Object.assign(pen, { strokeStyle: color, lineWidth: width });
  trace(pen, lines);
  pen.stroke();
}

/** @type {(pen: CanvasRenderingContext2D, theme: Theme, frame: Frame, layout: any) => void} */
function drawAxes(pen, theme, frame, layout) {
  const { box, toPixel, toData } = /** @type {Required<Frame>} */ (frame);
  const { left, right, top, bottom } = box;
  const corners = [toData([left, bottom]), toData([right, top])];
  const [size, titleSize, { colors, font }] = [theme.typeSize(12), theme.typeSize(13), theme];
  Object.assign(pen, { fillStyle: colors.muted, textAlign: "center", textBaseline: "middle" });
  [layout.xaxis, layout.yaxis].forEach((axis, upright) => {
    if (axis.visible === false) return;
    const title = axis.title.text
      .replaceAll("&lt;", "<")
      .replaceAll("&gt;", ">")
      .replaceAll("&amp;", "&");
    /** @param {number} at */
    // biome-ignore format: one line an axis
    const line = (at) => /** @type {Point[]} */ (upright ? [[left, at], [right, at]] : [[at, top], [at, bottom]]);
    // Equal axes reach further than they were told to.
    const range = layout.yaxis.scaleanchor ? corners.map((p) => p[upright]) : axis.range;
    /** @type {(at: number) => Point} */
    const onAxis = (at) => (upright ? [left, toPixel([1, at])[1]] : [toPixel([at, 1])[0], bottom]);
    const ticks = ticksOf({ ...axis, range }).filter(([at]) => inside(onAxis(at), box));
    const places = ticks.map(([at]) => onAxis(at)[upright]);
    if (axis.showgrid !== false) stroke(pen, colors.grid, 1, places.map(line));
    stroke(pen, colors.contour, 1, [line(upright ? bottom + 0.5 : left - 0.5)]);

    pen.font = `${size}px ${font}`;
    /** @type {Box[]} */
    const taken = [];
    ticks.forEach(([, text], i) => {
      const [wide, tall] = [pen.measureText(text).width / 2, size / 2];
      const [x, y] = upright ? [left - 2.4 - wide, places[i]] : [places[i], bottom + 4 + tall];
      const place = { left: x - wide, right: x + wide + 4, top: y - tall, bottom: y + tall };
      if (taken.every((other) => apart(place, other)) && taken.push(place))
        pen.fillText(text, x, y);
    });
    const depth = Math.max(0, ...taken.map((t) => (upright ? left - t.left : t.bottom - bottom)));
    const gap = depth + 5 + 0.7 * titleSize;
    pen.save();
    pen.font = `${titleSize}px ${font}`;
    if (upright) pen.transform(0, -1, 1, 0, left - gap, (top + bottom) / 2);
    else pen.translate((left + right) / 2, bottom + gap - 0.2 * titleSize);
    pen.fillText(title, 0, 0);
    pen.restore();
  });
}

/** @type {(pen: CanvasRenderingContext2D, theme: Theme, frame: Frame, space: Space) => void} */
function drawWalls(pen, theme, { toPixel }, { ranges, rulers, distance }) {
  const middle = ranges.map(([low, high]) => (low + high) / 2);
  const far = ranges.map((ends, axis) => {
    const [first, second] = ends.map((end) => distance(middle.with(axis, end)));
    return ends[Number(second > first)];
  });
  const lines = rulers.flatMap(({ ticks }, axis) =>
    ticks.flatMap(([at]) =>
      [(axis + 1) % 3, (axis + 2) % 3].map((along) =>
        ranges[along].map((end) => toPixel(far.with(axis, at).with(along, end))),
      ),
    ),
  );
  stroke(pen, theme.colors.grid, 1.5, lines);
}

/**
 * In strips along the rows of its grid, from far to near. A strip has one colour and shows one side.
 * @type {(pen: CanvasRenderingContext2D, theme: Theme, mesh: any, points: number[][], frame: Frame, space: Space) => void}
 */
function drawSurface(
  pen,
  theme,
  { meta: { across, bands }, intensity },
  points,
  { toPixel },
  space,
) {
  const [pixels, [floor]] = [points.map(toPixel), space.ranges[2]];
  /** @type {{from: number, to: number, band: number, side: boolean, far: number}[]} */
  const strips = [];
  for (let i = 0; i + across + 1 < points.length; i++) {
    if ((i + 1) % across === 0) continue;
    const [a, b, c, d] = [i, i + 1, i + across + 1, i + across].map((corner) => pixels[corner]);
    const side = (c[0] - a[0]) * (d[1] - b[1]) > (c[1] - a[1]) * (d[0] - b[0]);
    const band = Math.floor(0.499 * bands.length * (intensity[i] + intensity[i + across + 1]));
    const last = strips.at(-1);
    if (last?.to !== i || last.band !== band || last.side !== side) {
      strips.push({ from: i, to: i, band, side, far: 0 });
    }
    const strip = strips[strips.length - 1];
    const far = space.distance(points[i + across].with(2, floor));
    strip.far += (far - strip.far) / (++strip.to - strip.from);
  }
  for (const { from, to, band } of strips.sort((a, b) => b.far - a.far)) {
    const [edge, other] = [0, across].map((row) => pixels.slice(from + row, to + row + 1));
    pen.fillStyle = theme.colors[bands[band]];
    trace(pen, [[...edge, ...other.reverse()]]);
    pen.fill();
    stroke(pen, theme.colors.contour, 0.5, [edge, other]);
  }
}

/** @type {(pen: CanvasRenderingContext2D, map: any, frame: Frame) => void} Darker where lower. */
function drawHeights(pen, { x, y, z, colorscale }, { toPixel }) {
  /** @type {number[]} */
  const heights = z.flatMap((/** @type {Numbers} */ row) => [...row]);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  pen.fillStyle = colorscale[0][1];
  heights.forEach((height, cell) => {
    const [i, j] = [cell % x.length, Math.floor(cell / x.length)];
    const [[left, bottom], [right, top]] = [-0.5, 0.5].map((side) =>
      toPixel([x[0] + (i + side) * (x[1] - x[0]), y[0] + (j + side) * (y[1] - y[0])]).map(
        Math.round,
      ),
    );
    pen.globalAlpha = (high - height) / (high - low);
    pen.fillRect(left, top, right - left, bottom - top);
  });
  pen.globalAlpha = 1;
}

/** @type {(pen: CanvasRenderingContext2D, theme: Theme, frame: Frame, figure: Figure) => void} */
export function drawDraft(pen, theme, frame, { data, layout }) {
  const { box, toPixel, space } = frame;
  pen.save();
  if (space) drawWalls(pen, theme, frame, space);
  else drawAxes(pen, theme, frame, layout);
  pen.beginPath();
  pen.rect(box.left, box.top, box.right - box.left, box.bottom - box.top);
  pen.clip();
  for (const one of data) {
    if (one.type === "contour") drawHeights(pen, one, frame);
    const points = pointsOf(one, layout);
    if (space && one.intensity) drawSurface(pen, theme, one, points, frame, space);
    if (one.mode === "lines") stroke(pen, one.line.color, one.line.width, [points.map(toPixel)]);
    pen.fillStyle = one.fillcolor ?? one.marker?.color;
    if (one.fill) pen.fill();
    for (const point of one.marker ? points : []) {
      pen.beginPath();
      pen.arc(...toPixel(point), one.marker.size * (space ? 1.5 : 0.5), 0, 2 * Math.PI);
      pen.fill();
    }
  }
  pen.restore();
}

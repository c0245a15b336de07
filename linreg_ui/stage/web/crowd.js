// A class's lines or dots. Drawing a thousand takes several frames, so they are drawn on a layer
// of their own, which each frame copies. One stroke each makes the ink darker where answers agree.

import { element } from "./dom.js";
import { clip, inside, nearestInside, pixels } from "./geometry.js";
import { plain } from "./text.js";

/** @typedef {{canvas: HTMLCanvasElement, look: string, stamp: string, drawn: Numbers[]}} Layer */

/** @type {WeakMap<Mark, Layer>} */
const layers = new WeakMap();

/**
 * @param {Stage} stage
 * @param {CanvasRenderingContext2D} pen
 * @param {Frame} frame
 * @param {Mark} mark
 * @param {Tensor[]} rows its points, and perhaps their far ends
 * @param {number} thinning
 */
function paint(stage, pen, { box, toPixel }, mark, rows, thinning) {
  const { theme } = stage;
  const [points, ends] = rows.map((part) => pixels(part, toPixel));
  const size = Math.max(mark.width * theme.unit * Math.sqrt(thinning), 1);
  pen.strokeStyle = pen.fillStyle = theme.colors[plain(stage, mark.color)];
  pen.globalAlpha = mark.opacity * (ends ? thinning : Math.sqrt(thinning));
  pen.lineWidth = ends ? size : 1.5 * theme.unit;
  for (const [i, point] of points.entries()) {
    const solid = !ends && inside(point, box);
    pen.beginPath();
    if (ends) {
      for (const end of clip(point, ends[i], box, -Infinity, Infinity) ?? []) pen.lineTo(...end);
    } else {
      // A dot beyond the frame waits at the edge, hollow, so that every answer is seen.
      pen.arc(...(solid ? point : nearestInside(point, box, size + 2)), size, 0, 2 * Math.PI);
    }
    if (solid) pen.fill();
    else pen.stroke();
  }
}

/** @type {(stage: Stage, sheet: Sheet, frame: Frame, mark: Mark) => void} */
export function drawCrowd(stage, { pen }, frame, mark) {
  const layer = layers.get(mark) ?? { canvas: element("canvas"), look: "", stamp: "", drawn: [] };
  layers.set(mark, layer);
  const { values, theme } = stage;
  const rows = [mark.points, mark.to].flatMap((live) => (live === null ? [] : values.read(live)));
  const thinning = Math.min(1, Math.sqrt(24 / 2 ** Math.round(Math.log2(rows[0].data.length / 2))));
  const { width, height } = pen.canvas;
  const axes = [1, 2].map((at) => frame.toPixel([at, at]));
  const [look, stamp] = [[theme.id, width, height, axes, thinning].join(), values.stamp(mark)];
  if (look !== layer.look || stamp !== layer.stamp) {
    // As answers come, only the new ones need drawing.
    const grown = layer.drawn.every((old, j) => old.every((v, i) => v === rows[j].data[i]));
    const from = look === layer.look && grown ? layer.drawn[0].length : 0;
    if (!from) Object.assign(layer.canvas, { width, height });
    const ink = /** @type {CanvasRenderingContext2D} */ (layer.canvas.getContext("2d"));
    ink.setTransform(pen.getTransform());
    const added = rows.map(({ data, shape }) => ({ data: data.subarray(from), shape }));
    paint(stage, ink, frame, mark, added, thinning);
    Object.assign(layer, { look, stamp, drawn: rows.map(({ data }) => data) });
  }
  pen.save();
  pen.resetTransform();
  pen.globalAlpha = 1;
  pen.drawImage(layer.canvas, 0, 0);
  pen.restore();
}

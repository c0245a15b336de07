// A class's lines or dots. Drawing a thousand takes several frames, so they are drawn on a layer
// of their own, which each frame copies. One stroke each makes the ink darker where answers agree.

import { element } from "./dom.js";
import { clip, inside, nearestInside, pixels } from "./geometry.js";
import { plain } from "./text.js";

/** @type {WeakMap<Mark, {canvas: HTMLCanvasElement, drawn: string}>} */
const layers = new WeakMap();

/** @type {(stage: Stage, pen: CanvasRenderingContext2D, frame: Frame, mark: Mark) => void} */
function paint(stage, pen, { box, toPixel }, mark) {
  const { values, theme } = stage;
  const points = pixels(values.read(mark.points), toPixel);
  const ends = mark.to === null ? null : pixels(values.read(mark.to), toPixel);
  const thinning = Math.min(1, Math.sqrt(20 / points.length));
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
  const layer = layers.get(mark) ?? { canvas: element("canvas"), drawn: "" };
  layers.set(mark, layer);
  const { width, height } = pen.canvas;
  const axes = [1, 2].map((at) => frame.toPixel([at, at]));
  const wanted = [stage.values.stamp(mark), stage.theme.id, width, height, axes].join();
  if (wanted !== layer.drawn) {
    layer.drawn = wanted;
    Object.assign(layer.canvas, { width, height });
    const ink = /** @type {CanvasRenderingContext2D} */ (layer.canvas.getContext("2d"));
    ink.setTransform(pen.getTransform());
    paint(stage, ink, frame, mark);
  }
  pen.save();
  pen.resetTransform();
  pen.globalAlpha = 1;
  pen.drawImage(layer.canvas, 0, 0);
  pen.restore();
}

// What moves: drawn on a canvas above the figure, on every frame.

import { drawCrowd } from "./crowd.js";
import { cut, inside, nearestInside, pixels, withinWalls } from "./geometry.js";
import { drawHops, SHAPES } from "./shapes.js";
import { plain } from "./text.js";

/** @type {(corners: Point[], box: Box) => Box} */
function boundsOf(corners, box) {
  const [xs, ys] = [0, 1].map((axis) => corners.map((p) => nearestInside(p, box, 0)[axis]));
  return {
    left: Math.min(...xs),
    right: Math.max(...xs),
    top: Math.min(...ys),
    bottom: Math.max(...ys),
  };
}

/** @type {(stage: Stage, sheet: Sheet, frame: Frame, mark: Mark) => void} */
function drawMark(stage, sheet, { toPixel, space }, mark) {
  const [{ values, theme }, { pen, box, labels }] = [stage, sheet];
  let data = values.read(mark.points);
  if (mark.upto !== null) data = cut(data, values.number(mark.upto));
  if (space && mark.shape === "path") data = withinWalls(data, space.walls);
  const [color, lineWidth] = [theme.colors[plain(stage, mark.color)], mark.width * theme.unit];
  Object.assign(pen, {
    strokeStyle: color,
    fillStyle: color,
    globalAlpha: mark.opacity,
    lineWidth,
  });
  pen.setLineDash(mark.dashed ? [3 * lineWidth, 2.5 * lineWidth] : []);

  const points = pixels(data, toPixel);
  const hops = mark.numbered === null ? 0 : values.number(mark.numbered);
  if (hops) {
    drawHops(sheet, points.slice(0, hops + 1), color);
    pen.globalAlpha = 0.3;
  }
  const ends = mark.to === null ? [] : pixels(values.read(mark.to), toPixel);
  let anchors = SHAPES[mark.shape](sheet, mark, points.slice(hops), ends);
  if (!mark.label || !anchors.length) return;

  const zone = mark.shape === "area" ? boundsOf(anchors, box) : undefined;
  if (zone) anchors = [[(zone.left + zone.right) / 2, zone.top]];
  const wanted = mark.label_at === null ? [] : pixels(values.read(mark.label_at), toPixel);
  const [asked, own] = [wanted, anchors].map((places) => places.filter((p) => inside(p, box)));
  anchors = asked.length ? asked : own;
  labels.add({ text: plain(stage, mark.label), color, anchors, minor: mark.minor, zone });
}

/**
 * @param {Stage} stage
 * @param {CanvasRenderingContext2D} pen
 * @param {Ground} ground
 * @param {PanelSpec} spec
 * @param {import("./labels.js").Labels} labels
 */
export function drawMarks(stage, pen, { frame, taken, dots }, { marks, handles }, labels) {
  const [{ values, theme }, { box, toPixel }] = [stage, frame];
  const sheet = { pen, box, labels, unit: theme.unit, paper: theme.colors.paper };
  labels.begin(box, stage.held || stage.player.playing);
  for (const dot of dots) labels.point(dot, 3 * theme.unit);
  for (const { at } of handles) labels.point(toPixel(values.read(at).data), 11 * theme.unit);
  pen.save();
  pen.beginPath();
  pen.rect(box.left, box.top, box.right - box.left, box.bottom - box.top);
  pen.clip();
  pen.lineJoin = "bevel";
  for (const mark of marks) {
    if (mark.when !== null && !values.number(mark.when)) continue;
    (mark.crowd ? drawCrowd : drawMark)(stage, sheet, frame, mark);
  }
  labels.draw(pen, theme, [...taken]);
  pen.restore();
}

// The one label placer. A label keeps off other labels and points, and off lines where it can.

import { clamp } from "./dom.js";
import { along, apart, distance, inside, nearestInside } from "./geometry.js";

const CELL = 5; // pixels; what is drawn is noted on a grid of these
const [LINE, POINT] = [3, 90]; // the cost of covering a cell of each
const FAR = 0.6; // the cost of a pixel between a label and its anchor
const STEADY = 6; // the worth of staying put from frame to frame
const SIDES = [
  [1, -1],
  [1, 1],
  [-1, -1],
  [-1, 1],
  [1, 0],
  [-1, 0],
  [0, -1],
  [0, 1],
];
const GAPS = [6, 13, 24, 40, 60];

/** @typedef {{text: string, color: string, anchors: Point[], minor?: boolean, zone?: Box}} Wish */

/**
 * A thin line to a label that found no room beside its point.
 * @type {(pen: CanvasRenderingContext2D, anchors: Point[], box: Box, unit: number) => void}
 */
function leader(pen, anchors, box, unit) {
  const gaps = anchors.map((p) => distance(p, nearestInside(p, box, 0)));
  const anchor = anchors[gaps.indexOf(Math.min(...gaps))];
  const end = nearestInside(anchor, box, 0);
  if (distance(anchor, end) < 20 * unit) return;
  pen.save();
  Object.assign(pen, { strokeStyle: pen.fillStyle, lineWidth: unit });
  pen.beginPath();
  pen.moveTo(...anchor);
  pen.lineTo(...end);
  pen.stroke();
  pen.restore();
}

export class Labels {
  /** @type {Wish[]} */ #wishes = [];
  /** @type {Map<string, number>} Which place each label had in the last frame. */ #last =
    new Map();
  #cells = new Uint8Array();
  #across = 0;
  /** @type {Box} */ #box = { left: 0, top: 0, right: 0, bottom: 0 };

  /** @type {(box: Box, moving: boolean) => void} At rest, the places depend on the view alone. */
  begin(box, moving) {
    if (!moving) this.#last.clear();
    [this.#box, this.#wishes, this.#across] = [box, [], Math.ceil(box.right / CELL) + 1];
    const count = this.#across * (Math.ceil(box.bottom / CELL) + 1);
    this.#cells = count === this.#cells.length ? this.#cells.fill(0) : new Uint8Array(count);
  }

  /** @type {(p: Point, radius: number) => void} */
  point(p, radius) {
    if (!inside(p, this.#box)) return;
    const [left, right, top, bottom] = [p[0] - radius, p[0] + radius, p[1] - radius, p[1] + radius];
    this.#each({ left, right, top, bottom }, (i) => (this.#cells[i] = POINT));
  }

  /** @type {(a: Point, b: Point) => void} */
  line(a, b) {
    const steps = Math.ceil(distance(a, b) / CELL);
    for (let step = 0; step <= steps; step++) {
      const [x, y] = along(a, b, step / (steps || 1));
      this.#cells[Math.floor(y / CELL) * this.#across + Math.floor(x / CELL)] ||= LINE;
    }
  }

  /** @param {Wish} wish its anchors come best first, and it stays inside its zone */
  add(wish) {
    if (wish.text && wish.anchors.length) this.#wishes.push(wish);
  }

  /** @type {(box: Box, visit: (cell: number) => void) => void} */
  #each({ left, top, right, bottom }, visit) {
    for (let row = Math.floor(top / CELL); row * CELL < bottom; row++) {
      for (let i = Math.floor(left / CELL); i * CELL < right; i++) visit(row * this.#across + i);
    }
  }

  /** @type {(wish: Wish, id: string, size: Point, unit: number, taken: Box[]) => Box | null} */
  #place({ anchors, minor, zone }, id, [width, height], unit, taken) {
    const { left: low, right: high, top: roof, bottom: floor } = zone ?? this.#box;
    if (zone && (width > high - low || height > floor - roof)) return null;
    const last = this.#last.get(id);
    let best = { cost: minor ? POINT : Infinity, box: /** @type {Box | null} */ (null), index: -1 };
    let index = -1;
    for (const gap of minor ? GAPS.slice(0, 1) : GAPS) {
      for (const [rank, [x, y]] of anchors.entries()) {
        for (const [across, down] of minor ? [[0, 0]] : SIDES) {
          const reach = gap * unit * (across && down ? 0.75 : 1);
          let cost = FAR * gap + rank - (++index === last ? STEADY : 0);
          if (cost >= best.cost) continue;
          const left = clamp(
            x + across * (reach + width / 2) - width / 2,
            low + 1,
            high - width - 1,
          );
          const top = clamp(y + down * (reach + height / 2) - height / 2, roof + 3, floor - height);
          const box = { left, top, right: left + width, bottom: top + height };
          const [wide, tall] = minor ? [12 * unit, 6 * unit] : [3 * unit, 0];
          const roomy = {
            left: left - wide,
            right: box.right + wide,
            top: top - tall,
            bottom: box.bottom + tall,
          };
          if (!taken.every((other) => apart(roomy, other))) continue;
          this.#each(box, (i) => (cost += this.#cells[i] ?? 0));
          if (cost < best.cost) best = { cost, box, index };
        }
      }
    }
    this.#last.set(id, best.index);
    return best.box;
  }

  /** @type {(pen: CanvasRenderingContext2D, theme: Theme, taken: Box[]) => void} */
  draw(pen, theme, taken) {
    const { unit, colors } = theme;
    pen.setLineDash([]);
    const halo = { strokeStyle: colors.paper, lineWidth: 3 * unit, lineJoin: "round" };
    Object.assign(pen, { ...halo, globalAlpha: 1, textBaseline: "middle" });
    for (const minor of [false, true]) {
      if (!this.#wishes.some((wish) => !!wish.minor === minor)) continue; // a font is dear to set
      const size = theme.typeSize(minor ? 11 : 13);
      pen.font = `${minor ? 400 : 600} ${size}px ${theme.font}`;
      this.#wishes.forEach((wish, i) => {
        if (!!wish.minor !== minor) return;
        const width = pen.measureText(wish.text).width;
        // In a narrow zone it stands on end.
        const upright = !!wish.zone && width > wish.zone.right - wish.zone.left;
        const shape = /** @type {Point} */ (upright ? [1.1 * size, width] : [width, 1.1 * size]);
        const box = this.#place(wish, `${i} ${wish.color}`, shape, unit, taken);
        if (!box) return;
        taken.push(box);
        pen.fillStyle = wish.color;
        if (!wish.zone) leader(pen, wish.anchors, box, unit);
        const middle = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
        if (upright) {
          pen.save();
          pen.transform(0, -1, 1, 0, middle[0] - middle[1], middle[0] + middle[1]);
        }
        pen.strokeText(wish.text, middle[0] - width / 2, middle[1]);
        pen.fillText(wish.text, middle[0] - width / 2, middle[1]);
        if (upright) pen.restore();
      });
    }
  }
}

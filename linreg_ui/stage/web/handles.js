// Things on a panel that can be dragged or picked.

import { companions, resolved } from "./controls.js";
import { clamp, element } from "./dom.js";
import { distance, inside, pixels } from "./geometry.js";

const REACH = 14; // pixels within which a press picks a point
const WOBBLE = 6; // pixels that a tap may move
const DOUBLE = 500; // ms within which two taps in one place count once
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-4, 0], ArrowRight: [4, 0], ArrowUp: [0, -4], ArrowDown: [0, 4] };

/** @type {(corner: {left: number, top: number}, event: MouseEvent) => Point} */
const pointer = ({ left, top }, event) => [event.clientX - left, event.clientY - top];

export class Handle {
  node = element("button", { type: "button", class: "handle" });
  /** @type {Point | null} Under the pointer, even before Python has answered. */ #held = null;
  /** @type {Point} */ #place = [0, 0];
  /** @type {Point} */ #pressed = [0, 0];
  /** Of the area, read once a drag: each reading costs a layout. */ #corner = { left: 0, top: 0 };

  /**
   * @param {Stage} stage
   * @param {HTMLElement} area
   * @param {() => Frame | null} frame
   * @param {HandleSpec} spec
   */
  constructor(stage, area, frame, spec) {
    this.stage = stage;
    this.area = area;
    this.frame = frame;
    this.spec = spec;
    this.node.addEventListener("pointerdown", (event) => this.grab(event));
    this.node.addEventListener("pointermove", (event) => {
      if (!this.node.hasPointerCapture(event.pointerId)) return;
      const at = pointer(this.#corner, event);
      if (this.#held || distance(at, this.#pressed) > 2) this.#moveTo(at);
    });
    this.node.addEventListener("lostpointercapture", () => this.#release());
    this.node.addEventListener("keydown", (event) => {
      const move = ARROWS[event.key];
      if (!move) return;
      event.preventDefault();
      const [x, y] = this.#held ?? this.#place;
      this.#moveTo([x + move[0], y + move[1]]);
    });
    for (const name of ["keyup", "blur"]) this.node.addEventListener(name, () => this.#release());
    area.append(this.node);
  }

  /** @param {PointerEvent} event */
  grab(event) {
    this.node.hidden = false;
    this.#corner = this.area.getBoundingClientRect();
    this.#pressed = pointer(this.#corner, event);
    this.node.setPointerCapture(event.pointerId);
  }

  /** @param {Point} place */
  #moveTo([x, y]) {
    const [{ stage, spec }, frame] = [this, this.frame()];
    if (!frame?.toData) return;
    const { left, right, top, bottom } = frame.box;
    this.#held = [clamp(x, left, right), clamp(y, top, bottom)];
    stage.held = true;
    stage.values.set({ pointer: frame.toData(this.#held) });
    stage.change(stage.values.resolve(spec.sets, spec.digits));
    if (spec.eager) stage.link.ask();
  }

  #release() {
    if (!this.#held) return;
    const at = this.frame()?.toData?.(this.#held);
    [this.#held, this.stage.held] = [null, false];
    const { stage, spec } = this;
    stage.commit({}, spec.action ? resolved(stage, spec.action, { at: at ?? null }) : undefined);
  }

  /** @param {Frame} frame */
  draw({ box, toPixel }) {
    const { node, spec } = this;
    const [x, y] = (spec.eager && this.#held) || toPixel(this.stage.values.read(spec.at).data);
    // Out of the frame it waits at the edge, so that it can be fetched back.
    this.#place = [clamp(x, box.left, box.right), clamp(y, box.top, box.bottom)];
    node.hidden = Number.isNaN(x + y);
    node.classList.toggle("away", !inside([x, y], box));
    node.style.transform = `translate(${this.#place[0]}px, ${this.#place[1]}px)`;
    if (node.title !== spec.label) {
      node.title = node.ariaLabel = spec.label;
      node.style.color = `var(--${spec.color})`;
    }
  }
}

/**
 * A press near a point picks it, and starts to drag it if the panel has a handle for that.
 * @param {Stage} stage
 * @param {HTMLElement} area
 * @param {() => {spec: PanelSpec, frame: Frame | null, handles: Handle[]}} current
 */
export function listenForPicks(stage, area, current) {
  /** @type {Point | null} A press away from every point, which may yet be a scroll. */
  let missed = null;
  /** @param {PointerEvent} event */
  const press = (event) => {
    const { spec, frame, handles } = current();
    const at = pointer(area.getBoundingClientRect(), event);
    missed = null;
    if (!spec.picker || !frame?.toData || event.button || !inside(at, frame.box)) return;
    const { key, points, on_miss } = spec.picker;
    if (!on_miss && handles.some((handle) => handle.node === event.target)) return;
    const distances = pixels(stage.values.read(points), frame.toPixel).map((p) => distance(p, at));
    const nearest = Math.min(...distances);
    if (nearest > REACH) missed = at;
    else stage.commit({ [key]: distances.indexOf(nearest) });
    if (on_miss && !missed) handles[0]?.grab(event);
  };
  area.addEventListener("pointerdown", press, { capture: true });
  // On a touch screen Plotly makes up a click even after a scroll, and does not count clicks.
  /** @param {PointerEvent} event */
  const stray = (event) => {
    if (!missed) return;
    const moved = distance(pointer(area.getBoundingClientRect(), event), missed) > WOBBLE;
    if (moved || event.type === "pointercancel") missed = null;
  };
  area.addEventListener("pointermove", stray, { capture: true });
  area.addEventListener("pointercancel", stray, { capture: true });
  let last = { time: -Infinity, at: /** @type {Point} */ ([0, 0]) };
  area.addEventListener("click", (event) => {
    const { spec, frame } = current();
    if (!missed || !spec.picker?.on_miss || !frame?.toData) return;
    const again = event.timeStamp - last.time < DOUBLE && distance(missed, last.at) < REACH;
    last = { time: event.timeStamp, at: missed };
    if (again) return;
    const action = resolved(stage, spec.picker.on_miss, { at: frame.toData(missed) });
    stage.commit(companions(stage, spec.picker.sets), action);
  });
}

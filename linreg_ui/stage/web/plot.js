// Everything that calls Plotly. tests/browser checks that marks line up with what it draws.

import { element } from "./dom.js";
import { narrowToFit, spaceFrame, tune } from "./space.js";

/** @type {(flat: boolean) => Promise<string> | string} */
let locate = () => new URL("plotly.min.js", import.meta.url).href;
/** @type {Map<string, Promise<any>>} */
const builds = new Map();
const RETRY = 2000; // ms; a hall's Wi-Fi may drop in the middle of a download

/**
 * A host may have a smaller build for flat figures, which hold only scatter traces.
 * @param {typeof locate} where
 */
export function providePlotly(where) {
  locate = where;
}

/** Until it is here, a page has its words and controls. */
export async function loadPlotly(flat = false) {
  const src = await locate(flat);
  /** @returns {Promise<any>} */
  const load = () =>
    new Promise((resolve) => {
      const onerror = () => setTimeout(() => resolve(load()), RETRY);
      const onload = () => resolve(Reflect.get(window, "Plotly"));
      document.head.append(Object.assign(element("script", { src }), { onload, onerror }));
    });
  if (!builds.has(src)) builds.set(src, load());
  return builds.get(src);
}

const TOUCH = matchMedia("(pointer: coarse)");
const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  showTips: false,
  doubleClick: false,
  scrollZoom: false,
  typesetMath: false,
  plotGlPixelRatio: Math.min(Math.max(devicePixelRatio, 1), 2),
};
const AXES = ["xaxis", "yaxis"];
const EASING = 300; // ms
const CALM = matchMedia("(prefers-reduced-motion: reduce)");

/** One figure. It keeps the user's zoom and camera when the figure changes. */
export class Plot {
  /** @type {Record<string, number[]>} Zoom, as shares of each axis's own range. */ #zoom = {};
  /** @type {any} */ #figure;
  /** @type {any} */ #plotly;
  #flat = true;
  #keepsCamera = true;
  /** @type {number[][] | null} The ranges that hold the points to include. */ #widened = null;

  /** @type {any} */ node = element("div", { class: "backdrop", "aria-hidden": "true" });
  /** Called whenever data moves on screen. */ onMove = () => {};
  /** @type {Plot | undefined} Starting WebGL takes longer than all the rest of a page. */
  static #spare;

  /** @param {boolean} in3D */
  static take(in3D) {
    const plot = (in3D && Plot.#spare) || new Plot();
    if (plot === Plot.#spare) Plot.#spare = undefined;
    return plot;
  }

  get #scene() {
    return this.node._fullLayout?.scene?._scene;
  }

  /** @param {{data: any[], layout: any}} figure */
  async show(figure) {
    const eyeOf = (/** @type {any} */ one) => JSON.stringify(one?.layout.scene?.camera.eye);
    if (eyeOf(figure) !== eyeOf(this.#figure)) this.#keepsCamera = false; // it faces another way
    this.#figure = figure;
    const flat = !figure.layout.scene && figure.data.every(({ type }) => type === "scatter");
    if (!this.#plotly || (this.#flat && !flat)) {
      const plotly = await loadPlotly(flat);
      if (plotly !== this.#plotly) this.#plotly?.purge(this.node);
      [this.#plotly, this.#flat] = [plotly, flat];
    }
    if (figure !== this.#figure || !this.node.isConnected) return;
    if (figure.layout.scene && !this.#scene) {
      await new Promise((resume) => setTimeout(resume)); // WebGL starts slowly; 2D paints first
      if (figure !== this.#figure || !this.node.isConnected) return;
      this.#startWebGL(figure.layout);
    }
    const camera = this.#scene?.getCamera();
    const layout = structuredClone(figure.layout);
    if (layout.scene && camera && this.#keepsCamera) layout.scene.camera = camera;
    this.#keepsCamera = true;
    if (!layout.scene && TOUCH.matches) layout.dragmode = layout.hovermode = false;
    for (const [i, range] of this.#widened?.entries() ?? []) layout[AXES[i]].range = [...range];
    for (const [axis, shares] of Object.entries(this.#zoom)) {
      const [low, high] = figure.layout[axis].range;
      layout[axis].range = shares.map((share) => low + share * (high - low));
    }
    if (layout.scene) narrowToFit(layout);
    if (this.#scene?.glplot) this.#scene.glplot.autoResize = true;
    await this.#draw(figure.data, layout);
    this.onMove();
  }

  /**
   * Make room for `points` when `figure` is next shown.
   * @param {any} figure
   * @param {Numbers[]} points each as x, y, x, y, …
   * @returns {boolean} whether that changes the axes
   */
  include({ layout }, points) {
    const widened = !points.length
      ? null
      : AXES.map((name, axis) => {
          const {
            type,
            range: [low, high],
          } = layout[name];
          const values = points
            .flatMap((data) => [...data.filter((_, i) => i % 2 === axis)])
            .map((v) => (type === "log" ? Math.log10(v) : v))
            .filter((v) => Math.abs(v) < 1e150);
          const [least, most] = [Math.min(low, ...values), Math.max(high, ...values)];
          const margin = (most - least) / 9;
          return [least < low ? least - margin : low, most > high ? most + margin : high];
        });
    const changed = String(widened) !== String(this.#widened);
    if (changed) this.#widened = widened;
    return changed;
  }

  /** Move the axes to where `include` wants them, slowly enough for the eye to follow. */
  async ease() {
    const [goal, figure, began] = [this.#widened, this.#figure, performance.now()];
    const from = AXES.map((name) => this.node._fullLayout?.[name]?.range);
    const eases = goal && from[0] && !CALM.matches && !Object.keys(this.#zoom).length;
    for (let share = 0.2; eases && share < 1; share = 0.2 + (performance.now() - began) / EASING) {
      const ranges = goal.map((ends, i) =>
        ends.map((end, j) => from[i][j] + share * (end - from[i][j])),
      );
      const layout = structuredClone(figure.layout);
      for (const [i, name] of AXES.entries()) layout[name].range = ranges[i];
      await this.#draw(figure.data, layout);
      await new Promise(requestAnimationFrame);
      if (goal !== this.#widened || figure !== this.#figure) break;
    }
    await this.show(this.#figure);
  }

  /** @type {(data: object[], layout: object) => Promise<void>} */
  #draw(data, layout) {
    const first = !this.node._fullLayout;
    const drawn = this.#plotly.react(this.node, data, layout, CONFIG);
    if (first) this.#listen();
    return drawn;
  }

  /** @param {any} layout */
  #startWebGL(layout) {
    const still = { ...layout, scene: { ...layout.scene, dragmode: "orbit" } };
    this.#draw([{ type: "scatter3d" }], structuredClone(still));
    const startAgain = () => {
      this.#plotly.purge(this.node);
      this.show(this.#figure);
    };
    if (this.#scene?.glplot) tune(this.#scene, () => this.onMove(), startAgain);
  }

  #listen() {
    this.node.on("plotly_relayouting", () => this.onMove());
    this.node.on("plotly_afterplot", () => this.onMove());
    this.node.on("plotly_doubleclick", () => this.resetZoom());
    this.node.on("plotly_relayout", (/** @type {object} */ change) => {
      for (const axis of AXES) {
        if (!Object.keys(change).some((name) => name.startsWith(`${axis}.range`))) continue;
        const [low, high] = this.#figure.layout[axis].range;
        const { range } = this.node._fullLayout[axis];
        this.#zoom[axis] = range.map((/** @type {number} */ end) => (end - low) / (high - low));
      }
    });
  }

  /** The next figure starts from its own zoom and camera. */
  forgetView() {
    [this.#zoom, this.#keepsCamera] = [{}, false];
  }

  resetZoom() {
    this.forgetView();
    if (this.#figure) this.show(this.#figure);
  }

  /**
   * From data to CSS pixels and, in 2D, back. Null until the figure is drawn.
   * @returns {Frame | null}
   */
  frame() {
    const layout = this.node._fullLayout;
    if (layout?.scene) return spaceFrame(layout);
    if (!layout?.xaxis?._length) return null;
    const { xaxis: x, yaxis: y } = layout;
    const [left, top] = [x._offset, y._offset];
    const box = { left, top, right: left + x._length, bottom: top + y._length };
    const [across, up] = [scale(x, box.left, box.right), scale(y, box.bottom, box.top)];
    return {
      box,
      toPixel: (p) => [across.toPixel(p[0]), up.toPixel(p[1])],
      toData: (p) => [across.toData(p[0]), up.toData(p[1])],
    };
  }

  /** @type {(scale: number) => Promise<string>} */
  image(scale) {
    const { width, height } = this.node._fullLayout;
    // The picture is drawn anew from the layout, which does not follow a turn.
    if (this.#scene) this.node.layout.scene.camera = this.#scene.getCamera();
    return this.#plotly.toImage(this.node, { format: "png", width, height, scale });
  }

  /** One 3D plot is kept for the next panel that needs one. */
  release() {
    this.onMove = () => {};
    this.node.remove();
    if (Plot.#spare || !this.#scene?.glplot) return this.#plotly?.purge(this.node);
    this.#scene.glplot.autoResize = false; // off the page it would shrink to nothing
    this.forgetView();
    Plot.#spare = this;
  }
}

/**
 * @param {{type: string, range: number[]}} axis
 * @param {number} from the pixel at the start of its range
 * @param {number} to
 */
function scale({ type, range: [low, high] }, from, to) {
  const [log, slope] = [type === "log", (to - from) / (high - low)];
  return {
    /** @param {number} v */
    toPixel: (v) => from + slope * ((log ? Math.log10(Math.max(v, 1e-320)) : v) - low),
    /** @param {number} p */
    toData: (p) => (log ? 10 ** (low + (p - from) / slope) : low + (p - from) / slope),
  };
}

// Everything that calls Plotly.

import { element } from "./dom.js";
import { draftFrame, flatFrame, spaceFrame } from "./frames.js";
import { hasWebGL, narrowToFit, tune } from "./space.js";
import { fitTicks } from "./ticks.js";

const RETRY = 2000; // ms; a hall's Wi-Fi may drop in the middle of a download

/** @type {() => Promise<string>} */
let locate = async () => new URL("plotly.min.js", import.meta.url).href;
/** @type {Promise<void> | undefined} */
let loading;
/** @type {any} */
let plotly;

/** @param {typeof locate} where for a host that keeps plotly.js elsewhere */
export function providePlotly(where) {
  locate = where;
}

/** Until it is here, figures are drafts. */
export function loadPlotly() {
  loading ??= new Promise(function load(resolve) {
    const onerror = () => setTimeout(load, RETRY, resolve);
    const onload = () => {
      plotly = Reflect.get(window, "Plotly");
      resolve();
    };
    locate().then((src) => {
      document.head.append(Object.assign(element("script", { src }), { onload, onerror }));
    }, onerror);
  });
  return loading;
}

const nextFrame = () => new Promise(requestAnimationFrame);
const afterPaint = () => new Promise((resume) => setTimeout(resume));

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
  /** @type {any} As it was last given to Plotly. */ #given;
  #keepsCamera = true;
  /** @type {number[][] | null} The ranges that hold the points to include. */ #widened = null;

  /** @type {any} */ node = element("div", { class: "backdrop", "aria-hidden": "true" });
  /** @type {Figure | null} What the panel must draw itself, while Plotly's picture is hidden. */
  draft = null;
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

  /** @param {Figure} figure */
  #take(figure) {
    const eyeOf = (/** @type {any} */ one) => JSON.stringify(one?.layout.scene?.camera.eye);
    if (eyeOf(figure) !== eyeOf(this.#figure)) this.#keepsCamera = false; // it faces another way
    this.#figure = figure;
  }

  /** The figure's own, as the user has zoomed or turned it. */
  #layout() {
    const layout = structuredClone(this.#figure.layout);
    if (layout.scene && this.#scene?.glplot && this.#keepsCamera) {
      layout.scene.camera = this.#scene.getCamera();
    }
    if (!layout.scene && TOUCH.matches) layout.dragmode = layout.hovermode = false;
    for (const [i, range] of this.#widened?.entries() ?? []) layout[AXES[i]].range = [...range];
    for (const [axis, shares] of Object.entries(this.#zoom)) {
      const [low, high] = this.#figure.layout[axis].range;
      layout[axis].range = shares.map((share) => low + share * (high - low));
    }
    if (layout.scene) narrowToFit(layout);
    else fitTicks(layout);
    return layout;
  }

  /** @param {Figure | null} draft */
  #setDraft(draft) {
    this.draft = draft;
    this.node.style.visibility = draft ? "hidden" : "";
  }

  /** @param {Figure} figure to be drawn at once, with no call to Plotly */
  showDraft(figure) {
    this.#take(figure);
    this.#setDraft({ data: figure.data, layout: this.#layout() });
    this.onMove();
  }

  /** @param {Figure} figure */
  async show(figure) {
    const in3D = !!figure.layout.scene;
    const overtaken = () => figure !== this.#figure || !this.node.isConnected;
    this.#take(figure);
    if (!plotly || (in3D && !this.#scene)) {
      this.showDraft(figure);
      await afterPaint();
      await loadPlotly();
      if (in3D) await nextFrame().then(afterPaint); // WebGL starts slowly; 2D paints first
      if (overtaken() || (in3D && !hasWebGL())) return;
    }
    this.#setDraft(null);
    if (in3D && !this.#scene) this.#startWebGL(figure.layout);
    const layout = this.#layout();
    this.#keepsCamera = true;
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
    const from = this.draft?.layout ?? this.#given;
    const eases = goal && !CALM.matches && !Object.keys(this.#zoom).length;
    for (let share = 0; eases && share < 1; share = (performance.now() - began) / EASING) {
      const layout = this.#layout();
      for (const name of AXES) {
        const [start, end] = [from[name].range, layout[name].range];
        layout[name].range = [0, 1].map((j) => start[j] + share * (end[j] - start[j]));
      }
      fitTicks(layout);
      this.#setDraft({ data: figure.data, layout });
      this.onMove();
      await nextFrame();
      if (goal !== this.#widened || figure !== this.#figure) return;
    }
    await this.show(figure);
  }

  /** @type {(data: object[], layout: object) => Promise<void>} */
  #draw(data, layout) {
    const first = !this.node._fullLayout;
    this.#given = layout;
    const drawn = plotly.react(this.node, data, layout, CONFIG);
    if (first) this.#listen();
    return drawn;
  }

  /** @param {any} layout */
  #startWebGL(layout) {
    const still = { ...layout, scene: { ...layout.scene, dragmode: "orbit" } };
    this.#draw([{ type: "scatter3d" }], structuredClone(still));
    const startAgain = () => {
      plotly.purge(this.node);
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
    const { layout } = this.draft ?? {};
    if (layout?.scene) {
      const { eye, center, up } = layout.scene.camera;
      return spaceFrame(
        layout,
        [eye, center, up].map(({ x, y, z }) => [x, y, z]),
      );
    }
    if (layout) return draftFrame(layout);
    const camera = this.#scene?.camera;
    if (camera) return spaceFrame(this.#given, [camera.eye, camera.center, camera.up]);
    const { xaxis: x, yaxis: y } = this.node._fullLayout ?? {};
    if (!x?._length) return null;
    const [left, top] = [x._offset, y._offset];
    return flatFrame({ left, top, right: left + x._length, bottom: top + y._length }, x, y);
  }

  /** @type {(scale: number) => Promise<string>} */
  image(scale) {
    const { width, height } = this.node._fullLayout;
    // The picture is drawn anew from the layout, which does not follow a turn.
    if (this.#scene) this.node.layout.scene.camera = this.#scene.getCamera();
    return plotly.toImage(this.node, { format: "png", width, height, scale });
  }

  /** One 3D plot is kept for the next panel that needs one. */
  release() {
    this.onMove = () => {};
    this.node.remove();
    if (Plot.#spare || !this.#scene?.glplot) return plotly?.purge(this.node);
    this.#scene.glplot.autoResize = false; // off the page it would shrink to nothing
    this.forgetView();
    Plot.#spare = this;
  }
}

// Everything that touches Plotly, its internals included. tests/browser checks the alignment.

/** @type {any} Our own reference, since Streamlit's copy also sets window.Plotly. */
let Plotly;

/** @param {any} library */
export function usePlotly(library) {
  Plotly = library;
}

/** @type {boolean | undefined} */
let webgl;
export const hasWebGL = () => (webgl ??= !!document.createElement("canvas").getContext("webgl"));

const TOUCH = matchMedia("(pointer: coarse)");
const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  showTips: false,
  doubleClick: false,
  scrollZoom: false,
  typesetMath: false,
};
const AXES = ["xaxis", "yaxis"];

/** @type {(matrix: number[], v: number[]) => number[]} */
const transform = (matrix, v) =>
  [0, 1, 2, 3].map((i) => v.reduce((sum, value, j) => sum + matrix[4 * j + i] * value, 0));

/** One figure. It keeps the user's zoom and camera when the figure changes. */
export class Plot {
  /** @type {Record<string, number[]>} Zoom, as shares of each axis's own range. */ #zoom = {};
  /** @type {any} */ #figure;
  /** @type {any} */ #hooked;
  #keepsCamera = true;

  /**
   * @param {HTMLElement} node
   * @param {() => void} onMove called whenever data moves on screen
   */
  constructor(node, onMove) {
    this.node = /** @type {any} */ (node);
    this.onMove = onMove;
  }

  get #scene() {
    return this.node._fullLayout?.scene?._scene;
  }

  /** @param {{data: any[], layout: any}} figure */
  async show(figure) {
    this.#figure = figure;
    if (figure.layout.scene && !this.#scene) {
      await new Promise((resume) => setTimeout(resume)); // WebGL starts slowly; 2D paints first
      if (figure !== this.#figure || !this.node.isConnected) return;
    }
    const first = !this.node._fullLayout;
    const camera = this.#scene?.getCamera();
    const layout = structuredClone(figure.layout);
    if (layout.scene && camera && this.#keepsCamera) layout.scene.camera = camera;
    this.#keepsCamera = true;
    if (!layout.scene && TOUCH.matches) layout.dragmode = false;
    for (const [axis, shares] of Object.entries(this.#zoom)) {
      const [low, high] = layout[axis].range;
      layout[axis].range = shares.map((share) => low + share * (high - low));
    }
    await Plotly.react(this.node, figure.data, layout, CONFIG);
    if (first) this.#listen();
    const gl = this.#scene?.glplot;
    if (gl && gl !== this.#hooked) {
      const render = gl.onrender;
      gl.onrender = () => [render(), this.onMove()];
      this.#hooked = gl;
    }
    this.onMove();
  }

  #listen() {
    this.node.on("plotly_relayouting", this.onMove);
    this.node.on("plotly_afterplot", this.onMove);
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
    this.#zoom = {};
    const home = this.#figure?.layout.scene?.camera;
    if (home) Plotly.relayout(this.node, { "scene.camera": structuredClone(home) });
    else if (this.#figure) this.show(this.#figure);
  }

  /**
   * From data to CSS pixels and, in 2D, back. Null until the figure is drawn.
   * @returns {Frame | null}
   */
  frame() {
    const layout = this.node._fullLayout;
    if (layout?.scene) return this.#spaceFrame(layout);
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

  /** @param {any} layout */
  #spaceFrame({ width, height }) {
    const scene = this.#scene;
    if (!scene?.glplot?.cameraParams) return null;
    const { model, view, projection } = scene.glplot.cameraParams;
    const walls = [...AXES, "zaxis"].map((axis) => {
      const [low, high] = this.node._fullLayout.scene[axis].range;
      return [low - (high - low) / 5, high + (high - low) / 5];
    });
    const slack = walls.map(([low, high]) => (high - low) / 1e3);
    // The three matrices as one: the images of the three axes and of the origin.
    const [X, Y, Z, O] = [0, 1, 2, 3].map((axis) => {
      const unit = [0, 1, 2, 3].map((i) => (i === axis ? (scene.dataScale[i] ?? 1) : 0));
      return transform(projection, transform(view, transform(model, unit)));
    });
    /** @type {(p: ArrayLike<number>) => Point} */
    const toPixel = (p) => {
      for (let i = 0; i < 3; i++) {
        if (!(p[i] >= walls[i][0] - slack[i] && p[i] <= walls[i][1] + slack[i])) return [NaN, NaN];
      }
      /** @param {number} i */
      const at = (i) => X[i] * p[0] + Y[i] * p[1] + Z[i] * p[2] + O[i];
      return [(width * (1 + at(0) / at(3))) / 2, (height * (1 - at(1) / at(3))) / 2];
    };
    return { box: { left: 0, top: 0, right: width, bottom: height }, toPixel, walls };
  }

  /** @type {(scale: number) => Promise<string>} */
  image(scale) {
    const { width, height } = this.node._fullLayout;
    return Plotly.toImage(this.node, { format: "png", width, height, scale });
  }

  remove() {
    Plotly.purge(this.node);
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

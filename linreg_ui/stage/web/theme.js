import { element } from "./dom.js";

const BASE_SIZE = 14; // the type size, in pixels, for which Python gives widths and sizes
const COLORS = `paper ink muted grid data hypothesis path minimum divergence residual contour shade
  band0 band1 band2 band3 band4 band5 band6 band7`;

/** The stylesheet's colours and type size, for Plotly and the canvas, which cannot read CSS. */
export class Theme {
  /** @param {HTMLElement} root */
  constructor(root) {
    const names = COLORS.split(/\s+/);
    const probes = names.map((name) => element("i", { style: `color: var(--${name})` }));
    root.append(...probes);
    const style = getComputedStyle(root);
    this.font = style.fontFamily;
    this.unit = parseFloat(style.fontSize) / BASE_SIZE;
    this.colors = Object.fromEntries(names.map((n, i) => [n, getComputedStyle(probes[i]).color]));
    this.smallest = parseFloat(style.getPropertyValue("--smallest"));
    this.id = [this.unit, this.smallest, this.colors.paper].join();
    for (const probe of probes) probe.remove();
  }

  /** @param {number} size as Python gives it */
  typeSize(size) {
    return Math.max(size * this.unit, this.smallest);
  }

  /**
   * A figure from Python, with its arrays, colours and sizes filled in.
   * @param {string} json
   * @param {Map<string, Tensor>} arrays
   */
  figure(json, arrays) {
    const figure = JSON.parse(json, (key, value) => {
      if (value?.array) return rows(/** @type {Tensor} */ (arrays.get(value.array)));
      if (key.endsWith("color") && typeof value === "string") return this.colors[value] ?? value;
      if (key === "colorscale") {
        return value.map((/** @type {[number, string]} */ [at, name]) => [at, this.colors[name]]);
      }
      if (key === "font" && value.size)
        return { ...value, size: this.typeSize(value.size / this.unit) };
      const scales = ["size", "width", "l", "r", "t", "b"].includes(key);
      return scales && typeof value === "number" ? value * this.unit : value;
    });
    figure.layout.font.family = this.font;
    return figure;
  }
}

/** @param {Tensor} tensor */
function rows({ data, shape }) {
  if (shape.length < 2) return data;
  return Array.from({ length: shape[0] }, (_, i) => data.slice(i * shape[1], (i + 1) * shape[1]));
}

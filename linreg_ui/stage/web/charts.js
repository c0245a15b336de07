// The class's answers as bars or as a dot plot, one for each round. results.py counts them.

import { element, setText } from "./dom.js";
import { chart } from "./presenter.js";
import { plain } from "./text.js";

/** @typedef {import("./presenter.js").Chart} Chart */

const SVG = "http://www.w3.org/2000/svg";
const DOT = 10; // with the space around it, in the dot plot's own units

/** @type {(tag: string, attributes: Record<string, string | number>, ...inside: (Node | string)[]) => Element} */
function shape(tag, attributes, ...inside) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...inside);
  return node;
}

/** @type {(counts: number[], chart: Chart, choices: string[]) => Element} */
function bars(counts, { truth }, choices) {
  const total = counts.reduce((a, b) => a + b, 0) || 1;
  const rows = counts.map((count, i) => {
    const [share, right] = [Math.round((100 * count) / total), truth[0] === i];
    return element(
      "li",
      { class: right ? "right" : "" },
      element("span", {}, `${right ? "✓ " : ""}${choices[i]}`),
      element("b", {}, `${count} (${share}%)`),
      element("div", { style: `width: ${share}%` }),
    );
  });
  return element("ul", { class: "bars" }, ...rows);
}

/**
 * The first and the last pile hold what lies beyond the axis.
 * @type {(piles: number[], chart: Chart, label: string, room: number[]) => Element}
 */
function dotPlot(piles, { counts, ticks = [], truth: [at, said] }, label, [column, height]) {
  const length = (piles.length - 2) * column;
  const gap = Math.min(DOT, (height - 22) / Math.max(...counts.flat()));
  const dots = piles.map((count, i) => {
    const beyond = i === 0 ? -1 : i === piles.length - 1 ? 1 : 0;
    const x = (i - 0.5 + 1.5 * beyond) * column;
    const d = Array.from({ length: count }, (_, j) => `M${x} ${-6 - j * gap}h0`).join("");
    const sign = beyond && count ? [shape("text", { x, y: 18 }, beyond < 0 ? "←" : "→")] : [];
    return shape("g", {}, shape("path", { class: "dots", d }), ...sign);
  });
  const marks = ticks.flatMap(([share, text]) => [
    shape("path", { class: "axis", d: `M${share * length} 0v4` }),
    shape("text", { x: share * length, y: 18 }, text),
  ]);
  if (at !== undefined) {
    marks.push(
      shape("path", { class: "truth", d: `M${at * length} 0V${16 - height}` }),
      shape("text", { class: "truth", x: at * length, y: 12 - height }, `✓ ${said}`),
    );
  }
  const viewBox = `-30 ${-height} ${length + 60} ${height + 24}`;
  const axis = shape("path", { class: "axis", d: `M0 0H${length}` });
  return shape("svg", { viewBox, role: "img", "aria-label": label }, axis, ...dots, ...marks);
}

/** @type {(stage: Stage, spec: WidgetSpec) => View} */
export function view(stage, { values }) {
  const node = element("div", { class: "rounds" });
  /** @type {Chart | undefined} */
  let drawn;

  function draw() {
    const now = chart();
    if (now === drawn || !now) return;
    drawn = now;
    const share = 1 / now.counts.length;
    const room = node.closest(".wide") ? [28 * share, 80] : [DOT, 220 * share];
    const rounds = now.counts.map((counts, i) => {
      const { title, color } = values.rounds[i];
      const heading = element("h2");
      setText(heading, plain(stage, title));
      const picture = now.ticks
        ? dotPlot(counts, now, values.label, room)
        : bars(counts, now, values.choices);
      return element("div", { style: `--round: var(--${color})` }, heading, picture);
    });
    node.replaceChildren(...rounds);
  }

  /** @param {WidgetSpec} next */
  const update = (next) => ([values, drawn] = [next.values, undefined]);
  return { node, draw, update };
}

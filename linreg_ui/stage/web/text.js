// Sentences with live numbers. Only a template is markup; whatever fills a slot is text.

import { element, setText } from "./dom.js";

const STILL = () => {};
const SLOT = /\{(\w+)\}/g;
const GROUPED = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/**
 * Significant digits, never fixed decimals.
 * @param {number} size not negative
 * @param {number} digits
 */
function magnitude(size, digits) {
  if (digits >= 5 && size >= 10 ** digits && size < 1e7) return size.toFixed(0);
  const rounded = Number(size.toPrecision(digits));
  const plain = rounded === 0 || (rounded >= 1e-4 && rounded < 10 ** Math.max(5, digits));
  return plain ? String(rounded) : rounded.toExponential().replace("e+", "e");
}

/** @type {(value: number, digits: number) => string} */
export const typeable = (value, digits) =>
  (value < 0 ? "-" : "") + magnitude(Math.abs(value), digits);

/** @type {(stage: Stage, spec: NumberSpec) => string} */
function format(stage, { value, digits, style }) {
  const number = stage.values.number(value);
  if (!Number.isFinite(number)) return (style === "term" ? "+ " : "") + stage.words.overflow;
  if (style === "count") return number <= 1e10 ? GROUPED.format(number) : magnitude(number, 2);
  const size = magnitude(Math.abs(number), digits);
  if (style === "term") return `${number < 0 || Object.is(number, -0) ? "−" : "+"} ${size}`;
  if (number >= 0) return size;
  return style === "factor" ? `(−${size})` : `−${size}`;
}

/** @type {(stage: Stage, words: Words) => string} */
export function plain(stage, words) {
  if (typeof words === "string") return words;
  if (words.kind === "num") return format(stage, words);
  if (words.kind === "either") return plain(stage, words.options[stage.values.number(words.index)]);
  return words.html.replace(SLOT, (_, name) => plain(stage, words.slots[name]));
}

/**
 * Fill `node` once, and return the function that keeps its numbers current.
 * @type {(stage: Stage, node: HTMLElement, words: Words) => () => void}
 */
export function write(stage, node, words) {
  if (typeof words === "string") {
    setText(node, words);
    return STILL;
  }
  if (words.kind === "num") return () => setText(node, format(stage, words));
  if (words.kind === "either") {
    let [shown, draw] = [-1, STILL];
    return () => {
      const index = stage.values.number(words.index);
      if (index !== shown) [shown, draw] = [index, write(stage, node, words.options[index])];
      draw();
    };
  }
  node.innerHTML = words.html.replace(SLOT, '<span data-slot="$1"></span>');
  const draws = [...node.querySelectorAll("span")]
    .filter((span) => span.dataset.slot)
    .map((span) => write(stage, span, words.slots[span.dataset.slot ?? ""]))
    .filter((draw) => draw !== STILL);
  for (const list of node.querySelectorAll("tbody")) {
    if (list.dataset.picks) draws.push(linkRows(stage, list, list.dataset.picks));
  }
  return () => {
    for (const draw of draws) draw();
  };
}

/**
 * The chosen row of a table is a setting, like a slider's.
 * @type {(stage: Stage, list: HTMLTableSectionElement, key: string) => () => void}
 */
function linkRows(stage, list, key) {
  [...list.rows].forEach((row, index) => {
    row.onclick = () => stage.commit({ [key]: index });
  });
  /** @type {HTMLElement | undefined} */
  let marked;
  return () => {
    const row = list.rows[Number(stage.values.get(key))];
    const box = list.closest(".scrolls");
    if (row === marked || !row || !box) return;
    marked?.removeAttribute("aria-current");
    row.setAttribute("aria-current", "true");
    marked = row;
    const below = row.getBoundingClientRect().bottom - box.getBoundingClientRect().top;
    if (below < 2 * row.offsetHeight || below > box.clientHeight) {
      box.scrollTop += below - box.clientHeight / 2 - row.offsetHeight;
    }
  };
}

/** @type {(stage: Stage, words: Words) => View} */
export function textView(stage, words) {
  const node = element("div", { class: "text" });
  return { node, draw: write(stage, node, words) };
}

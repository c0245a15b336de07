// Sentences with live numbers. Only a template is markup; whatever fills a slot is text.

import { element, setText } from "./dom.js";
import { markTerms } from "./explain.js";

const STILL = () => {};
const SLOT = /\{(\w+)\}/g;
const GROUPED = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/**
 * Significant digits, never fixed decimals.
 * @param {number} size not negative
 * @param {number} digits
 */
function magnitude(size, digits) {
  if (size >= 1e15 && digits < 10) digits = Math.min(digits, 3); // a run that has blown up
  if (digits >= 5 && size >= 10 ** digits && size < 1e7) return size.toFixed(0);
  const rounded = Number(size.toPrecision(digits));
  const plain = rounded === 0 || (rounded >= 1e-4 && rounded < 10 ** Math.max(5, digits));
  return plain ? String(rounded) : rounded.toExponential().replace("e+", "e");
}

/** @type {(value: number, digits: number) => string} */
export const typeable = (value, digits) =>
  (value < 0 ? "-" : "") + magnitude(Math.abs(value), digits);

/** @type {(value: number, digits: number) => string} */
export const formatNumber = (value, digits) =>
  (value < 0 ? "−" : "") + magnitude(Math.abs(value), digits);

/** @type {(stage: Stage, spec: NumberSpec) => string} */
function format(stage, { value, digits, style }) {
  const number = stage.values.number(value);
  if (!Number.isFinite(number)) return (style === "term" ? "+ " : "") + stage.words.overflow;
  if (style === "count") return number <= 1e10 ? GROUPED.format(number) : magnitude(number, 2);
  if (style === "term") return `${number < 0 ? "−" : "+"} ${magnitude(Math.abs(number), digits)}`;
  const text = formatNumber(number, digits);
  return style === "factor" && number < 0 ? `(${text})` : text;
}

/** @type {(stage: Stage, words: Words) => string} */
export function plain(stage, words) {
  if (typeof words === "string") return words;
  if (words.kind === "num") return format(stage, words);
  if (words.kind === "either") return plain(stage, words.options[stage.values.number(words.index)]);
  return words.html
    .replace(/<[^>]+>/g, "")
    .replace(SLOT, (_, name) => plain(stage, words.slots[name]));
}

/**
 * Fill `node` once, and return the function that keeps its numbers current.
 * @param {Stage} stage
 * @param {HTMLElement} node
 * @param {Words} words
 * @param {Set<string>} [explained] if given, terms are underlined, but for those in it
 * @returns {() => void}
 */
export function write(stage, node, words, explained) {
  if (typeof words === "string") {
    setText(node, words);
    if (explained && !node.dataset.slot) markTerms(stage, node, explained);
    return STILL;
  }
  if (words.kind === "num") return () => setText(node, format(stage, words));
  if (words.kind === "either") {
    let [shown, draw] = [-1, STILL];
    return () => {
      const index = stage.values.number(words.index);
      if (index !== shown) {
        [shown, draw] = [
          index,
          write(stage, node, words.options[index], explained && new Set(explained)),
        ];
      }
      draw();
    };
  }
  node.innerHTML = words.html.replace(SLOT, '<span data-slot="$1"></span>');
  if (explained) markTerms(stage, node, explained);
  const draws = [...node.querySelectorAll("span")]
    .filter((span) => span.dataset.slot)
    .map((span) => write(stage, span, words.slots[span.dataset.slot ?? ""], explained))
    .filter((draw) => draw !== STILL);
  if (!draws.length) return STILL;
  return () => {
    for (const draw of draws) draw();
  };
}

/** @type {(stage: Stage, words: Words, explains?: boolean) => View} */
export function textView(stage, words, explains = false) {
  const node = element("div", { class: "text" });
  const draw = write(stage, node, words, explains ? new Set() : undefined);
  let drawn = "";
  return {
    node,
    draw() {
      const stamp = stage.values.stamp(words);
      if (stamp !== drawn) draw();
      drawn = stamp;
    },
  };
}

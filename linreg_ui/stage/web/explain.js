// A symbol or term in a sentence explains itself on a tap or a hover.

import { bubble, element } from "./dom.js";

/** @type {WeakMap<object, RegExp>} */
const patterns = new WeakMap();

/** @param {Record<string, string>} glossary */
function patternOf(glossary) {
  const terms = Object.keys(glossary).sort((a, b) => b.length - a.length);
  const escaped = terms.map((term) => term.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const letter = "[A-Za-z₀-₉ⱼₙᵀ²]";
  const pattern = new RegExp(`(?<!${letter})(?:${escaped.join("|")})(?!${letter})`, "g");
  patterns.set(glossary, pattern);
  return pattern;
}

/**
 * Underline the first use of each term in our own words, before their slots are filled.
 * @type {(stage: Stage, node: HTMLElement, seen: Set<string>) => void}
 */
export function markTerms({ chrome: { glossary } }, node, seen) {
  const pattern = patterns.get(glossary) ?? patternOf(glossary);
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts.filter((one) => !one.parentElement?.closest("math, a, pre"))) {
    const firsts = [...text.data.matchAll(pattern)].filter(
      ([term]) => !seen.has(term) && seen.add(term),
    );
    for (const { 0: term, index } of firsts.reverse()) {
      const found = text.splitText(index);
      found.splitText(term.length);
      found.replaceWith(element("dfn", { tabindex: "0" }, term));
    }
  }
}

/** @param {Stage} stage */
export function explainTerms(stage) {
  /** @type {HTMLElement | undefined} */
  let tip;
  /** @param {Event} event */
  const explain = ({ target }) => {
    tip?.remove();
    if (!(target instanceof HTMLElement) || target.localName !== "dfn") return;
    tip = bubble(stage, target, stage.chrome.glossary[target.textContent ?? ""], "tip");
  };
  for (const name of ["pointerover", "focusin", "click"])
    stage.root.addEventListener(name, explain);
  stage.root.addEventListener("focusout", () => tip?.remove());
  stage.link.listeners.add(() => tip?.remove());
}

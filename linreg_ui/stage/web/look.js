// Light or dark, and the layout that suits the stage's own size, which may be a frame's or a cell's.

import { element } from "./dom.js";
import { inBrowser } from "./storage.js";

const SYSTEM_DARK = matchMedia("(prefers-color-scheme: dark)");

/** @param {Stage} stage */
export function applyLook({ root, wholePage }) {
  const chosen = inBrowser.get("theme") ?? "system";
  const dark = chosen === "system" ? SYSTEM_DARK.matches : chosen === "dark";
  const [width, height] = wholePage ? [innerWidth, innerHeight] : [root.offsetWidth, 600];
  const short = height < 520 && width >= 600;
  const stacked = width < 600 || (width < 900 && wholePage && height > width);
  const classes = { dark, short, stacked, narrow: width < 600, small: width < 900 };
  for (const [name, on] of Object.entries(classes)) root.classList.toggle(name, on);
  if (!wholePage) return;
  const { style } = document.documentElement;
  style.colorScheme = dark ? "dark" : "light";
  style.background = getComputedStyle(root).backgroundColor;
}

/** @param {Stage} stage */
export function watchLook(stage) {
  SYSTEM_DARK.addEventListener("change", () => stage.restyle());
  addEventListener("resize", () => stage.restyle());
  // A notebook's cell gets its width after the stage is made. Its height is the stage's own doing.
  let width = 0;
  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width !== width) requestAnimationFrame(() => stage.restyle());
    width = contentRect.width;
  }).observe(stage.root);
}

/** @type {(stage: Stage) => View} */
export function themeView(stage) {
  const { words } = stage;
  const options = ["system", "light", "dark"].map((name) => new Option(words[name], name));
  const menu = element("select", {}, ...options);
  menu.value = inBrowser.get("theme") ?? "system";
  menu.addEventListener("change", () => {
    inBrowser.set("theme", menu.value);
    stage.restyle();
  });
  return { node: element("label", { class: "field" }, element("span", {}, words.theme), menu) };
}

/** @type {(stage: Stage) => View} */
export function presentView(stage) {
  const box = element("input", { type: "checkbox" });
  box.addEventListener("change", () => stage.commit({ present: box.checked || null }));
  return {
    node: element("label", { class: "toggle" }, box, stage.words.present),
    draw: () => (box.checked = stage.link.address.get("present") === "1"),
  };
}

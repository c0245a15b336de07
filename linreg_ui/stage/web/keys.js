import { listKeys } from "./header.js";

/**
 * The lecturer's keys. A control that has the focus keeps those that it needs.
 * @param {Stage} stage
 * @param {KeyboardEvent} event
 */
export function onKey(stage, event) {
  const { player, root } = stage;
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  const focus = /** @type {HTMLElement} */ (event.target);
  /** @param {string} selector */
  const on = (selector) => focus.matches(selector);
  const typing = on("input:not([type=range], [type=checkbox], [type=radio]), textarea, canvas");
  const beat = { PageDown: "next", PageUp: "prev" }[event.key];
  const arrow = { ArrowLeft: -1, ArrowRight: 1 }[event.key];

  if (beat && root.querySelector(".beat")) {
    /** @type {HTMLElement | null} */ (root.querySelector(`.beat [rel=${beat}]`))?.click();
  } else if (typing || root.querySelector("dialog")) {
    return;
  } else if (event.key === "?") {
    listKeys(stage);
  } else if (event.key === "Escape") {
    if (root.querySelector(".filling")) stage.fillScreenWith(null);
    else if (stage.values.get("present")) stage.commit({ present: false });
    return;
  } else if (!player.available) {
    return;
  } else if (event.key === " " && !on("button, summary, select, input:not([type=range])")) {
    player.toggle();
  } else if (arrow && !on("input, select, [role=tab]")) {
    player.step(arrow);
  } else {
    return;
  }
  event.preventDefault();
}

import { button, element, openDialog } from "./dom.js";

/** @param {Stage} stage */
function listKeys(stage) {
  const { words } = stage;
  const rows = [
    [words.spaceKey, words.playKeys],
    ["← →", words.stepKeys],
    ["PageDown, PageUp", words.beatKeys],
    ["Esc", words.escapeKey],
    ["?", words.keys],
  ].flatMap(([key, effect]) => [element("dt", {}, key), element("dd", {}, effect)]);
  openDialog(stage, words.keys, element("dl", {}, ...rows));
}

/** @type {(stage: Stage) => View} */
export const keysView = (stage) => ({ node: button(stage.words.keys, () => listKeys(stage)) });

/**
 * The lecturer's keys. A control that has the focus keeps those that it needs.
 * @param {Stage} stage
 * @param {KeyboardEvent} event
 */
export function onKey(stage, event) {
  const { player, root, link } = stage;
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  const focus = /** @type {HTMLElement} */ (event.target);
  /** @param {string} selector */
  const on = (selector) => focus.matches(selector);
  const typing = on("input:not([type=range], [type=checkbox], [type=radio]), textarea, canvas");
  const turn = { PageDown: "next", PageUp: "prev" }[event.key];
  const turner = /** @type {HTMLElement | null} */ (root.querySelector(`.banner [rel=${turn}]`));
  const arrow = { ArrowLeft: -1, ArrowRight: 1 }[event.key];

  if (root.querySelector("dialog")) {
    return;
  } else if (turner) {
    turner.click();
  } else if (event.key === "Escape") {
    if (stage.header.closeMenus() || typing) return;
    if (stage.focus.leavable) stage.focus.leave();
    else if (link.address.get("present")) stage.commit({ present: null });
    return;
  } else if (typing) {
    return;
  } else if (event.key === "?") {
    listKeys(stage);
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
  event.stopPropagation();
}

// A button that takes the view on screen into the teacher's lesson, and then opens the editor.

import { button, setText } from "./dom.js";

/** @type {(stage: Stage, spec: WidgetSpec) => View} */
export function view(stage, { values }) {
  const node = button(values.label, () => {
    stage.player.stop();
    stage.header.closeMenus();
    if (stage.link.address.page === "lesson") return; // a second click, before the editor came
    if (values.action) stage.commit({}, values.action);
    stage.open(`lesson?at=${values.at ?? ""}`);
  });
  node.classList.toggle("primary", !!values.action);
  /** @param {WidgetSpec} next */
  const update = (next) => {
    values = next.values;
    setText(node, values.label);
  };
  return { node, update };
}

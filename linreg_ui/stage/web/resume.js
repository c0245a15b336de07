// The way back into a lesson, after a look at something else.

import { Address } from "./address.js";
import { button, setText } from "./dom.js";
import { inTab } from "./storage.js";

/** @type {(stage: Stage, spec: WidgetSpec) => View} */
export function resumeView(stage, spec) {
  const node = button("", () => {
    stage.header.closeMenus();
    stage.open(inTab.get("beat"));
  });
  const draw = () => {
    const beat = Address.read(inTab.get("beat") ?? "").get("beat");
    node.hidden = !beat || !!stage.link.address.get("beat");
    setText(node, spec.values.label.replace("#", beat));
  };
  return { node, draw, update: (next) => (spec = next) };
}

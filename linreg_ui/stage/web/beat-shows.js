// The editor's tick boxes for what a beat shows. None ticked would show nothing, so it means all.

import { element } from "./dom.js";

/** @type {(stage: Stage, spec: WidgetSpec) => View} */
export function view(stage, { values }) {
  const chips = element("div", { class: "chips", role: "group", "aria-label": values.label });
  const boxes = () => [...chips.querySelectorAll("input")];
  /** @type {string[]} In the order ticked, since a phone opens on the first. */
  let shown = values.shown;
  let listed = "";
  chips.addEventListener("change", () => {
    const ticked = boxes().flatMap((box) => (box.checked ? box.value : []));
    const unlisted = shown.filter((key) => !boxes().some((box) => box.value === key));
    const kept = shown.filter((key) => ticked.includes(key));
    shown = ticked.length ? [...new Set([...kept, ...ticked, ...unlisted])] : [];
    const { name, values: about } = values.action;
    stage.commit({}, { name, values: { ...about, value: shown } });
  });

  function draw() {
    if (listed !== String(values.things)) {
      listed = String(values.things);
      const labels = [...new Map(values.things)].map(([value, label]) =>
        element("label", {}, element("input", { type: "checkbox", value }), label),
      );
      chips.replaceChildren(...labels);
    }
    if (!stage.link.busy) shown = values.shown;
    for (const box of boxes()) box.checked = !shown.length || shown.includes(box.value);
  }

  const node = element("div", {}, element("p", {}, values.label), chips);
  return { node, draw, update: (next) => (values = next.values) };
}

// A menu of the scene's live numbers. Choosing one writes its {name} into a box, at the caret.

import { element } from "./dom.js";
import { plain } from "./text.js";

/** @type {(stage: Stage, spec: WidgetSpec) => View} */
export function view(stage, spec) {
  const node = element("select", { "aria-label": spec.values.label });
  node.addEventListener("change", () => {
    const box = stage.root.querySelector(`[data-key="${spec.values.box}"] textarea`);
    if (box instanceof HTMLTextAreaElement) {
      box.setRangeText(`{${node.value}}`, box.selectionStart, box.selectionEnd, "end");
      box.focus();
      for (const name of ["input", "change"]) box.dispatchEvent(new Event(name));
    }
    node.value = "";
  });

  let listed = "";
  /** @param {WidgetSpec} next */
  function update({ values }) {
    // Left alone where nothing changed, since the menu may be open when a reply comes.
    if (listed === JSON.stringify(values.numbers)) return;
    listed = JSON.stringify(values.numbers);
    const options = /** @type {[string, string, Words][]} */ (values.numbers).map(
      ([name, label, number]) => new Option(`${label}: ${plain(stage, number)}`, name),
    );
    node.replaceChildren(new Option(values.label, ""), ...options);
  }
  update(spec);
  return { node, update };
}

import { buttonView, choiceView, fieldView, soundView, toggleView } from "./controls.js";
import { element, setText } from "./dom.js";
import { panelView } from "./panel.js";
import { sliderView } from "./slider.js";
import { textView } from "./text.js";

/** @type {(stage: Stage, spec: RowSpec | FoldSpec) => View} */
function groupView(stage, spec) {
  const list = new ItemList(stage, element("div", { class: spec.kind }));
  const summary = element("summary");
  const fold = spec.kind === "fold" ? element("details", {}, summary, list.node) : null;
  fold?.addEventListener("toggle", () => stage.redraw());
  /** @param {RowSpec | FoldSpec} next */
  const update = (next) => {
    if (next.kind === "fold") setText(summary, next.label);
    list.show(next.items);
  };
  update(spec);
  return { node: fold ?? list.node, update, draw: () => fold?.open === false || list.draw() };
}

/** @type {(stage: Stage, spec: CardSpec) => View} */
function cardView(stage, { title, body, wide }) {
  const { node: text, draw } = textView(stage, body);
  const attributes = { class: "panel card", tabindex: "0", "aria-label": title };
  const node = element("section", attributes, element("h2", {}, title), text);
  node.classList.toggle("wide", wide);
  return { node, write: draw };
}

/** @type {Record<Item["kind"], (stage: Stage, spec: any) => View>} */
const VIEWS = {
  text: textView,
  either: textView,
  num: textView,
  slider: sliderView,
  toggle: toggleView,
  field: fieldView,
  choice: choiceView,
  button: buttonView,
  sound: soundView,
  row: groupView,
  fold: groupView,
  card: cardView,
  panel: panelView,
};

/** Views for a list of items. One that a new scene leaves alone keeps its node, so nothing flickers. */
export class ItemList {
  /** @type {Map<string, {view: View, json: string}>} */ #shown = new Map();

  /**
   * @param {Stage} stage
   * @param {HTMLElement} node
   */
  constructor(stage, node) {
    this.stage = stage;
    this.node = node;
  }

  /** @param {Item[]} items */
  show(items) {
    const before = this.#shown;
    this.#shown = new Map();
    items.forEach((item, index) => {
      const name = "key" in item && item.kind !== "field" ? item.key : index;
      const id = `${this.stage.language} ${item.kind} ${name}`;
      const json = JSON.stringify(item);
      const old = before.get(id);
      const reusable = old && (old.view.update || old.json === json);
      if (reusable) before.delete(id);
      if (reusable) old.view.update?.(item);
      const view = reusable ? old.view : VIEWS[item.kind](this.stage, item);
      this.#shown.set(id, { view, json });
    });
    for (const { view } of before.values()) {
      view.remove?.();
      view.node.remove();
    }
    [...this.#shown.values()].forEach(({ view }, index) => {
      const present = this.node.children[index];
      if (present !== view.node) this.node.insertBefore(view.node, present ?? null);
    });
  }

  describe() {
    for (const { view } of this.#shown.values()) view.describe?.();
  }

  write() {
    for (const { view } of this.#shown.values()) view.write?.();
  }

  draw() {
    for (const { view } of this.#shown.values()) view.draw?.();
  }
}

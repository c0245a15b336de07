import * as controls from "./controls.js";
import { element, setText } from "./dom.js";
import { focusView } from "./focus.js";
import { menuView } from "./header.js";
import { keysView } from "./keys.js";
import { presentView, themeView } from "./look.js";
import { panelView } from "./panel.js";
import { resumeView } from "./resume.js";
import { rowsView } from "./rows.js";
import { joinView, shareView } from "./share.js";
import { sliderView } from "./slider.js";
import { plain, textView } from "./text.js";

/** @type {(stage: Stage, spec: RowSpec | FoldSpec) => View} */
function groupView(stage, spec) {
  const list = new ItemList(stage, element("div", { class: spec.kind }));
  const summary = element("summary");
  const fold = spec.kind === "fold" ? element("details", {}, summary, list.node) : null;
  fold?.addEventListener("toggle", () => stage.refresh());
  /** @param {RowSpec | FoldSpec} next */
  const update = (next) => {
    if (next.kind === "fold") setText(summary, next.label);
    list.show(next.items);
  };
  update(spec);
  const draw = () => fold?.open === false || list.draw();
  return { node: fold ?? list.node, update, draw, remove: () => list.show([]) };
}

/** @type {(stage: Stage, spec: CardSpec) => View} */
function cardView(stage, spec) {
  const [title, list] = [element("h2"), new ItemList(stage, element("div", { class: "stack" }))];
  const attributes = { class: "panel card", tabindex: "0", "data-panel": spec.key };
  const node = element("section", attributes, title, list.node);
  /** @param {CardSpec} next */
  const update = (next) => {
    spec = next;
    node.ariaLabel = plain(stage, spec.title);
    node.classList.toggle("wide", spec.wide);
    node.classList.toggle("tall", spec.tall);
    list.show(spec.items);
  };
  update(spec);
  const write = () => {
    setText(title, plain(stage, spec.title));
    list.draw();
  };
  return { node, update, write, remove: () => list.show([]) };
}

/** @type {Record<string, (stage: Stage, spec: WidgetSpec) => View>} Widgets that every page has. */
const BUILT_IN = {
  focus: focusView,
  present: presentView,
  theme: themeView,
  keys: keysView,
  share: shareView,
  join: joinView,
  resume: resumeView,
};

/** @type {(stage: Stage, spec: WidgetSpec) => View} */
function widgetView(stage, spec) {
  if (spec.module in BUILT_IN) return { update() {}, ...BUILT_IN[spec.module](stage, spec) };
  const node = element("div", { class: `widget ${spec.module}` });
  /** @type {View | undefined} */
  let view;
  let removed = false;
  const loading = import(`./${spec.module}.js`).then((module) => {
    if (removed) return;
    view = /** @type {View} */ (module.view(stage, spec));
    node.append(view.node);
    stage.refresh();
  });
  stage.whileDrawing(loading);
  return {
    node,
    update(next) {
      spec = next;
      view?.update?.(next);
    },
    draw: () => view?.draw?.(),
    remove() {
      removed = true;
      view?.remove?.();
    },
  };
}

/** @type {Record<Item["kind"], (stage: Stage, spec: any) => View>} */
const VIEWS = {
  text: textView,
  either: textView,
  num: textView,
  readout: (stage, { body }) => textView(stage, body),
  sentence: (stage, { body }) => textView(stage, body, true),
  rows: rowsView,
  slider: sliderView,
  toggle: controls.toggleView,
  field: controls.fieldView,
  textbox: controls.textBoxView,
  choice: controls.choiceView,
  button: controls.buttonView,
  link: controls.linkView,
  task: controls.taskView,
  sound: controls.soundView,
  widget: widgetView,
  menu: menuView,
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

  /** @param {(Item | string)[]} items */
  show(items) {
    const before = this.#shown;
    const { chrome } = this.stage;
    this.#shown = new Map();
    items.forEach((given, index) => {
      /** @type {Item} */
      const item =
        typeof given === "string"
          ? { kind: "readout", key: `${index}`, label: "", body: given }
          : given;
      // A view is made for one language and one form of control, and follows all else.
      const { key = index, slot, style, player, lines, module } = /** @type {any} */ (item);
      const lasting = item.kind === "menu" ? "" : chrome.language;
      const id = [lasting, item.kind, key, slot, style, player, lines, module].join();
      const old = before.get(id);
      const json = old?.view.update ? "" : JSON.stringify(item);
      const reusable = old && (old.view.update || old.json === json);
      if (reusable) before.delete(id);
      if (reusable) old.view.update?.(item);
      const view = reusable ? old.view : VIEWS[item.kind](this.stage, item);
      if ("key" in item) view.node.dataset.key = item.key;
      this.#shown.set(this.#shown.has(id) ? `${id} ${index}` : id, { view, json });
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

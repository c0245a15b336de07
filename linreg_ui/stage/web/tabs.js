import { button, element, setText } from "./dom.js";
import { plain } from "./text.js";

/** A phone shows one panel at a time. Wider screens hide the tabs. */
export class Tabs {
  node = element("div", { class: "tabs" });
  /** @type {PanelSpec[]} */ #specs = [];
  /** @type {Element[]} */ #panels = [];
  #chosen = 0;
  #topic = "";

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** @type {(specs: PanelSpec[], board: HTMLElement) => void} */
  show(specs, board) {
    const panels = [...board.children];
    const same =
      panels.length === this.#panels.length && panels.every((p, i) => p === this.#panels[i]);
    const sameKeys =
      specs.map(({ key }) => key).join() === this.#specs.map(({ key }) => key).join();
    [this.#specs, this.#panels] = [specs, panels];
    const turned = this.#topic !== this.stage.topic;
    this.#topic = this.stage.topic;
    if (!same || turned) {
      this.node.replaceChildren(...specs.map((_, i) => button("", () => this.#choose(i))));
      this.#choose(sameKeys && !turned ? this.#chosen : 0);
    }
    for (const [i, { title }] of specs.entries())
      setText(this.node.children[i], plain(this.stage, title));
  }

  /**
   * Turn to a panel that this slider moves, unless one is in view.
   * @param {string} key
   */
  follow(key) {
    const moved = this.#specs.map((spec) => this.stage.values.follows(spec.marks ?? [], key));
    if (!moved[this.#chosen] && moved.includes(true)) this.#choose(moved.indexOf(true));
  }

  /** @param {number} chosen */
  #choose(chosen) {
    this.#chosen = chosen;
    for (const [i, panel] of this.#panels.entries()) {
      panel.classList.toggle("chosen", i === chosen);
      this.node.children[i].ariaPressed = String(i === chosen);
    }
  }
}

import { element } from "./dom.js";
import { header } from "./header.js";
import { ItemList } from "./items.js";
import { onKey } from "./keys.js";
import { Player } from "./player.js";
import { Tabs } from "./tabs.js";
import { Theme } from "./theme.js";
import { Values } from "./values.js";

const SLOW_FRAME = 24; // ms
const READABLE = 100; // ms; nobody reads numbers that change faster

/** @type {(items: Item[]) => SliderSpec[]} */
const sliders = (items) =>
  items.flatMap((item) =>
    item.kind === "slider" ? item : "items" in item ? sliders(item.items) : [],
  );

/** Draws the scenes that Python describes. It knows nothing of what they mean. */
export class Stage {
  values = new Values();
  player = new Player(this);
  /** @type {Record<string, string>} */ words = {};
  language = "";
  topic = "";
  dragging = false;
  waiting = false;
  root = element("div", { class: "stage" });
  #header = element("header");
  tabs = new Tabs(this);
  #lists = {
    verdict: new ItemList(this, element("div", { class: "verdict", role: "status" })),
    panels: new ItemList(this, element("div", { class: "panels" })),
    side: new ItemList(this, element("div", { class: "side" })),
    footer: new ItemList(this, element("div", { class: "footer" })),
    folds: new ItemList(this, element("div", { class: "folds" })),
  };
  #heading = "";
  #frame = 0;
  #resting = 0;
  #drawnAt = 0;
  #writtenAt = 0;
  #fresh = false;
  #figuresDue = 0;

  /**
   * @param {HTMLElement} parent
   * @param {Link} link
   */
  constructor(parent, link) {
    this.link = link;
    const { verdict, panels, side, footer, folds } = this.#lists;
    const board = element("div", { class: "board" }, this.tabs.node, panels.node);
    const parts = [this.#header, verdict.node, board, side.node, footer.node];
    this.root.append(element("div", { class: "screen" }, ...parts), folds.node);
    parent.append(this.root);
    this.theme = new Theme(this.root);
    addEventListener("keydown", (event) => onKey(this, event));
    addEventListener("resize", () => this.restyle());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.restyle());
    // After a click, Space should play rather than press the same button again.
    this.root.addEventListener("click", ({ detail, target }) => {
      const pressed = /** @type {HTMLElement} */ (target).closest(
        "button, [type=checkbox], [type=radio]",
      );
      if (detail && pressed instanceof HTMLElement) pressed.blur();
    });
  }

  /** @param {Show} show */
  show(show) {
    const { scene, chrome } = show;
    const focus = this.#focusable().indexOf(/** @type {HTMLElement} */ (document.activeElement));
    [this.words, this.language, this.topic] = [chrome.words, chrome.language, scene.title];
    const all = sliders([...scene.side, ...scene.footer]);
    this.values.stops = new Map(all.flatMap(({ key, stops }) => (stops ? [[key, stops]] : [])));
    this.values.load(show, this.link.unconfirmed);
    const page = document.documentElement;
    if (page.lang !== chrome.language) page.lang = chrome.language;
    if (page.classList.contains("presenting") !== chrome.present) {
      page.classList.toggle("presenting");
      this.restyle();
    }

    const heading = JSON.stringify([scene.title, scene.hint, { ...chrome, query: 0, ack: 0 }]);
    if (heading !== this.#heading) this.#header.replaceChildren(...header(this, scene, chrome));
    this.#heading = heading;
    const verdict = /** @type {Item[]} */ (scene.verdict ? [scene.verdict] : []);
    for (const [name, list] of Object.entries(this.#lists)) {
      list.show({ ...scene, verdict }[/** @type {"side"} */ (name)]);
    }
    this.tabs.show(/** @type {PanelSpec[]} */ (scene.panels), this.#lists.panels.node);
    if (document.activeElement === document.body)
      this.#focusable()[focus]?.focus({ preventScroll: true });
    this.refresh();
  }

  /** Redraw everything, and count as busy until that is done. */
  refresh() {
    this.#fresh = true;
    this.redraw();
    this.#markBusy();
  }

  /** @returns {HTMLElement[]} */
  #focusable() {
    return [
      .../** @type {NodeListOf<HTMLElement>} */ (
        this.root.querySelectorAll("a, button, input, select")
      ),
    ];
  }

  restyle() {
    if (!this.root.isConnected) return;
    this.theme = new Theme(this.root);
    this.redraw();
  }

  /**
   * Redraw for new settings, and send nothing.
   * @param {Changes} changes
   */
  change(changes) {
    this.values.set(changes);
    this.link.note(changes);
    this.redraw();
  }

  /** @type {(changes: Changes, action?: Action) => void} */
  commit(changes, action) {
    this.change(changes);
    this.link.send(action);
    this.refresh();
  }

  redraw() {
    this.#frame ||= requestAnimationFrame((time) => {
      if (this.player.playing) this.player.advance(time);
      this.#frame = 0;
      this.#draw(time);
      if (this.player.playing) this.redraw();
    });
  }

  /** @param {number} time */
  #draw(time) {
    const { panels, ...readouts } = this.#lists;
    // Laying out text is the dear part, so a slow device gives its frames to the plots.
    const struggling = time - this.#drawnAt > SLOW_FRAME && time - this.#writtenAt < READABLE;
    const write = () => {
      for (const list of Object.values(readouts)) list.draw();
      panels.write();
      this.#writtenAt = time;
    };
    if (!struggling || this.#fresh) write();
    panels.draw();
    [this.#drawnAt, this.#fresh] = [time, false];
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => {
      write();
      panels.describe();
    }, READABLE);
    this.#markBusy();
  }

  /** @param {Promise<void>} figure */
  whileDrawing(figure) {
    this.#figuresDue++;
    figure.finally(() => {
      this.#figuresDue--;
      this.#markBusy();
    });
  }

  /** Also keeps a screen reader from reading out every frame. */
  #markBusy() {
    const busy = String(this.waiting || this.#fresh || this.#figuresDue > 0 || this.player.playing);
    if (this.root.ariaBusy !== busy) this.root.ariaBusy = busy;
  }

  /** @param {HTMLElement | null} panel */
  fillScreenWith(panel) {
    const before = this.root.querySelector(".filling");
    before?.classList.remove("filling");
    if (panel !== before) panel?.classList.add("filling");
  }
}

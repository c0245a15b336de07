import { element } from "./dom.js";
import { explainTerms } from "./explain.js";
import { Focus } from "./focus.js";
import { Header } from "./header.js";
import { ItemList } from "./items.js";
import { onKey } from "./keys.js";
import { applyLook, watchLook } from "./look.js";
import { Pace } from "./pace.js";
import { Player } from "./player.js";
import { Tabs } from "./tabs.js";
import { Theme } from "./theme.js";
import { Values } from "./values.js";

const REST = 100; // ms after a movement, when its last numbers are written
const PROMPT = 120; // ms within which an answer from Python needs no sign of waiting

/** Draws the scenes that Python describes. It knows nothing of what they mean. */
export class Stage {
  values = new Values();
  player = new Player(this);
  focus = new Focus(this);
  tabs = new Tabs(this);
  header = new Header(this);
  root = element("div", { class: "stage", "aria-busy": "true" });
  /** @type {Chrome} */ chrome = /** @type {any} */ ({ words: {} });
  /** Changes with the page or the beat, when zoom and half-typed text should go. */ topic = "";
  page = "";
  /** A slider or a handle is held. */ held = false;
  /** It is a slider that has a scene for each stop. */ sweeping = false;
  #lists = {
    banner: new ItemList(this, element("div", { class: "banner" })),
    intro: new ItemList(this, element("div", { class: "intro" })),
    headline: new ItemList(this, element("div", { class: "headline", role: "status" })),
    panels: new ItemList(this, element("div", { class: "panels" })),
    side: new ItemList(this, element("div", { class: "side" })),
    footer: new ItemList(this, element("div", { class: "footer" })),
    tasks: new ItemList(this, element("div", { class: "tasks" })),
    folds: new ItemList(this, element("div", { class: "folds" })),
  };
  /** @type {Show | null} */ #show = null;
  /** @type {Record<string, Item[]>} What the lists of words have yet to show. */ #unshown = {};
  #screen = element("div", { class: "screen" });
  #pace = new Pace();
  #arrangement = "";
  #frame = 0;
  #resting = 0;
  #dimming = 0;
  #fresh = false;
  #due = 0;

  /**
   * @param {HTMLElement} parent
   * @param {import("./link.js").Link} link
   * @param {{wholePage?: boolean}} [options] only the whole page takes the document's keys and title
   */
  constructor(parent, link, { wholePage = true } = {}) {
    this.link = link;
    this.wholePage = wholePage;
    const { banner, intro, headline, panels, side, footer, tasks, folds } = this.#lists;
    this.board = element("div", { class: "board" }, this.tabs.node, panels.node);
    const above = [this.header.node, banner.node, intro.node, headline.node];
    const parts = [...above, this.board, side.node, footer.node, tasks.node];
    this.#screen.append(...parts);
    this.root.append(this.#screen, folds.node);
    this.root.classList.toggle("whole", wholePage);
    parent.append(this.root);
    applyLook(this);
    this.theme = new Theme(this.root);
    watchLook(this);
    explainTerms(this);
    if (!wholePage) this.root.tabIndex = -1;
    (wholePage ? document.documentElement : this.root).addEventListener("keydown", (event) =>
      onKey(this, event),
    );
    this.root.addEventListener("click", (event) => this.#clicked(event));
    // Safari leaves the focus in a box when a slider or button is pressed, and its value unsent.
    this.root.addEventListener("pointerdown", ({ target }) => {
      const box = document.activeElement;
      if (box !== target && box instanceof HTMLInputElement && box.type === "text") box.blur();
    });
    link.listeners.add((committed) => this.#follow(committed));
  }

  get words() {
    return this.chrome.words;
  }

  /**
   * What a control shows: the last value given to it, which the picture may not have reached.
   * @param {string} key
   */
  wanted(key) {
    return this.link.unsent[key] ?? this.link.match.awaited[key] ?? this.values.get(key);
  }

  /**
   * Redraw for new settings, and send nothing.
   * @param {Changes} changes
   */
  change(changes) {
    this.link.change(changes);
  }

  /** @type {(changes: Changes, action?: Action) => void} */
  commit(changes, action) {
    this.link.commit(changes, action);
  }

  /** @param {string} target a topic's path, or a whole address */
  open(target) {
    this.player.stop();
    this.link.load(this.link.resolve(target));
  }

  /** @param {boolean} committed */
  #follow(committed) {
    const { link } = this;
    const { show } = link;
    this.root.classList.toggle("disconnected", !link.connected);
    if (!show) return;
    const arrived = show !== this.#show;
    if (arrived) this.values.load(show);
    this.values.follow(link.match);
    if (link.leaving) this.player.pause();
    if (arrived || committed) this.#arrange(show, !committed && this.sweeping);
    this.#dimIfLate(arrived);
    if (committed || (arrived && !this.sweeping)) this.refresh();
    else this.redraw();
  }

  /** @type {(show: Show, hurried: boolean) => void} In a hurry, words wait for their frame. */
  #arrange(show, hurried) {
    const { link, root } = this;
    const { chrome, scene, address } = show;
    for (const name of /** @type {const} */ (["panels", "side", "footer", "folds"])) {
      const { node } = this.#lists[name];
      if (node.inert !== link.leaving) node.inert = link.leaving;
    }
    // The old scene keeps its own arrangement until the next one comes.
    const names = link.leaving && show === this.#show ? this.focus.names : link.address.all("show");
    const arrangement = JSON.stringify([names, link.address.get("present")]);
    if (show !== this.#show || arrangement !== this.#arrangement) {
      const topic = `${address.page} ${address.get("beat")}`;
      const turned = topic !== this.topic;
      if (turned && this.topic && this.wholePage) root.scrollIntoView();
      [this.#show, this.#arrangement, this.chrome] = [show, arrangement, chrome];
      [this.topic, this.page] = [topic, address.page];
      // Even the same language, set again, would restyle the whole page.
      for (const node of this.wholePage ? [root, document.documentElement] : [root]) {
        if (node.lang !== chrome.language) node.lang = chrome.language;
      }
      const title = [...new Set([scene.title, "Linreg Lab"])].join(" · ");
      if (this.wholePage && document.title !== title) document.title = title;
      const { panels, ...words } = this.focus.apply(show, names);
      const classes = root.className;
      root.classList.toggle("focused", this.focus.on);
      root.classList.toggle("presenting", link.address.get("present") === "1");
      if (root.className !== classes) this.restyle();
      const layout = this.focus.narrowed ? [] : scene.layout.split(" ");
      const tabled = this.#screen.classList.contains("tabled") ? ["tabled"] : [];
      const className = ["screen", ...layout, ...tabled].filter(Boolean).join(" ");
      if (this.#screen.className !== className) this.#screen.className = className;
      this.#unshown = words;
      if (hurried) this.#lists.panels.show(panels);
      else this.#showLists({ panels }, !turned);
      this.tabs.show(/** @type {PanelSpec[]} */ (panels), this.#lists.panels.node);
    }
    if (!hurried) this.header.show(show);
  }

  /** @type {(more?: Record<string, Item[]>, keepFocus?: boolean) => void} */
  #showLists(more = {}, keepFocus = false) {
    const [lists, focused] = [{ ...this.#unshown, ...more }, document.activeElement];
    const place = keepFocus ? this.#focusable().indexOf(/** @type {HTMLElement} */ (focused)) : -1;
    this.#unshown = {};
    for (const [name, list] of Object.entries(this.#lists)) if (lists[name]) list.show(lists[name]);
    if (keepFocus && !focused?.isConnected)
      this.#focusable()[place]?.focus({ preventScroll: true });
  }

  /** @param {boolean} arrived */
  #dimIfLate(arrived) {
    const { root, link } = this;
    if (arrived || !link.waiting) {
      clearTimeout(this.#dimming);
      this.#dimming = 0;
    }
    if (!link.waiting) root.classList.toggle("waiting", false);
    else this.#dimming ||= setTimeout(() => root.classList.toggle("waiting", true), PROMPT);
  }

  /** @param {MouseEvent} event */
  #clicked(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    // After a click, Space should play rather than press the same button again.
    const pressed = target.closest("button, [type=checkbox], [type=radio]");
    if (event.detail && pressed instanceof HTMLElement) {
      if (this.wholePage) pressed.blur();
      else this.root.focus({ preventScroll: true });
    }
    const anchor = /** @type {HTMLElement | null} */ (target.closest("a[data-to]"));
    if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.header.closeMenus();
    this.open(anchor.dataset.to ?? "");
  }

  /** @returns {HTMLElement[]} */
  #focusable() {
    return Array.from(this.root.querySelectorAll("a, button, input, select, textarea"));
  }

  /** After a change of size, theme or type size. */
  restyle() {
    if (!this.root.isConnected) return;
    applyLook(this);
    this.theme = new Theme(this.root);
    this.refresh();
  }

  /** Redraw everything, and count as busy until that is done. */
  refresh() {
    this.#fresh = true;
    this.redraw();
    this.#markBusy();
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
    const write = () => {
      this.#showLists();
      for (const list of Object.values(readouts)) list.draw();
      panels.write();
    };
    const writes = this.#pace.writes(time, this.#fresh);
    if (this.#fresh) {
      this.header.draw();
      write(); // first, since new words may change the room that the plots have
      this.#screen.classList.toggle("tabled", !!readouts.side.node.querySelector("table"));
    }
    panels.draw();
    if (writes && !this.#fresh) write();
    this.#fresh = false;
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => {
      write();
      panels.describe();
    }, REST);
    this.#markBusy();
  }

  /** @param {Promise<unknown>} work */
  whileDrawing(work) {
    this.#due++;
    work.finally(() => {
      this.#due--;
      this.#markBusy();
    });
  }

  /** Also keeps a screen reader from reading out every frame. */
  #markBusy() {
    const drawing = !this.#show || this.#fresh || this.#due > 0 || this.player.playing;
    const busy = String(drawing || this.link.busy);
    if (this.root.getAttribute("aria-busy") !== busy) this.root.setAttribute("aria-busy", busy);
  }
}

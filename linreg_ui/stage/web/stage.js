import { element } from "./dom.js";
import { explainTerms } from "./explain.js";
import { Focus } from "./focus.js";
import { Header } from "./header.js";
import { ItemList } from "./items.js";
import { onKey } from "./keys.js";
import { applyLook, watchLook } from "./look.js";
import { Player } from "./player.js";
import { Tabs } from "./tabs.js";
import { Theme } from "./theme.js";
import { Values } from "./values.js";

const SLOW_FRAME = 24; // ms
const READABLE = 100; // ms; nobody reads numbers that change faster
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
  #arrangement = "";
  #frame = 0;
  #resting = 0;
  #dimming = 0;
  #drawnAt = 0;
  #writtenAt = 0;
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
    this.root.append(element("div", { class: "screen" }, ...parts), folds.node);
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
    if (arrived || committed) this.#arrange(show);
    this.#dimIfLate(arrived);
    if (arrived || committed) this.refresh();
    else this.redraw();
  }

  /** @param {Show} show */
  #arrange(show) {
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
      const [topic, focused] = [`${address.page} ${address.get("beat")}`, document.activeElement];
      const place = this.#focusable().indexOf(/** @type {HTMLElement} */ (focused));
      const turned = topic !== this.topic;
      if (turned && this.topic && this.wholePage) root.scrollIntoView();
      [this.#show, this.#arrangement, this.chrome] = [show, arrangement, chrome];
      [this.topic, this.page, root.lang] = [topic, address.page, chrome.language];
      if (this.wholePage) {
        document.documentElement.lang = chrome.language;
        document.title = [...new Set([scene.title, "Linreg Lab"])].join(" · ");
      }
      const shown = this.focus.apply(show, names);
      const classes = root.className;
      root.classList.toggle("focused", this.focus.on);
      root.classList.toggle("presenting", link.address.get("present") === "1");
      if (root.className !== classes) this.restyle();
      for (const [name, list] of Object.entries(this.#lists)) list.show(shown[name]);
      this.tabs.show(/** @type {PanelSpec[]} */ (shown.panels), this.#lists.panels.node);
      if (!turned && !focused?.isConnected)
        this.#focusable()[place]?.focus({ preventScroll: true });
    }
    this.header.show(show);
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
    // Laying out text is the dear part, so a slow device gives its frames to the plots.
    const struggling = time - this.#drawnAt > SLOW_FRAME && time - this.#writtenAt < READABLE;
    const write = () => {
      for (const list of Object.values(readouts)) list.draw();
      panels.write();
      this.#writtenAt = time;
    };
    if (this.#fresh) {
      this.header.draw();
      write(); // first, since new words may change the room that the plots have
    }
    panels.draw();
    if (!struggling && !this.#fresh) write();
    [this.#drawnAt, this.#fresh] = [time, false];
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => {
      write();
      panels.describe();
    }, READABLE);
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

// What stands above every scene: its title, the menus, and notices.

import { button, element, setText } from "./dom.js";
import { ItemList } from "./items.js";

export class Header {
  #title = element("h1");
  #away = element("p", { class: "away", role: "status" });
  #notices = element("div", { class: "notices", role: "alert" });
  #start;
  #end;
  #leave;
  #menus = "";
  /** @type {Show | null} */ #show = null;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.#start = new ItemList(stage, element("nav", { class: "menus start" }));
    this.#end = new ItemList(stage, element("div", { class: "menus end" }));
    this.#leave = button("", () => stage.focus.leave());
    const parts = [this.#start.node, this.#title, this.#away, this.#leave, this.#end.node];
    this.node = element("header", {}, ...parts, this.#notices);
    document.addEventListener("pointerdown", ({ target }) => this.closeMenus(target));
  }

  /** @param {Show} show */
  show(show) {
    const { chrome, scene } = show;
    const { link, focus } = this.stage;
    if (show !== this.#show) {
      const menus = JSON.stringify([chrome.topics, chrome.menus]);
      if (menus !== this.#menus) {
        this.#start.show(chrome.topics);
        this.#end.show(chrome.menus);
      }
      this.#menus = menus;
      setText(this.#title, scene.title);
      setText(this.#away, chrome.words.away);
      setText(this.#leave, chrome.words.showAll);
    }
    this.#show = show;
    this.#leave.hidden = !focus.leavable;
    const notices = [...new Set([...link.notices, ...chrome.notices])];
    if (this.#notices.textContent === notices.join("")) return;
    this.#notices.replaceChildren(
      ...notices.map((text) => element("p", { class: "notice" }, text)),
    );
  }

  draw() {
    this.#start.draw();
    this.#end.draw();
  }

  /**
   * @param {EventTarget | null} [unlessAround]
   * @returns {boolean} whether one was open
   */
  closeMenus(unlessAround = null) {
    const open = [...this.node.querySelectorAll("details")].filter(
      (menu) => menu.open && !menu.contains(/** @type {Node | null} */ (unlessAround)),
    );
    for (const menu of open) {
      if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
      menu.open = false;
    }
    return open.length > 0;
  }
}

/** @type {(stage: Stage, spec: MenuSpec) => View} */
export function menuView(stage, spec) {
  const list = new ItemList(stage, element("div", { class: "dropdown" }));
  const [label, detail] = [element("span"), element("span", { class: "detail" })];
  const summary = element("summary", {}, label, detail);
  const node = element("details", { class: "menu", "data-menu": spec.key }, summary, list.node);
  summary.addEventListener("click", () => {
    stage.header.closeMenus(node);
    stage.player.stop(); // so that a link or a download taken here has the step on screen
    list.draw();
  });
  /** @param {MenuSpec} next */
  const update = (next) => {
    setText(label, next.label);
    setText(detail, next.detail);
    node.hidden = !next.items.length;
    list.show(next.items);
  };
  update(spec);
  return { node, update, draw: () => node.open && list.draw() };
}

// The editor's list of beats. It changes at once, so that a second press finds the beat where the
// first one put it.

import { button, clamp, element, setText } from "./dom.js";

/** @type {(stage: Stage, spec: WidgetSpec) => View} */
export function view(stage, { values }) {
  const list = element("ol");
  /** @type {[heading: string, topic: string][]} */
  let rows = [...values.rows];
  let at = values.at;

  /** @type {(name: string, to: number, by?: number) => void} */
  function act(name, to, by) {
    const action = { name: `lesson.${name}`, values: { at, by } };
    at = clamp(to, 1, rows.length);
    stage.commit({ at: at || null }, action);
  }

  /** @param {number} by */
  function move(by) {
    if (!rows[at - 1 + by]) return;
    rows.splice(at - 1 + by, 0, ...rows.splice(at - 1, 1));
    act("move", at + by, by);
  }

  const { words } = values;
  const tools = [
    button(`↑ ${words.up}`, () => move(-1)),
    button(`↓ ${words.down}`, () => move(1)),
    button(words.copy, () => {
      if (!rows.length) return;
      rows.splice(at, 0, rows[at - 1]);
      act("copy", at + 1);
    }),
    button(words.delete, () => rows.splice(at - 1, 1).length && act("delete", at)),
  ];

  /** @param {number} number */
  function row(number) {
    const choose = button("", () => {
      at = number;
      stage.commit({ at });
    });
    choose.append(element("span"), element("span", { class: "muted" }));
    return element("li", {}, choose);
  }

  let marked = 0;
  function draw() {
    if (!stage.link.busy) [rows, at] = [[...values.rows], values.at];
    while (list.children.length > rows.length) list.lastChild?.remove();
    while (list.children.length < rows.length) list.append(row(list.children.length + 1));
    for (const [i, choose] of [...list.querySelectorAll("button")].entries()) {
      setText(choose.children[0], `${i + 1}. ${rows[i][0]}`);
      setText(choose.children[1], rows[i][1]);
      choose.ariaCurrent = String(i + 1 === at);
      if (i + 1 === at && marked !== at && list.scrollHeight > list.clientHeight) {
        choose.scrollIntoView({ block: "nearest" });
      }
    }
    marked = at;
    // Until Python has caught up, the form beside the list is another beat's.
    const form = stage.root.querySelector("[data-panel=beat]");
    if (form instanceof HTMLElement) {
      form.inert = at !== values.at || rows.length !== values.rows.length;
    }
  }

  const node = element("div", {}, element("div", { class: "row" }, ...tools), list);
  const remove = () => stage.root.querySelector("[data-panel=beat]")?.removeAttribute("inert");
  return { node, draw, remove, update: (next) => (values = next.values) };
}

// The table's cells. Each is sent as it is left, and Python reads it as it would read a file's.

import { bubble, button, element, setText } from "./dom.js";

const REFUSAL_SHOWN = 6000; // ms
/** @type {Record<string, number>} */
const ROW_KEYS = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

/**
 * @typedef {object} Cells
 * @property {[name: string, role: "" | "feature" | "target" | "words"][]} columns
 * @property {number} first the number of the first row
 * @property {[id: number, cells: string[]][]} rows
 * @property {number[]} blanks ids for the rows that typing would add
 * @property {number} most characters in a paste
 * @property {Record<string, string>} words
 */

/** @type {(text: string) => number} In digits' widths. A Chinese character takes two. */
const span = (text) => text.replace(/[\u2e80-\uffef]/g, "00").length;

/** @type {(stage: Stage, spec: WidgetSpec) => View} */
export function view(stage, spec) {
  /** @type {Cells} */
  let cells = spec.values;
  const [head, body] = [element("tr"), element("tbody")];
  const node = element("table", {}, element("thead", {}, head), body);
  /** @type {Map<number, ReturnType<typeof makeRow>>} By id, so that typing outlives a new scene. */
  const rows = new Map();
  let columns = "";
  let first = cells.first;

  /** @type {(name: string, values: Record<string, unknown>) => void} */
  const act = (name, values) => stage.commit({}, { name: `table.${name}`, values });

  /** @type {(row: number, column: string, index: number) => {input: HTMLInputElement, show(text: string): void}} */
  function makeCell(row, column, index) {
    const input = element("input", { type: "text", autocomplete: "off", spellcheck: "false" });
    let [known, typing] = ["", false];
    const finish = () => {
      if (typing && input.value !== known) act("type", { row, column, text: input.value });
      typing = false;
    };
    input.addEventListener("input", () => (typing = true));
    input.addEventListener("focus", () => input.select());
    input.addEventListener("blur", finish);
    input.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (!/[\t\n]/.test(text)) return;
      event.preventDefault();
      typing = false;
      if (text.length <= cells.most) return act("type", { row, column, text });
      const refusal = bubble(stage, input, cells.words.tooLong, "refusal");
      setTimeout(() => refusal.remove(), REFUSAL_SHOWN);
    });
    input.addEventListener("keydown", (event) => {
      if (event.isComposing) return;
      if (event.key === "Escape") [input.value, typing] = [known, false];
      if (!ROW_KEYS[event.key]) return;
      event.preventDefault();
      finish();
      const place = input.closest("tr")?.sectionRowIndex ?? 0;
      body.rows[place + ROW_KEYS[event.key]]?.querySelectorAll("input")[index].focus();
    });
    return {
      input,
      show(text) {
        known = text;
        // While Python owes an answer, what was sent is newer than what it last said.
        if (typing || input.value === text || (stage.link.waiting && input.value)) return;
        input.value = text;
        if (document.activeElement === input) input.select();
      },
    };
  }

  /** @param {number} id */
  function makeRow(id) {
    const number = element("th", { scope: "row" });
    const boxes = cells.columns.map(([name], index) => makeCell(id, name, index));
    const remove = button("×", () => act("delete", { row: id }));
    remove.tabIndex = -1; // Tab goes on to the next row; the plot's own button serves the keyboard
    const data = boxes.map(({ input }, j) => element("td", { class: cells.columns[j][1] }, input));
    const node = element("tr", {}, number, ...data, element("td", {}, remove));
    return { node, number, boxes, remove };
  }

  /** @param {WidgetSpec} next */
  function update(next) {
    cells = next.values;
    const { words } = cells;
    if (columns !== JSON.stringify(cells.columns)) {
      columns = JSON.stringify(cells.columns);
      const names = cells.columns.map(([name, role]) =>
        element("th", { scope: "col", title: name, class: role }, name),
      );
      head.replaceChildren(element("th", {}, words.row), ...names, element("td"));
      rows.clear();
      body.replaceChildren();
    }
    /** @type {Map<number, string[] | null>} */
    const wanted = new Map(cells.rows);
    for (const id of cells.blanks) wanted.set(id, null);
    const widths = cells.columns.map(([, role], j) => {
      const longest = Math.max(3, ...cells.rows.map(([, texts]) => span(texts[j])));
      return `${Math.min(longest, role === "words" ? 14 : 24) + 1.5}ch`;
    });
    for (const [id, row] of rows) {
      if (!wanted.has(id) && rows.delete(id)) row.node.remove();
    }
    [...wanted].forEach(([id, texts], place) => {
      const row = rows.get(id) ?? makeRow(id);
      const label = String(cells.first + place);
      rows.set(id, row);
      if (body.rows[place] !== row.node) body.insertBefore(row.node, body.rows[place] ?? null);
      setText(row.number, texts ? label : "+");
      row.remove.hidden = !texts;
      row.remove.title = row.remove.ariaLabel = `${words.delete} ${label}`;
      row.boxes.forEach(({ input, show }, j) => {
        input.ariaLabel = `${cells.columns[j][0]}, ${words.row} ${label}`;
        input.style.setProperty("--width", widths[j]);
        show(texts?.[j] ?? "");
      });
    });
    if (first !== cells.first && !node.contains(document.activeElement)) {
      node.parentElement?.scrollTo({ top: 0 });
    }
    first = cells.first;
  }

  update(spec);
  return { node, update };
}

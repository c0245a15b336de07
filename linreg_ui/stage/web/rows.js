// A long table of live numbers, whose chosen row is a setting. Only the rows in view are written.

import { clamp, element, setText } from "./dom.js";
import { formatNumber, plain } from "./text.js";

/** @type {(stage: Stage, spec: RowsSpec) => View} */
export function rowsView(stage, spec) {
  /** @type {(tag: "th" | "td", texts: string[]) => HTMLTableRowElement} */
  const row = (tag, texts) => element("tr", {}, ...texts.map((text) => element(tag, {}, text)));
  const [head, body, foot] = [element("thead"), element("tbody"), element("tfoot")];
  const table = element("table", { class: "numbers picks" }, head, body, foot);
  const node = element("div", { class: "scrolls", tabindex: "0", role: "group" }, table);
  let [top, height, rowHeight] = [0, 0, 0];
  /** @type {HTMLElement | undefined} */
  let marked;

  /** @param {number} index */
  const choose = (index) => stage.commit({ [spec.key]: clamp(index, 0, body.rows.length - 1) });
  body.addEventListener("click", ({ target }) => {
    const pressed = /** @type {HTMLElement} */ (target).closest("tr");
    if (pressed) choose(pressed.sectionRowIndex);
  });
  node.addEventListener("keydown", (event) => {
    const move = { ArrowUp: -1, ArrowDown: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!move) return;
    event.preventDefault();
    choose(Number(stage.wanted(spec.key)) + move);
  });
  const measure = () => {
    [top, height, rowHeight] = [node.scrollTop, node.clientHeight, body.rows[0].offsetHeight];
    draw();
  };
  node.addEventListener("scroll", measure);
  const observer = new ResizeObserver(measure);
  observer.observe(node);

  /** @param {RowsSpec} next */
  function update(next) {
    spec = next;
    node.ariaLabel = spec.label;
    const [count, blank] = [stage.values.read(spec.cells).shape[0], spec.header.map(() => "…")];
    head.replaceChildren(row("th", spec.header));
    // Fixed widths keep a frame cheap. Each is as wide as its first numbers, and one digit more.
    const { data } = stage.values.read(spec.cells);
    const widths = spec.digits.map((digits, j) => {
      const column = data.subarray(0, 50 * blank.length).filter((_, i) => i % blank.length === j);
      return (
        1 +
        Math.max(
          j ? 4 : String(count).length,
          ...Array.from(column, (v) => formatNumber(v, digits).length),
        )
      );
    });
    const whole = widths.reduce((a, b) => a + b);
    for (const [j, width] of widths.entries())
      head.rows[0].cells[j].style.width = `${(100 * width) / whole}%`;
    foot.replaceChildren(
      row(
        "th",
        spec.last.map(() => ""),
      ),
    );
    if (count === body.rows.length) return;
    body.replaceChildren(...Array.from({ length: count }, () => row("td", blank)));
  }

  function draw() {
    if (!rowHeight) return;
    const [{ data }, width] = [stage.values.read(spec.cells), spec.header.length];
    const last = Math.min((top + height) / rowHeight, body.rows.length);
    for (let i = Math.max(Math.floor(top / rowHeight) - 1, 0); i < last; i++) {
      for (const [j, digits] of spec.digits.entries()) {
        setText(body.rows[i].cells[j], formatNumber(data[i * width + j], digits));
      }
    }
    for (const [j, words] of spec.last.entries())
      setText(foot.rows[0].cells[j], plain(stage, words));
    const index = Number(stage.values.get(spec.key));
    if (body.rows[index] === marked) return;
    marked?.removeAttribute("aria-current");
    marked = body.rows[index];
    marked?.setAttribute("aria-current", "true");
    node.scrollTop = clamp(top, (index + 3.5) * rowHeight - height, index * rowHeight);
  }

  update(spec);
  return { node, update, draw, remove: () => observer.disconnect() };
}

// Each question of a lesson with its answer, and a mark on those that the student answered.

import { element } from "./dom.js";
import { given } from "./given.js";
import { plain } from "./text.js";

/** @type {(stage: Stage, spec: WidgetSpec) => View} */
export function view(stage, spec) {
  const node = element("div");
  /** @param {WidgetSpec} next */
  function update({ values }) {
    /** @type {{id: string, question: Words, answer: Words}[]} */
    const rows = values.rows;
    const marks = rows.map(({ id }) => given(id).right);
    const mine = stage.link.address.get("lesson") ? "&lesson=mine" : "";
    const items = rows.map(({ question, answer }, i) => {
      const to = `?beat=${i + 1}${mine}`;
      const link = element("a", { href: to, "data-to": to }, plain(stage, question));
      const sign = { true: "✓ ", false: "✕ " }[String(marks[i])] ?? "";
      const mark = element("strong", { "data-right": String(marks[i]) }, sign);
      return element("li", {}, mark, link, element("p", {}, plain(stage, answer)));
    });
    const answered = marks.filter((mark) => typeof mark === "boolean");
    const score = values.words.score
      .replace("{right}", answered.filter(Boolean).length)
      .replace("{answered}", answered.length);
    const scores = answered.length ? [element("p", { class: "score" }, score)] : [];
    node.replaceChildren(...scores, element("ol", {}, ...items));
  }
  update(spec);
  return { node, update };
}

// Opening and saving a lesson's file. Both happen in the browser, so they need no server.

import { button, element } from "./dom.js";
import { inBrowser } from "./storage.js";

/** @type {(stage: Stage, spec: WidgetSpec) => View} */
export function view(stage, { values }) {
  const { link } = stage;
  const picker = element("input", { type: "file", accept: ".toml,.txt", hidden: "" });
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    let refusal = file.size > values.most ? values.words.large : "";
    try {
      const text =
        refusal || new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
      if (!refusal) stage.commit({ at: 1 }, { name: "lesson.open", values: { text } });
    } catch {
      refusal = values.words.binary;
    }
    picker.value = ""; // so that the same file, once mended, can be chosen again
    if (!refusal || !link.show) return;
    link.notices = [refusal];
    stage.header.show(link.show);
  });

  let due = false;
  function draw() {
    saver.hidden = !values.saves;
    // The last words typed are in the browser's copy only once Python has answered.
    if (!due || (link.busy && link.connected)) return;
    due = false;
    const [, text] = JSON.parse(inBrowser.get("kept").lesson.text);
    const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
    const name = values.title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
    element("a", { href, download: `${name.slice(0, 60) || "lesson"}.toml` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  const saver = button(values.words.save, () => {
    due = true;
    draw();
  });
  const opener = button(values.words.open, () => picker.click());
  const node = element("div", { class: "row" }, picker, opener, saver);
  return { node, draw, update: (next) => (values = next.values) };
}

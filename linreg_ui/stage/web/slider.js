import { numberBox } from "./controls.js";
import { element, setText } from "./dom.js";
import { plain, typeable } from "./text.js";

/**
 * A native range input. It is updated in place, because a new scene may arrive mid-drag.
 * @type {(stage: Stage, spec: SliderSpec) => View}
 */
export function sliderView(stage, spec) {
  const { key } = spec;
  const input = element("input", { type: "range", id: `slider-${key}` });
  const label = element("label", { for: input.id });
  const output = element("span", { class: "shown" });
  const ticks = element("div", { class: "ticks", "aria-hidden": "true" });
  const box = numberBox(stage, (value) => stage.commit({ [key]: value }));
  const head = element("div", { class: "head" }, label, output, box.input);
  const node = element("div", { class: "slider" }, head, input, ticks);
  let ticked = "";
  if (spec.player) node.append(stage.player.buttons(key));

  input.addEventListener("input", () => {
    if (spec.player) stage.player.pause();
    stage.change({ [key]: spec.stops ? spec.stops[input.valueAsNumber] : input.valueAsNumber });
    if (spec.eager) release();
  });
  input.addEventListener("pointerdown", () => stage.tabs.follow(key));
  input.addEventListener("change", () => spec.eager || release());
  const release = () => stage.commit(stage.values.resolve(spec.sets));

  /** @param {SliderSpec} next */
  function update(next) {
    spec = next;
    const [min, max, step] = spec.span ?? [0, (spec.stops?.length ?? 1) - 1, 1];
    setText(label, spec.label);
    box.input.ariaLabel = `${stage.words.typed}: ${key}`;
    // Between its stops a slider has no tables, and only Python can make them.
    box.input.hidden = !spec.typed || (!stage.link.online && !!spec.stops);
    output.hidden = !box.input.hidden;
    const wanted = JSON.stringify([min, max, step, spec.ticks]);
    if (wanted === ticked) return;
    ticked = wanted;
    Object.assign(input, { min, max, step });
    ticks.replaceChildren(
      ...spec.ticks.map(({ at, label: name, color }) => {
        const style = `--at: ${(at - min) / (max - min)}; color: var(--${color})`;
        return element("span", { style, "data-color": color }, element("span", {}, name));
      }),
    );
  }

  function draw() {
    const value = stage.values.get(key);
    const place = String(spec.stops ? stage.values.position(key) : value);
    if (input.value !== place) input.value = place;
    const text = spec.shown ? plain(stage, spec.shown) : typeable(Number(value), 12);
    if (input.ariaValueText !== text) input.ariaValueText = text;
    if (output.hidden) box.show(text);
    else setText(output, text);
  }

  update(spec);
  return { node, draw, update };
}

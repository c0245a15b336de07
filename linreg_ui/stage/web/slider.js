import { companions } from "./controls.js";
import { element, setText } from "./dom.js";
import { plain, typeable } from "./text.js";
import { numberBox } from "./typing.js";

let made = 0;

/**
 * Hide a tick's label where it would touch one that matters more.
 * @param {HTMLElement} ticks
 */
function thinOut(ticks) {
  const labels = /** @type {HTMLElement[]} */ ([...ticks.querySelectorAll("span > span")]);
  /** @param {HTMLElement} label */
  const minor = (label) => Number(label.parentElement?.dataset.color === "muted");
  const boxes = new Map(labels.map((label) => [label, label.getBoundingClientRect()]));
  /** @type {DOMRect[]} */
  const taken = [];
  for (const label of labels.sort((a, b) => minor(a) - minor(b))) {
    const box = /** @type {DOMRect} */ (boxes.get(label));
    const clear = taken.every((other) => box.right + 3 < other.left || other.right + 3 < box.left);
    label.style.visibility = clear || !minor(label) ? "" : "hidden";
    if (clear || !minor(label)) taken.push(box);
  }
}

/**
 * A native range input. It is updated in place, because a new scene may arrive mid-drag.
 * @type {(stage: Stage, spec: SliderSpec) => View}
 */
export function sliderView(stage, spec) {
  const { key } = spec;
  const input = element("input", { type: "range", id: `slider-${made++}`, name: key });
  const label = element("label", { for: input.id });
  const output = element("span", { class: "shown" });
  const ticks = element("div", { class: "ticks", "aria-hidden": "true" });
  const box = numberBox(
    stage,
    () => spec.rule,
    (value) => {
      if (spec.player) stage.player.pause();
      stage.change({ [key]: value });
      release();
    },
  );
  const head = element("div", { class: "head" }, label, output, box.input);
  const node = element("div", { class: "slider" }, head, input, ticks);
  const release = () => stage.commit(companions(stage, spec.sets));
  const follows = () => spec.local && !spec.ahead;
  const observer = new ResizeObserver(() => thinOut(ticks));
  let ticked = "";
  if (spec.player) node.append(stage.player.buttons());

  input.addEventListener("input", () => {
    if (spec.player) stage.player.pause();
    const change = { [key]: spec.stops ? spec.stops[input.valueAsNumber] : input.valueAsNumber };
    // The next stop is another scene, so its companions are read while this one is on screen.
    const { sets } = stage.values.sliders.get(key) ?? spec;
    stage.change(follows() ? change : { ...companions(stage, sets), ...change });
    if (!follows()) stage.link.ask();
  });
  input.addEventListener("change", () => (follows() ? release() : stage.commit({})));
  input.addEventListener("pointerdown", () => {
    [stage.held, stage.sweeping] = [true, spec.ahead];
    stage.tabs.follow(key);
    const letGo = new AbortController();
    for (const name of ["pointerup", "pointercancel"]) {
      const end = () => {
        letGo.abort();
        stage.held = stage.sweeping = false;
        stage.refresh();
      };
      addEventListener(name, end, { signal: letGo.signal });
    }
  });

  /** @param {SliderSpec} next */
  function update(next) {
    spec = next;
    const [min, max, step] = spec.span ?? [0, (spec.stops?.length ?? 1) - 1, 1];
    setText(label, spec.label);
    box.input.ariaLabel = `${stage.words.typed}: ${spec.label}`;
    // Between its stops a slider may need tables that only Python can make.
    const free = stage.link.online || !spec.stops || stage.link.show?.betweenStops.has(key);
    box.input.hidden = !spec.typed || !free;
    output.hidden = !box.input.hidden;
    const names = spec.ticks.map((tick) => plain(stage, tick.label));
    const wanted = JSON.stringify([min, max, step, spec.ticks, names]);
    if (wanted === ticked) return;
    ticked = wanted;
    Object.assign(input, { min, max, step });
    ticks.replaceChildren(
      ...spec.ticks.map(({ at, color }, i) => {
        const style = `--at: ${(at - min) / (max - min)}; color: var(--${color})`;
        return element("span", { style, "data-color": color }, element("span", {}, names[i]));
      }),
    );
    observer.unobserve(ticks);
    observer.observe(ticks);
  }

  function draw() {
    const value = stage.wanted(key);
    const position = stage.values.position(key, value);
    const place = String(spec.stops ? position : value);
    if (input.value !== place) input.value = place;
    const drawn = value === stage.values.get(key);
    const bare = typeof value === "number" ? typeable(value, 12) : "…";
    const text = spec.shown && drawn ? plain(stage, spec.shown) : bare;
    if (input.getAttribute("aria-valuetext") !== text) input.setAttribute("aria-valuetext", text);
    if (output.hidden) box.show(text);
    else setText(output, text);
  }

  update(spec);
  return { node, draw, update, remove: () => observer.disconnect() };
}

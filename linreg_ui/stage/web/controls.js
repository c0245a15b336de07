// The controls other than sliders.

import { button, element, setText } from "./dom.js";
import { textView, typeable } from "./text.js";
import { numberBox, typedBox } from "./typing.js";

/**
 * The changes that go with a control's own.
 * @type {(stage: Stage, sets: Assignments) => Changes}
 */
export function companions(stage, sets) {
  /** @type {Changes} */
  const changes = {};
  for (const [key, wish] of Object.entries(/** @type {Record<string, any>} */ (sets))) {
    if (wish?.kind === "append") {
      const value = Object.values(stage.values.resolve(wish.parts)).flat().join(" ");
      changes[key] = [...new Set([...stage.link.address.all(key), value])].slice(-wish.most);
    } else if (wish?.node === undefined || !stage.link.match.awaited[key]) {
      // A value read off the picture never overwrites a newer one that the picture waits for.
      Object.assign(changes, stage.values.resolve({ [key]: wish }));
    }
  }
  return changes;
}

/** @type {(stage: Stage, action: ActionSpec, more?: Changes) => Action} */
export const resolved = (stage, { name, values }, more = {}) => ({
  name,
  values: { ...stage.values.resolve(values), ...more },
});

/** @type {(stage: Stage, spec: Control, value: Setting) => void} */
export function choose(stage, { key, sets, action }, value) {
  if (!action) return stage.commit({ ...companions(stage, sets), [key]: value });
  stage.link.unsent[key] = value;
  stage.commit(companions(stage, sets), resolved(stage, action, { value }));
}

/** @type {(stage: Stage, spec: FieldSpec) => View} */
export function fieldView(stage, spec) {
  /** The list that this field is one element of. */
  const list = () => {
    const shown = [...stage.values.read(/** @type {Live} */ (spec.shown)).data];
    const awaited = stage.link.match.awaited[spec.key];
    return Array.isArray(awaited) && awaited.length === shown.length ? awaited.map(Number) : shown;
  };
  const box = numberBox(
    stage,
    () => spec.rule,
    (value) => choose(stage, spec, spec.slot === null ? value : list().with(spec.slot, value)),
  );
  const label = element("span", {}, spec.label);
  return {
    node: element("label", { class: "field" }, label, box.input),
    update(next) {
      spec = next;
      setText(label, spec.label);
    },
    draw() {
      const value = spec.slot === null ? stage.wanted(spec.key) : list()[spec.slot];
      box.show(value === null || value === undefined ? "" : typeable(Number(value), 12));
    },
  };
}

/** @type {(stage: Stage, spec: TextBoxSpec) => View} */
export function textBoxView(stage, spec) {
  const common = { autocomplete: "off", spellcheck: "false", maxlength: String(spec.most) };
  const input =
    spec.lines > 1
      ? element("textarea", { ...common, rows: String(spec.lines) })
      : element("input", { ...common, type: "text" });
  const box = typedBox(stage, input, (text) => void choose(stage, spec, text));
  const label = element("span");
  /** @param {TextBoxSpec} next */
  const update = (next) => {
    spec = next;
    setText(label, spec.label);
    input.placeholder = spec.placeholder;
  };
  update(spec);
  const emptied = () => stage.link.match.awaited[spec.key] === null;
  return {
    node: element("label", { class: "textbox" }, label, input),
    update,
    draw: () => box.show(emptied() ? "" : String(stage.wanted(spec.key) ?? "")),
  };
}

/** @type {(stage: Stage, spec: ToggleSpec) => View} */
export function toggleView(stage, spec) {
  const [input, label] = [element("input", { type: "checkbox" }), element("span", {}, spec.label)];
  input.addEventListener("change", () => choose(stage, spec, input.checked));
  return {
    node: element("label", { class: "toggle" }, input, label),
    update(next) {
      spec = next;
      setText(label, spec.label);
    },
    draw: () => (input.checked = Boolean(stage.wanted(spec.key))),
  };
}

let groups = 0; // radio buttons are grouped by name across the whole document

/** @type {(stage: Stage, spec: ChoiceSpec) => View} */
export function choiceView(stage, spec) {
  const [several, isMenu] = [spec.style === "several", spec.style === "menu"];
  const [label, menu, name] = [element("span"), element("select"), `choice-${groups++}`];
  const node = isMenu
    ? element("label", { class: "field" }, label, menu)
    : element("div", { class: "chips", role: "group" });
  /** @type {HTMLInputElement[]} */
  let inputs = [];
  let listed = "";
  node.addEventListener("change", () => {
    const chosen = isMenu ? [menu.value] : inputs.filter((i) => i.checked).map((i) => i.value);
    if (chosen.length) choose(stage, spec, several ? chosen : chosen[0]);
    else stage.refresh();
  });

  /** @param {ChoiceSpec} next */
  function update(next) {
    spec = next;
    if (isMenu) setText(label, spec.label);
    else node.ariaLabel = spec.label;
    const list = JSON.stringify(spec.options);
    if (list === listed) return;
    listed = list;
    if (isMenu)
      return menu.replaceChildren(...spec.options.map(([id, text]) => new Option(text, id)));
    const type = several ? "checkbox" : "radio";
    inputs = spec.options.map(([value]) => element("input", { type, name, value }));
    node.replaceChildren(...inputs.map((box, i) => element("label", {}, box, spec.options[i][1])));
  }

  update(spec);
  return {
    node,
    update,
    draw() {
      const chosen = [stage.wanted(spec.key)].flat().map(String);
      if (isMenu && menu.value !== chosen[0]) menu.value = chosen[0];
      for (const input of inputs) input.checked = chosen.includes(input.value);
    },
  };
}

/** @type {(stage: Stage, spec: ButtonSpec) => View} */
export function buttonView(stage, spec) {
  const node = button(spec.label, () => {
    stage.player.pause();
    stage.commit(
      companions(stage, spec.sets),
      spec.action ? resolved(stage, spec.action) : undefined,
    );
  });
  /** @param {ButtonSpec} next */
  const update = (next) => {
    spec = next;
    setText(node, spec.label);
    node.classList.toggle("primary", spec.primary);
  };
  update(spec);
  return {
    node,
    update,
    draw() {
      const off = spec.when !== null && !stage.values.number(spec.when);
      if (node.disabled !== off) node.disabled = off;
    },
  };
}

/** @type {(stage: Stage, spec: LinkSpec) => View} */
export function linkView(stage, { label, address, primary }) {
  const node = element("a", { class: primary ? "link primary" : "link", href: address }, label);
  node.dataset.to = address;
  // For a new tab. A plain click is the stage's, and reads the settings as they then are.
  const point = () => (node.href = stage.link.bar?.href(stage.link.resolve(address)) ?? address);
  for (const name of ["pointerenter", "focus"]) node.addEventListener(name, point);
  return { node, draw: () => node.classList.toggle("here", address === stage.page) };
}

/** @type {(stage: Stage, spec: TaskSpec) => View} */
export function taskView(stage, { key, words, done }) {
  const [text, box] = [textView(stage, words, true), element("span", { role: "img" })];
  const node = element("div", { class: "task" }, box, text.node);
  return {
    node,
    draw() {
      const { values, link } = stage;
      if (!values.isTicked(key) && !link.waiting && values.number(done)) {
        values.tick(key);
        stage.redraw();
      }
      const label = values.isTicked(key) ? stage.words.done : stage.words.toTry;
      if (box.ariaLabel !== label) box.ariaLabel = label;
      node.classList.toggle("done", values.isTicked(key));
      text.draw?.();
    },
  };
}

/** @type {AudioContext | undefined} */
let speaker;
/** @type {AudioBufferSourceNode | undefined} */
let sounding;

/** @type {(stage: Stage, spec: SoundSpec) => View} */
export function soundView(stage, { label, samples, rate }) {
  const play = () => {
    speaker ??= new AudioContext();
    sounding?.stop();
    const { data } = stage.values.read(samples);
    const buffer = speaker.createBuffer(1, data.length, rate);
    buffer.getChannelData(0).set(data);
    sounding = new AudioBufferSourceNode(speaker, { buffer });
    sounding.connect(speaker.destination);
    sounding.start();
  };
  return { node: button(`▶ ${label}`, play), remove: () => sounding?.stop() };
}

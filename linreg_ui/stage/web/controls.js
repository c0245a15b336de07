// The controls other than sliders.

import { button, element } from "./dom.js";
import { typeable } from "./text.js";

/**
 * A text box, since type="number" would refuse 1e-7 on phones and round what it shows.
 * @param {Stage} stage
 * @param {(value: number) => void} onNumber
 */
export function numberBox(stage, onNumber) {
  const input = element("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  let typing = false;
  input.addEventListener("input", () => {
    typing = true;
    input.setCustomValidity("");
  });
  input.addEventListener("blur", () => {
    typing = false;
    stage.redraw();
  });
  input.addEventListener("change", () => {
    const text = input.value.normalize("NFKC").replace("−", "-").trim();
    if (text && Number.isFinite(Number(text))) {
      typing = false;
      onNumber(Number(text));
    } else {
      input.setCustomValidity(stage.words.notNumber);
      input.reportValidity();
    }
  });
  /** @param {string} text */
  const show = (text) => {
    if (!typing && input.value !== text) input.value = text;
  };
  return { input, show };
}

/** @type {(stage: Stage, spec: Control, value: Setting) => void} */
function choose(stage, { key, sets }, value) {
  stage.commit({ ...stage.values.resolve(sets), [key]: value });
}

/** @type {(stage: Stage, spec: FieldSpec) => View} */
export function fieldView(stage, spec) {
  const whole = () => [...stage.values.read(/** @type {Live} */ (spec.shown)).data];
  const box = numberBox(stage, (value) =>
    choose(stage, spec, spec.slot === null ? value : whole().with(spec.slot, value)),
  );
  return {
    node: element("label", { class: "field" }, element("span", {}, spec.label), box.input),
    draw() {
      if (spec.slot === null) box.show(typeable(Number(stage.values.get(spec.key)), 12));
      else box.show(typeable(whole()[spec.slot], 12));
    },
  };
}

/** @type {(stage: Stage, spec: ToggleSpec) => View} */
export function toggleView(stage, spec) {
  const input = element("input", { type: "checkbox" });
  input.addEventListener("change", () => choose(stage, spec, input.checked));
  return {
    node: element("label", { class: "toggle" }, input, spec.label),
    draw: () => (input.checked = Boolean(stage.values.get(spec.key))),
  };
}

/** @type {(stage: Stage, spec: ChoiceSpec) => View} */
export function choiceView(stage, spec) {
  if (spec.style === "menu") {
    const menu = element("select", {}, ...spec.options.map(([id, name]) => new Option(name, id)));
    menu.addEventListener("change", () => choose(stage, spec, menu.value));
    return {
      node: element("label", { class: "field" }, element("span", {}, spec.label), menu),
      draw() {
        const value = String(stage.values.get(spec.key));
        if (menu.value !== value) menu.value = value;
      },
    };
  }
  const several = spec.style === "several";
  const type = several ? "checkbox" : "radio";
  const inputs = spec.options.map(([value]) => element("input", { type, name: spec.key, value }));
  const labels = inputs.map((input, i) => element("label", {}, input, spec.options[i][1]));
  const node = element(
    "div",
    { class: "chips", role: "group", "aria-label": spec.label },
    ...labels,
  );
  node.addEventListener("change", () => {
    const chosen = inputs.filter((input) => input.checked).map((input) => input.value);
    if (chosen.length) choose(stage, spec, several ? chosen : chosen[0]);
    else stage.redraw();
  });
  return {
    node,
    draw() {
      const chosen = new Set([stage.values.get(spec.key)].flat());
      for (const input of inputs) input.checked = chosen.has(input.value);
    },
  };
}

/** @type {(stage: Stage, spec: ButtonSpec) => View} */
export function buttonView(stage, { label, sets, action }) {
  const press = () =>
    stage.commit(stage.values.resolve(sets), action ? { name: action } : undefined);
  return { node: button(label, press) };
}

/** @type {AudioContext | undefined} */
let speaker;

/** @type {(stage: Stage, spec: SoundSpec) => View} */
export function soundView(stage, { label, samples, rate }) {
  const play = () => {
    speaker ??= new AudioContext();
    const { data } = stage.values.read(samples);
    const buffer = speaker.createBuffer(1, data.length, rate);
    buffer.getChannelData(0).set(data);
    const source = new AudioBufferSourceNode(speaker, { buffer });
    source.connect(speaker.destination);
    source.start();
  };
  return { node: button(`▶ ${label}`, play) };
}

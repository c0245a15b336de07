// Takes the answer to a beat's question: a choice, a number, a slider's value or a line.
// In a class, `stage.classroom` gets each answer, and holds `mine` and its `result`.

import { button, element, setText } from "./dom.js";
import { give, given } from "./given.js";
import { formatNumber, typeable } from "./text.js";
import { numberBox } from "./typing.js";

/** @typedef {import("./given.js").Result} Result */
/** @typedef {{answer(value: number[]): void, mine?: number[] | null, result?: Result | null}} Class */
/** @typedef {{nodes: HTMLElement[], show(mine?: number[]): void}} Form */
/** @typedef {(stage: Stage, asked: () => any, send: (value: number[]) => void) => Form} Maker */

/** @type {Maker} */
function choices(_stage, asked, send) {
  const nodes = /** @type {string[]} */ (asked().choices).map((text, i) =>
    button(text, () => send([i + 1])),
  );
  /** @param {number[]} [mine] */
  const show = (mine) => {
    for (const [i, node] of nodes.entries()) {
      const pressed = String(mine?.[0] === i + 1);
      if (node.ariaPressed !== pressed) node.ariaPressed = pressed;
    }
  };
  return { nodes, show };
}

/**
 * For the projector, where nobody has answered and so no verdict names the correct choice.
 * @type {(asked: {choices: string[], correct: unknown}) => HTMLElement[]}
 */
const settled = ({ choices, correct }) =>
  choices.map((text, i) =>
    i + 1 === correct
      ? element("strong", { "data-right": "true" }, `✓ ${text}`)
      : element("span", { class: "muted" }, text),
  );

/** @type {(mine: number[], words: Record<string, string>) => string} */
function said([first, slope], words) {
  const number = formatNumber(first, 4);
  if (slope === undefined) return `${words.yours} ${number}`;
  const term = `${slope < 0 ? "−" : "+"} ${formatNumber(Math.abs(slope), 4)}`;
  return `${words.line} ${number} ${term} x`;
}

/** @type {Maker} */
function number(stage, asked, send) {
  const { words } = asked();
  const box = numberBox(
    stage,
    () => null,
    (value) => send([value]),
  );
  box.input.ariaLabel = box.input.placeholder = words.number;
  box.input.enterKeyHint = "done";
  const noted = element("span", { class: "noted", role: "status" });
  /** @param {number[]} [mine] */
  const show = (mine) => {
    box.show(mine ? typeable(mine[0], 12) : "");
    setText(noted, mine ? said(mine, words) : "");
  };
  // Leaving the box sends its number, so the button has only to be somewhere else to press.
  return { nodes: [box.input, button(words.send, () => box.input.blur()), noted], show };
}

/**
 * The answer is what the picture shows. Alone, moving it is enough.
 * @type {Maker}
 */
function fromPicture(stage, asked, send) {
  const { words, id } = asked();
  /** @returns {number[]} */
  const read = () => asked().reads.map((/** @type {Live} */ live) => stage.values.number(live));
  const noted = element("span", { class: "noted", role: "status" });
  const sender = button(words.send, () => {
    stage.player.pause();
    if (read().every(Number.isFinite)) send(read());
  });
  sender.hidden = !asked().reads.length;
  let seen = String(read());
  /** @param {number[]} [mine] */
  const show = (mine) => {
    const resting = !stage.held && !stage.player.playing && !stage.link.leaving;
    if (resting && !classroom(stage) && seen !== String(read())) {
      seen = String(read());
      mine = read();
      give(id, { value: mine });
    }
    setText(noted, mine ? said(mine, words) : "");
  };
  return { nodes: [sender, noted], show };
}

/** @type {Record<string, Maker>} */
const FORMS = { choice: choices, number, slider: fromPicture, line: fromPicture };

/** @type {(stage: Stage) => Class | undefined} */
const classroom = (stage) => /** @type {any} */ (stage).classroom;

/** @type {(stage: Stage, spec: WidgetSpec) => View} */
export function view(stage, { values: asked }) {
  const [inputs, verdict] = [element("div"), element("p", { class: "verdict", role: "status" })];
  /** @type {Form | null} */
  let form = null;
  let [made, mine] = ["", given(asked.id).value];

  /** @param {number[]} value */
  function send(value) {
    if (stage.link.leaving) return;
    mine = value;
    if (classroom(stage)) classroom(stage)?.answer(value);
    else give(asked.id, { value });
    stage.refresh();
  }

  function draw() {
    const room = classroom(stage);
    const wanted = JSON.stringify([
      asked.id,
      asked.closed,
      asked.choices,
      asked.words,
      !asked.result,
    ]);
    if (made !== wanted) {
      made = wanted;
      form = asked.closed ? null : FORMS[asked.kind](stage, () => asked, send);
      inputs.className = `inputs ${asked.kind}`;
      inputs.replaceChildren(...(form?.nodes ?? (room || asked.result ? [] : settled(asked))));
    }
    if (!stage.held) mine = room ? (room.mine ?? undefined) : given(asked.id).value;
    form?.show(mine);
    /** @type {Result | null | undefined} */
    const result = asked.closed ? (room ? room.result : asked.result) : null;
    const sign = { true: "✓ ", false: "✕ " }[String(result?.right)] ?? "";
    setText(verdict, result?.text ? sign + result.text : "");
    if (verdict.dataset.right !== String(result?.right)) verdict.dataset.right = `${result?.right}`;
    if (result && !room && mine && given(asked.id).right !== result.right) {
      give(asked.id, { value: mine, right: result.right });
    }
  }

  return {
    node: element("div", {}, inputs, verdict),
    draw,
    update: (next) => (asked = next.values),
  };
}

// Boxes to type in. What is half typed outlives a new scene, but not a move to another view.

import { bubble, element } from "./dom.js";

const DECIMAL_COMMA = (0.5).toLocaleString().includes(",");
const REFUSAL_SHOWN = 6000; // ms

/**
 * @template {HTMLInputElement | HTMLTextAreaElement} Box
 * @param {Stage} stage
 * @param {Box} input
 * @param {(text: string) => string | undefined} accept returns why the text is refused, if it is
 */
export function typedBox(stage, input, accept) {
  /** @type {number | null} The count of moves when typing began. */
  let began = null;
  /** @type {HTMLElement | undefined} */
  let refusal;
  const finish = () => {
    const meant = began === stage.link.moves;
    began = null;
    const reason = meant && accept(input.value);
    if (reason) {
      const shown = bubble(stage, input, `${stage.words.refused} ${reason}`, "refusal");
      setTimeout(() => shown.remove(), REFUSAL_SHOWN);
      refusal = shown;
    }
    stage.refresh();
  };
  input.addEventListener("input", () => {
    began ??= stage.link.moves;
    refusal?.remove();
  });
  // Not only on "change": the browser sends none where the text ends up as it began.
  for (const name of ["change", "blur"]) input.addEventListener(name, finish);
  /** @param {string} text */
  const show = (text) => {
    if (began !== stage.link.moves) began = null;
    if (began !== null || input.value === text) return;
    const selected = input.selectionEnd === input.value.length && input.selectionStart === 0;
    input.value = text;
    if (selected && document.activeElement === input) input.select();
  };
  return { input, show };
}

/**
 * "1,500" is NaN where it could mean either of two numbers.
 * @type {(typed: string, whole: boolean) => number}
 */
function readNumber(typed, whole) {
  const text = typed.normalize("NFKC").replaceAll("−", "-").trim();
  const grouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text);
  if (grouped && !whole && DECIMAL_COMMA && /^[^,.]*,\d+$/.test(text)) return NaN;
  const bare = grouped ? text.replaceAll(",", "") : text.replace(",", ".");
  return /^[-+]?[\d.]+(e[-+]?\d+)?$/i.test(bare) ? Number(bare) : NaN;
}

/**
 * A text box, since type="number" would refuse 1e-7 on phones and round what it shows.
 * @param {Stage} stage
 * @param {() => Rule | null} currentRule
 * @param {(value: number) => void} onNumber
 */
export function numberBox(stage, currentRule, onNumber) {
  const input = element("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  input.className = "number";
  return typedBox(stage, input, (text) => {
    const rule = currentRule();
    const value = readNumber(text, !!rule?.whole);
    if (!Number.isFinite(value)) return stage.words.notNumber;
    if (rule && (value < rule.low || value > rule.high || (rule.whole && value % 1))) {
      return rule.refusal;
    }
    onNumber(value);
    return undefined;
  });
}

// `show=`: only the named panels, controls and readouts, so that one idea fills the screen.

import { button, element } from "./dom.js";
import { plain } from "./text.js";

const HEADLINE = "headline";

/** @type {(items: Item[], names: string[]) => Item[]} */
const only = (items, names) =>
  items.flatMap((item) => {
    if ("key" in item && names.includes(item.key)) return item;
    if (!("items" in item)) return [];
    if (item.items.some(({ kind }) => kind === "task")) return item; // a challenge
    const kept = only(item.items, names);
    return item.kind === "row" && kept.length ? { ...item, items: kept } : kept;
  });

/** @type {(items: Item[]) => (Item & {key: string})[]} */
const named = (items) =>
  items.flatMap((item) => ("key" in item ? item : "items" in item ? named(item.items) : []));

export class Focus {
  /** @type {string[]} */ names = [];
  on = false;
  /** Only what is named is shown. */ narrowed = false;
  /** @type {string[] | null} What was shown before a panel filled the screen. */ #before = null;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /**
   * The items of each part of the screen.
   * @type {(show: Show, names: string[]) => Record<string, Item[]>}
   */
  apply({ scene, chrome }, names) {
    const { panels, side, footer, folds } = scene;
    /** @type {(words: Words | null) => Item[]} */
    const sentence = (words) => (words ? [{ kind: "sentence", body: words }] : []);
    const [banner, headline] = [chrome.banner, sentence(scene.headline)];
    const known = [HEADLINE, ...named([...panels, ...side, ...footer, ...folds]).map((i) => i.key)];
    // A dead end has none of the names, and must still show its way out.
    const narrowed = names.some((name) => known.includes(name));
    [this.names, this.narrowed, this.on] = [names, narrowed, narrowed || banner.length > 0];
    const guide = this.on
      ? { intro: [], tasks: [], folds: [] }
      : { intro: sentence(scene.intro), tasks: [...scene.tasks, ...chrome.next], folds };
    if (!narrowed) return { ...guide, banner, headline, panels, side, footer };
    return {
      ...guide,
      banner,
      headline: names.includes(HEADLINE) ? headline : [],
      // In the order named, so that a phone opens on the first.
      panels: [...new Set(names)].flatMap((name) =>
        named(panels).filter(({ key }) => key === name),
      ),
      side: only([...side, ...folds], names),
      footer: only(footer, names),
    };
  }

  /**
   * One panel and the sliders that move it; or, if that is what is shown, what was before.
   * @param {string} key
   */
  fill(key) {
    const { link, values } = this.stage;
    const panel = named(link.show?.scene.panels ?? []).find((one) => one.key === key);
    if (this.names[0] === key && (this.#before || !this.stage.chrome.banner.length)) {
      return this.leave();
    }
    const moving = [...values.sliders.values()].filter(
      (slider) => slider.ahead || values.follows(panel, slider.key),
    );
    this.#before = this.names;
    this.stage.commit({ show: [key, ...moving.map((slider) => slider.key), HEADLINE] });
  }

  /** Whether Esc has something to leave. A beat's own focus is not that. */
  get leavable() {
    return this.names.length > 0 && (!!this.#before || !this.stage.chrome.banner.length);
  }

  leave() {
    this.stage.commit({ show: this.#before });
    this.#before = null;
  }
}

/**
 * A tick box for each thing that can be shown.
 * @type {(stage: Stage) => View}
 */
export function focusView(stage) {
  const node = element("div", { class: "checklist" });
  const everything = button(stage.words.showAll, () => stage.commit({ show: null }));
  /** @type {HTMLInputElement[]} */
  let boxes = [];
  let listed = "";
  node.addEventListener("change", () => {
    const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
    if (chosen.length) stage.commit({ show: chosen.length < boxes.length ? chosen : null });
    else stage.refresh();
  });

  function draw() {
    const { panels, side, footer, folds, headline } = /** @type {Show} */ (stage.link.show).scene;
    const { names } = stage.focus;
    const folded = named(folds).filter(({ key }) => names.includes(key));
    const things = new Map(
      [...named([...panels, ...side, ...footer]), ...folded].flatMap((item) => {
        const label = "title" in item ? plain(stage, item.title) : "label" in item && item.label;
        return label ? [/** @type {const} */ ([item.key, label])] : [];
      }),
    );
    if (headline) things.set(HEADLINE, stage.words.headline);
    const list = JSON.stringify([...things]);
    if (list !== listed) {
      listed = list;
      boxes = [...things.keys()].map((value) => element("input", { type: "checkbox", value }));
      const labels = [...things].map(([key, label], i) => {
        const only = button(stage.words.only, () => stage.commit({ show: [key] }));
        only.ariaLabel = `${stage.words.only}: ${label}`;
        return element("div", {}, element("label", { class: "toggle" }, boxes[i], label), only);
      });
      node.replaceChildren(...labels, everything);
    }
    for (const box of boxes) box.checked = !names.length || names.includes(box.value);
    everything.disabled = !names.length;
  }
  return { node, draw };
}

// Back, Next and the list of beats. Each press counts from the address, which changes at once, and
// not from the scene on screen, which may be several presses behind.

import { Address } from "./address.js";
import { button, element, openDialog, setText } from "./dom.js";
import { give, given } from "./given.js";

/** @typedef {{heading: string, reveals: boolean, id: string}} Listed */

/** @type {(stage: Stage, spec: WidgetSpec) => View} */
export function view(stage, { values }) {
  const { link } = stage;
  /** @returns {Listed[]} */
  const beats = () => values.beats;
  const number = () => Number(link.address.get("beat"));
  const revealed = () => ["1", "now"].includes(link.address.get("answer"));
  const toReveal = () => beats()[number() - 1]?.reveals && !revealed();
  /** @param {number} beat */
  const mine = (beat) => given(beats()[beat - 1].id).value?.join(" ") ?? null;

  /**
   * Nothing of the last beat's view goes along.
   * @type {(beat: number, more?: Changes) => void}
   */
  function open(beat, more = {}) {
    const place = { beat, lesson: link.address.get("lesson"), ...more };
    stage.open(String(Address.read("").changed(place)));
  }

  /**
   * With no answer filled in, as after a rehearsal. Its last mark stays, for the recap.
   * @param {number} beat
   */
  function askAfresh(beat) {
    const id = beats()[beat - 1]?.id;
    if (id) give(id, { right: given(id).right });
    open(beat);
  }

  function forward() {
    if (!number() || number() > beats().length) return;
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    if (!toReveal()) return askAfresh(number() + 1);
    stage.player.stop();
    link.load(link.address.changed({ answer: "now", given: mine(number()) }));
  }

  function backward() {
    const stays = revealed() && beats()[number() - 1]?.reveals;
    const beat = stays ? number() : number() - 1;
    if (!beats()[beat - 1]) return;
    open(beat, { answer: !stays && beats()[beat - 1].reveals ? 1 : null, given: mine(beat) });
  }

  function list() {
    const { words } = values;
    const headings = [...beats().map(({ heading }) => heading), words.recap];
    const jumps = headings.map((heading, i) => button(heading, () => askAfresh(i + 1)));
    const content = element(
      "div",
      { class: "jumps" },
      element("ol", {}, ...jumps.map((jump) => element("li", {}, jump))),
      button(words.leave, () => stage.open(stage.page)),
    );
    content.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) content.closest("dialog")?.close();
    });
    openDialog(stage, values.title || words.list, content);
    jumps[number() - 1]?.setAttribute("aria-current", "step");
    jumps[number() - 1]?.focus();
  }

  const [back, count, next] = [button("←", backward), button("", list), button("", forward)];
  const edit = button("✎", () => stage.open(`lesson?at=${Math.min(number(), beats().length)}`));
  back.setAttribute("rel", "prev");
  next.setAttribute("rel", "next");
  next.className = "primary";

  let drawn = "";
  function draw() {
    const [{ words }, last] = [values, beats().length];
    const now = [number(), revealed(), toReveal(), last, words.next].join();
    if (edit.hidden !== !values.editable) edit.hidden = !values.editable;
    if (!number() || drawn === now) return;
    drawn = now;
    setText(count, `${number() > last ? words.recap : `${number()} / ${last}`} ▾`);
    setText(next, toReveal() ? words.reveal : words.next);
    [back.ariaLabel, back.title, count.title] = [words.back, words.back, words.list];
    edit.ariaLabel = edit.title = words.edit;
    // Not `disabled`, which would drop the keyboard's focus.
    back.ariaDisabled = String(number() === 1 && !revealed());
    next.ariaDisabled = String(number() > last);
  }

  const node = element("nav", {}, edit, back, count, next);
  return { node, draw, update: (spec) => (values = spec.values) };
}

/**
 * An element with attributes and children. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const ICONS = {
  play: "M5 3l8 5-8 5z",
  pause: "M5 3v10M11 3v10",
  back: "M4 3v10M12 3L6 8l6 5z",
  forward: "M12 3v10M4 3l6 5-6 5z",
  reset: "M3 8a5 5 0 1 0 2-4M4 1v4h4",
  fill: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  save: "M8 2v8M4 7l4 4 4-4M3 14h10",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return `<svg viewBox="0 0 16 16" aria-hidden="true"><path d="${ICONS[name]}"/></svg>`;
}

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {keyof typeof ICONS} [picture] shown in place of the label
 */
export function button(label, onClick, picture) {
  const node = element("button", { type: "button" }, label);
  if (picture) {
    node.innerHTML = icon(picture);
    node.title = node.ariaLabel = label;
  }
  node.addEventListener("click", onClick);
  return node;
}

/**
 * Reuses the text node, and leaves equal text alone: either would cost a layout.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  const old = node.firstChild;
  if (!(old instanceof Text) || old.nextSibling) node.textContent = text;
  else if (old.data !== text) old.data = text;
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(stage: Stage, title: string, ...content: Node[]) => void} */
export function openDialog(stage, title, ...content) {
  const close = button(stage.words.close, () => dialog.close());
  const heading = element("h2", {}, title);
  const dialog = element("dialog", { "aria-label": title }, heading, ...content, close);
  dialog.addEventListener("close", () => dialog.remove());
  stage.header.closeMenus();
  stage.root.append(dialog);
  dialog.showModal();
}

/**
 * A few words beside `anchor`, above all else, so that nothing moves or is clipped.
 * @type {(stage: Stage, anchor: Element, text: string, kind: "tip" | "refusal") => HTMLElement}
 */
export function bubble({ root }, anchor, text, kind) {
  const node = element(
    "p",
    { class: `bubble ${kind}`, role: kind === "tip" ? "tooltip" : "alert" },
    text,
  );
  root.append(node);
  const [at, frame] = [anchor.getBoundingClientRect(), root.getBoundingClientRect()];
  const left = clamp(at.left - frame.left, 4, frame.width - node.offsetWidth - 4);
  const below = at.bottom + node.offsetHeight + 8 < innerHeight;
  const top = below ? at.bottom + 4 : at.top - node.offsetHeight - 4;
  node.style.cssText = `left: ${left}px; top: ${top - frame.top}px`;
  return node;
}

// What stands above every scene: title, tools, notices and the lecture's current beat.

import { button, element } from "./dom.js";

/** @type {(stage: Stage, title: string, ...content: Node[]) => void} */
function openDialog(stage, title, ...content) {
  const close = button(stage.words.close, () => dialog.close());
  const dialog = element(
    "dialog",
    { "aria-label": title },
    element("h2", {}, title),
    ...content,
    close,
  );
  dialog.addEventListener("close", () => dialog.remove());
  stage.root.append(dialog);
  dialog.showModal();
}

/** @param {Stage} stage */
export function listKeys(stage) {
  if (stage.root.querySelector("dialog")) return;
  const { words } = stage;
  const rows = [
    [words.spaceKey, words.playKeys],
    ["← →", words.stepKeys],
    ["PageDown, PageUp", words.beatKeys],
    ["Esc", words.escapeKey],
    ["?", words.keys],
  ].flatMap(([key, effect]) => [element("dt", {}, key), element("dd", {}, effect)]);
  openDialog(stage, words.keys, element("dl", {}, ...rows));
}

/** @type {(stage: Stage, source: HTMLElement, join: Chrome["join"]) => Promise<void>} */
async function copyLink(stage, source, join) {
  const address = (join?.address ?? location.origin) + location.pathname + location.search;
  try {
    await navigator.clipboard.writeText(address);
    source.textContent = stage.words.copied;
    setTimeout(() => (source.textContent = stage.words.copyLink), 1500);
  } catch {
    // Browsers keep the clipboard from plain http pages, as a classroom's are.
    const box = element("input", {
      readonly: "",
      value: address,
      "aria-label": stage.words.copyLink,
    });
    openDialog(stage, stage.words.copyLink, box);
    box.select();
  }
}

/** @type {(stage: Stage, join: NonNullable<Chrome["join"]>) => void} */
function showCode(stage, { address, code }) {
  const view = new URLSearchParams(location.search);
  view.delete("present");
  view.delete("lang");
  const path = [location.pathname, String(view)].filter(Boolean).join("?");
  const picture = element("img", { alt: address, src: `${code}?${new URLSearchParams({ path })}` });
  openDialog(stage, stage.words.join, picture, element("p", { class: "address" }, address));
}

/** @type {(stage: Stage, downloads: [string, string][]) => void} */
function offerDownloads(stage, downloads) {
  const view = new URLSearchParams(location.search);
  view.set("lang", stage.language);
  const links = downloads.map(([address, label]) =>
    element("a", { href: `${address}&${view}`, download: "" }, label),
  );
  openDialog(stage, stage.words.download, ...links);
}

/** @type {(stage: Stage, beat: Beat) => HTMLElement} */
function beatBar({ words }, { count, question, answer, back, next }) {
  /** @type {(name: string, href: string, label: string) => HTMLElement | string} */
  const link = (name, href, label) => href && element("a", { href, rel: name }, label);
  return element(
    "div",
    { class: "beat", "aria-live": "polite" },
    element("div", {}, element("strong", {}, question), element("p", {}, answer)),
    element(
      "nav",
      { "aria-label": words.lecture },
      link("prev", back, words.previous),
      count,
      link("next", next, answer ? words.next : words.reveal),
    ),
  );
}

/** @type {(stage: Stage, scene: Scene, chrome: Chrome) => HTMLElement[]} */
export function header(stage, { title, hint }, { present, notices, beat, join, downloads }) {
  const { words } = stage;
  const toggle = () => stage.commit({ present: !stage.values.get("present") });
  const tools = [button(present ? words.leave : words.present, toggle)];
  if (!present) tools[0].className = "lecturer";
  if (stage.link.online) {
    const copy = button(words.copyLink, () => copyLink(stage, copy, join));
    tools.push(copy);
  }
  if (downloads?.length) tools.push(button(words.download, () => offerDownloads(stage, downloads)));
  if (join) tools.push(button(words.join, () => showCode(stage, join)));
  if (beat) tools.push(button(words.endLecture, () => stage.commit({ beat: null, answer: null })));
  tools.push(
    Object.assign(
      button("?", () => listKeys(stage)),
      { ariaLabel: words.keys, className: "lecturer" },
    ),
  );
  return [
    element("h1", {}, title),
    element("p", { class: "hint" }, beat ? "" : hint),
    element("p", { class: "away", role: "status" }, words.away),
    element("div", { class: "tools" }, ...tools),
    ...(beat ? [beatBar(stage, beat)] : []),
    ...notices.map((notice) => element("p", { class: "notice", role: "alert" }, notice)),
  ];
}

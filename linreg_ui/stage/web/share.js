// Taking a view elsewhere: as a link, a code to scan, a frame for slides, or a file.

import { button, element, openDialog } from "./dom.js";

/** @type {(stage: Stage, label: string, text: () => string) => HTMLElement} */
function copyButton(stage, label, text) {
  const node = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      node.textContent = stage.words.copied;
      setTimeout(() => (node.textContent = label), 1500);
    } catch {
      // Browsers keep the clipboard from plain http pages, as a classroom's are.
      const box = element("input", { readonly: "", value: text(), "aria-label": label });
      openDialog(stage, label, box);
      box.select();
    }
  });
  return node;
}

/** @type {(stage: Stage) => View} */
export function shareView(stage) {
  const { link, words } = stage;
  const node = element("div", { class: "stack" });
  const address = () => {
    const { join } = stage.chrome;
    const url = new URL(link.bar?.href(link.address) ?? link.base + link.address);
    return join ? new URL(join.address).origin + url.pathname + url.search : url.href;
  };
  const frame = () =>
    element("iframe", { src: address(), width: "960", height: "600", title: "Linreg Lab" })
      .outerHTML;
  const tools = [copyButton(stage, words.copyLink, address)];
  if (stage.chrome.embeddable) tools.push(copyButton(stage, words.copyEmbed, frame));
  let listed = "";
  return {
    node,
    draw() {
      const view = link.address.changed({ lang: stage.chrome.language }).search;
      const links = stage.chrome.downloads.map(([file, label]) =>
        element("a", { href: `${link.base}${file}&${view}`, download: "" }, label),
      );
      const list = links.map((anchor) => anchor.outerHTML).join() || " ";
      if (list !== listed) node.replaceChildren(...tools, ...links);
      listed = list;
    },
  };
}

/** @type {(stage: Stage) => View} */
export function joinView(stage) {
  const show = () => {
    const { address, code } = /** @type {Join} */ (stage.chrome.join);
    const src = `${stage.link.base}${code}?path=/class`;
    const picture = element("img", { alt: address, src });
    openDialog(
      stage,
      stage.words.join,
      picture,
      element("p", { class: "address" }, `${address}/class`),
    );
  };
  return { node: button(stage.words.join, show) };
}

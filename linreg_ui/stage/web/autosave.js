// Sends the editor's words at a pause in typing and as the page goes, not only on leaving the box.

const PAUSE = 800; // ms

/** @param {EventTarget | null} box */
function send(box) {
  if (!(box instanceof HTMLTextAreaElement || box instanceof HTMLInputElement)) return;
  if (box !== document.activeElement || !box.closest(".textbox") || !box.value.trim()) return;
  // It then counts as half typed again, so that the reply does not trim it under the caret.
  for (const name of ["change", "input"]) box.dispatchEvent(new Event(name));
}

/** @type {(stage: Stage) => View} */
export function view({ root }) {
  const listening = new AbortController();
  const { signal } = listening;
  let timer = 0;
  /** @param {Event} event */
  const typed = ({ target, isTrusted }) => {
    if (!isTrusted) return; // sent above
    clearTimeout(timer);
    // Half a list of choices would lose the correct one.
    const isList = /** @type {HTMLElement} */ (target).closest("[data-key^=choices]");
    if (!isList) timer = setTimeout(() => send(target), PAUSE);
  };
  root.addEventListener("input", typed, { signal });
  addEventListener("pagehide", () => send(document.activeElement), { signal });
  const remove = () => {
    clearTimeout(timer);
    listening.abort();
  };
  return { node: document.createElement("span"), remove };
}

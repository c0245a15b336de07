// Sends a file, two files or pasted text to host/uploads.py, and then has the page take the table.

import { button, element, setText } from "./dom.js";

/** @type {(stage: Stage, spec: WidgetSpec) => View} */
export function view(stage, spec) {
  /** @type {{route: string, most: number, words: Record<string, string>}} */
  const { route, most, words } = spec.values;
  const picker = element("input", { type: "file", multiple: "", hidden: "" });
  const choose = button(words.choose, () => picker.click());
  const text = element("textarea", { rows: "5", spellcheck: "false", "aria-label": words.pasted });
  const use = button(words.use, async () => {
    const sent = text.value;
    if ((await send([new File([sent], "")])) && text.value === sent) {
      [text.value, paste.open] = ["", false];
    }
  });
  const paste = element("details", {}, element("summary", {}, words.paste), text, use);
  const status = element("p", { role: "status" });
  const target = element("div", { class: "drop" }, choose, element("p", {}, words.formats), picker);
  const node = element("div", {}, target, paste, status);
  text.placeholder = words.pasted;
  choose.className = use.className = "primary";

  /** @type {(message: string, refused?: boolean) => void} */
  function say(message, refused = false) {
    setText(status, message);
    status.className = refused && message ? "unread" : "";
  }

  /** @type {(files: File[]) => Promise<{read: boolean, refusal: string}>} */
  const post = (files) =>
    new Promise((resolve) => {
      // fetch() would not say how much has been sent.
      const request = new XMLHttpRequest();
      request.open("POST", new URL(`${route}?lang=${stage.chrome.language}`, stage.link.base));
      const listed = JSON.stringify(files.map(({ name, size }) => [name, size]));
      request.setRequestHeader("Linreg-Files", encodeURIComponent(listed));
      request.responseType = "json";
      request.upload.onprogress = ({ loaded, total }) =>
        say(
          loaded < total
            ? `${words.sending} ${Math.floor((100 * loaded) / total)}%`
            : words.reading,
        );
      request.onloadend = () => {
        const refusal = request.status === 413 ? words.tooLargeForProxy : words.failed;
        resolve((request.status === 200 && request.response) || { read: false, refusal });
      };
      request.send(new Blob(files));
    });

  /** @type {(files: File[]) => Promise<boolean>} */
  async function send(files) {
    if (choose.disabled || !files.length) return false;
    if (files.reduce((size, file) => size + file.size, 0) > most) {
      say(words.tooLarge, true);
      return false;
    }
    choose.disabled = use.disabled = true;
    say(words.sending);
    // By name, so that ex2x.dat comes before ex2y.dat however they were picked.
    const posting = post(files.sort((a, b) => a.name.localeCompare(b.name)));
    stage.whileDrawing(posting);
    stage.refresh();
    const { read, refusal } = await posting;
    choose.disabled = use.disabled = false;
    say(refusal, true);
    if (read) stage.commit({}, { name: "table.take", values: {} });
    else stage.link.refresh();
    stage.refresh();
    return read;
  }

  picker.addEventListener("change", () => {
    send([...(picker.files ?? [])]);
    picker.value = ""; // so that the same file can be chosen again
  });
  // Anywhere on the stage: a near miss would have the browser leave the page for the file.
  const removed = new AbortController();
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    /** @param {DragEvent} event */
    const follow = (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      target.classList.toggle("over", name === "dragover");
      if (name === "drop") send([...event.dataTransfer.files]);
    };
    stage.root.addEventListener(name, follow, { signal: removed.signal });
  }
  return { node, remove: () => removed.abort() };
}

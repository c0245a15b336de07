// The stage in an exported file, where a few stored scenes stand in for Python.

import { decode } from "./decode.js";
import { loadPlotly } from "./plot.js";
import { Stage } from "./stage.js";

/** @param {string} packed gzip, in base64 */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (c) => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/**
 * @param {{plotly: string, key: string, first: string, scenes: Record<string, string>}} stored
 *   one scene for each value of the setting `key`
 */
export async function start({ plotly, key, first, scenes }) {
  const script = new Blob([await unpack(plotly).blob()], { type: "text/javascript" });
  await loadPlotly(URL.createObjectURL(script));
  /** @type {Record<string, Show>} */
  const shows = {};
  for (const [choice, scene] of Object.entries(scenes)) {
    shows[choice] = decode(new Uint8Array(await unpack(scene).arrayBuffer()));
  }
  /** @type {Map<string, Setting>} */
  const unconfirmed = new Map();
  let shown = "";
  const send = () => {
    const [choice, present] = [String(unconfirmed.get(key) ?? first), !!unconfirmed.get("present")];
    if (shown === choice + present) return;
    shown = choice + present;
    const show = shows[choice];
    stage.show({ ...show, chrome: { ...show.chrome, present } });
  };
  /** @param {Changes} changes */
  const note = (changes) => {
    for (const [name, value] of Object.entries(changes)) unconfirmed.set(name, value);
  };
  const parent = /** @type {HTMLElement} */ (document.querySelector("main"));
  const stage = new Stage(parent, { online: false, unconfirmed, note, send });
  send();
}

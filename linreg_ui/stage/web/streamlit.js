// The stage inside Streamlit: requests to Python, the address bar, and a server that goes away.

import { decode } from "./decode.js";
import { loadPlotly } from "./plot.js";
import { Stage } from "./stage.js";

const PATIENCE = 5000; // ms before an unanswered request stops holding back the next
const HEARTBEAT = 5 * 60_000; // tells the server that this visitor's table is still wanted

/** @type {(value: Setting) => string[]} */
const asText = (value) =>
  value === null ? [] : [value].flat().map((v) => String(typeof v === "boolean" ? Number(v) : v));

/** @param {string} address */
function navigate(address) {
  history[address === location.href ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new PopStateEvent("popstate")); // Streamlit reruns, as for the Back button
}

/** One request is in flight at a time, and the newest value wins. */
class ServerLink {
  online = true;
  connected = true;
  /** @type {Map<string, Setting>} */ unconfirmed = new Map();
  /** @type {Map<string, Tensor>} Python leaves these out of its reply. */ held = new Map();
  /** @type {(name: string, value: object) => void} */ trigger = () => {};
  /** @type {{token: string, changes: Map<string, Setting>} | null} */ #flight = null;
  /** @type {Action[] | null} */ #due = null;
  #query = "";
  #timer = 0;

  /** @param {Changes} changes */
  note(changes) {
    for (const [key, value] of Object.entries(changes)) this.unconfirmed.set(key, value);
  }

  /** @param {Action} [action] */
  send(action) {
    this.#due = [...(this.#due ?? []), ...(action ? [action] : [])];
    this.#writeAddress();
    this.#flush();
  }

  #flush() {
    if (this.#due && !this.#flight && this.connected) {
      const token = Math.random().toString(36).slice(2);
      const changes = Object.fromEntries([...this.unconfirmed].map(([k, v]) => [k, asText(v)]));
      this.held = stage.values.arrays;
      this.trigger("request", { token, changes, actions: this.#due, held: [...this.held.keys()] });
      [this.#flight, this.#due] = [{ token, changes: new Map(this.unconfirmed) }, null];
      this.#timer = setTimeout(() => this.land(), PATIENCE);
    }
    stage.waiting = !!this.#flight;
  }

  /** Stop waiting for an answer, and send again whatever is unconfirmed. */
  land() {
    clearTimeout(this.#timer);
    this.#flight = null;
    if (this.unconfirmed.size) this.#due ??= [];
    this.#flush();
  }

  /** @param {Show} show */
  receive(show) {
    if (this.#flight?.token === show.chrome.ack) {
      for (const [key, value] of this.#flight.changes) {
        if (this.unconfirmed.get(key) === value) this.unconfirmed.delete(key);
      }
      clearTimeout(this.#timer);
      this.#flight = null;
    }
    this.#query = show.chrome.query;
    this.#flush(); // first, so that Python works while we draw
    stage.show(show);
    this.#writeAddress();
  }

  #writeAddress() {
    if (stage.dragging) return; // browsers limit how often the address may change
    const query = new URLSearchParams(this.#query);
    for (const [key, value] of this.unconfirmed) {
      query.delete(key);
      for (const text of asText(value)) query.append(key, text);
    }
    const search = query.size ? `?${query}` : "";
    if (search !== location.search) history.replaceState(null, "", location.pathname + search);
  }

  /** @param {boolean} connected */
  setConnected(connected) {
    if (connected === this.connected) return;
    this.connected = connected;
    stage.root.classList.toggle("disconnected", !connected);
    if (!connected) return;
    // A restarted server knows nothing, but the address holds the whole view.
    navigate(location.href);
    setTimeout(() => this.land(), 500);
  }
}

await loadPlotly();

const link = new ServerLink();
const stage = new Stage(document.body, link);
const app = /** @type {HTMLElement} */ (document.querySelector(".stApp"));

new MutationObserver(() =>
  link.setConnected(app.dataset.testConnectionState === "CONNECTED"),
).observe(app, { attributeFilter: ["data-test-connection-state"] });
// Streamlit's "Connection error" box would cover a page that still works.
new MutationObserver(() => {
  const close = link.connected ? null : document.querySelector("[role=dialog] [aria-label=Close]");
  if (close instanceof HTMLElement) close.click();
}).observe(document.body, { childList: true });
setInterval(() => link.send(), HEARTBEAT);

stage.root.addEventListener("click", (event) => {
  const anchor = /** @type {HTMLElement} */ (event.target).closest("a");
  if (!anchor || anchor.hasAttribute("download") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!link.connected) return;
  stage.player.pause();
  link.unconfirmed.clear();
  navigate(anchor.search ? anchor.href : anchor.href + location.search);
});

/** @type {Uint8Array | undefined} */
let latest;

/**
 * Streamlit calls this for each new scene, and again when its theme changes.
 * @param {{parentElement: HTMLElement, data: Uint8Array, setTriggerValue: ServerLink["trigger"]}} component
 */
export function mount({ parentElement, data, setTriggerValue }) {
  link.trigger = setTriggerValue;
  const moved = stage.root.parentElement !== parentElement;
  if (moved) parentElement.append(stage.root);
  if (moved || data === latest) stage.restyle();
  if (data !== latest) link.receive(decode(data, link.held));
  if (moved) link.land(); // a request to the old place will get no answer
  latest = data;
}

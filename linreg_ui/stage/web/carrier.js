// Takes the stage's requests to the server: through Streamlit, and by plain HTTP while it is not up.
// Streamlit runs in a hidden frame, where its styles, keys, dialogs and history touch nothing.

import { element } from "./dom.js";

const LONG = 200_000; // characters; a socket closes at a request that is too large, and HTTP says so
const RETRY = 1500; // ms between looks for a server that is away

export class Carrier {
  /** @type {HTMLIFrameElement | null} */ #frame = null;
  /** @type {((name: string, value: string) => void) | null} */ #setState = null;
  #wanted = false;
  #lastId = "";
  #looking = 0;

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.link = link;
    addEventListener("offline", () => this.lose());
  }

  /** @param {LabRequest} request */
  send(request) {
    const text = JSON.stringify(request);
    // A repeat goes the other way, in case the socket has died unnoticed.
    const repeated = request.id === this.#lastId;
    this.#lastId = request.id;
    if (this.#setState && !repeated && text.length < LONG) this.#setState("request", text);
    else this.#post(request, text);
  }

  /** @type {(request: LabRequest, text: string) => Promise<void>} */
  async #post(request, text) {
    /** @param {string} body */
    const post = (body) => fetch(`${this.link.base}lab/answer`, { method: "POST", body });
    let bytes;
    try {
      let response = await post(text);
      if (response.status === 413) {
        const { id, addresses, locale } = request;
        response = await post(JSON.stringify({ id, addresses, locale, too_large: true }));
      }
      if (response.status === 403 && !this.link.show) {
        // A proxy's name was not allowed. With no scene there is no other place to say so.
        document.body.replaceChildren(element("p", { role: "alert" }, await response.text()));
        return;
      }
      if (response.ok) bytes = new Uint8Array(await response.arrayBuffer());
    } catch {
      // No server, no reply.
    }
    if (bytes) this.link.receive(bytes);
    else this.#away();
  }

  startStreamlit() {
    this.#wanted = true;
    if (this.#frame || !this.link.connected) return;
    const frame = element("iframe", { src: `${this.link.base}?streamlit`, hidden: "" });
    this.#frame = Object.assign(frame, { carrier: this });
    document.body.append(frame);
  }

  /**
   * Streamlit calls this when it is up, and then with each reply.
   * @param {{data: Uint8Array | null, setStateValue: (name: string, value: string) => void}} component
   */
  mount({ data, setStateValue }) {
    this.#setState = setStateValue;
    this.#frame?.setAttribute("data-carrying", "");
    if (data?.length) this.link.receive(new Uint8Array(data));
  }

  /** The frame calls this when its socket closes. Behind some proxies it never opens. */
  lose() {
    const worked = this.#setState !== null;
    this.#frame?.remove();
    this.#frame = this.#setState = null;
    if (worked) this.#look();
  }

  #away() {
    this.#setState = null;
    this.lose();
    this.link.setConnected(false);
    clearTimeout(this.#looking);
    this.#looking = setTimeout(() => this.#look(), RETRY);
  }

  async #look() {
    const asked = fetch(`${this.link.base}_stcore/health`, { signal: AbortSignal.timeout(5000) });
    const health = await asked.catch(() => null);
    if (!health?.ok) return this.#away();
    if (this.link.connected) {
      this.link.resend();
      this.link.refresh(); // it may have restarted meanwhile, and need its copy of our table
    }
    this.link.setConnected(true);
    if (this.#wanted) this.startStreamlit();
  }
}

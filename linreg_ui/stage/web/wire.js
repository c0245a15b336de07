// The class's websocket. It comes back by itself after sleep, lost Wi-Fi or a restart.

const QUIET = 20_000; // ms of silence after which the server is asked whether it is there
const PATIENCE = 8000; // ms for any reply; a phone that has slept is not told that its socket died
const RETRY = 1500; // ms, spread so that a hall does not return in one instant

export class Wire {
  /** @type {WebSocket | null} */ #socket = null;
  #timer = 0;
  #owed = false;

  /**
   * @param {string} address relative to this file's folder
   * @param {(message: any) => void} onMessage gets parsed JSON, or a Blob
   * @param {(open: boolean) => void} onState
   */
  constructor(address, onMessage, onState) {
    this.url = new URL(address, import.meta.url).href.replace(/^http/, "ws");
    this.onMessage = onMessage;
    this.onState = onState;
    const wake = () => document.hidden || (this.#socket ? this.send({}) : this.#connect());
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", wake);
    this.#connect();
  }

  /**
   * The server replies to every message. One sent while it is away is dropped.
   * @param {object} message
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    if (!this.#owed) this.#after(PATIENCE, () => this.#lost());
    this.#owed = true;
  }

  /** @type {(delay: number, work: () => void) => void} */
  #after(delay, work) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(work, delay);
  }

  #connect() {
    const socket = new WebSocket(this.url);
    [this.#socket, this.#owed] = [socket, false];
    this.#after(PATIENCE, () => this.#lost());
    socket.onopen = () => this.onState(true);
    socket.onclose = () => this.#lost();
    socket.onmessage = ({ data }) => {
      this.#owed = false;
      this.#after(QUIET, () => this.send({}));
      this.onMessage(typeof data === "string" ? JSON.parse(data) : data);
    };
  }

  #lost() {
    const socket = /** @type {WebSocket} */ (this.#socket);
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    this.#socket = null;
    this.#after(RETRY * (0.5 + Math.random()), () => this.#connect());
    this.onState(false);
  }
}

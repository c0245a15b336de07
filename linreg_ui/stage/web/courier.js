// Requests to Python, one at a time. Each may be repeated safely, so a late one is sent again.

import { decode } from "./decode.js";
import { inBrowser, inTab } from "./storage.js";

const PATIENCE = 4000; // ms before the first repeat; it then doubles

export const newId = () => Math.random().toString(36).slice(2);

/**
 * What the browser keeps for Python, to give back after a restart: a table, a lesson's draft.
 * @returns {Record<string, Kept>}
 */
const kept = () => ({ ...inBrowser.get("kept"), ...inTab.get("kept") });

/** @type {(name: string, copy: Kept) => void} */
function keep(name, copy) {
  const store = copy.lasting ? inBrowser : inTab;
  store.set("kept", { ...store.get("kept"), [name]: copy });
}

export class Courier {
  connected = true;
  /** @type {{request: LabRequest, held: Map<string, Tensor>, then: (reply: Reply) => void} | null} */
  #flight = null;
  #timer = 0;

  /** @param {(request: LabRequest) => void} send */
  constructor(send) {
    this.send = send;
  }

  get busy() {
    return this.#flight !== null;
  }

  /**
   * @param {string[]} addresses
   * @param {SentAction[]} actions
   * @param {Map<string, Tensor>} held arrays that Python need not send
   * @param {(reply: Reply) => void} then
   */
  ask(addresses, actions, held, then) {
    const versions = Object.entries(kept()).map(([name, { version }]) => [name, version]);
    const request = {
      id: newId(),
      addresses,
      actions,
      held: [...held.keys()],
      locale: navigator.language,
      kept: Object.fromEntries(versions),
      given: {},
    };
    this.#flight = { request, held, then };
    this.resend();
  }

  /** Give up on the request in flight, so that a more urgent one need not wait for it. */
  abandon() {
    clearTimeout(this.#timer);
    this.#flight = null;
  }

  resend(patience = PATIENCE) {
    clearTimeout(this.#timer);
    if (!this.#flight || !this.connected) return;
    this.#timer = setTimeout(() => this.resend(2 * patience), patience);
    this.send(this.#flight.request);
  }

  /** @param {Uint8Array} bytes */
  receive(bytes) {
    const flight = this.#flight;
    if (!flight) return;
    const reply = decode(bytes, flight.held);
    if (reply.ack !== flight.request.id) return;
    if (reply.needs.length) {
      const given = Object.fromEntries(reply.needs.map((name) => [name, kept()[name]?.text]));
      flight.request = { ...flight.request, id: newId(), given };
      return this.resend();
    }
    for (const [name, copy] of Object.entries(reply.keep)) keep(name, copy);
    this.abandon();
    flight.then(reply);
  }
}

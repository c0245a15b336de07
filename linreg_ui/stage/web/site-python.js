// Python in a Web Worker, which answers the static site's requests in place of a server.

import { element } from "./dom.js";

export class Python {
  ready = false;
  failed = false;
  /** Of its files that have come. */ percent = 0;
  onChange = () => {};
  onFetched = () => {};
  onReady = () => {};

  /** @type {Worker | null} */ #worker = null;
  /** @type {LabRequest | null} The newest request. Older ones are no longer awaited. */ #next =
    null;
  /** @type {Set<string>} */ #downloads = new Set();
  #answering = "";

  /**
   * @param {Packed<SitePlan>} packed
   * @param {import("./link.js").Link} link
   * @param {() => Promise<unknown>} lineIsFree
   */
  constructor({ manifest, base }, link, lineIsFree) {
    this.lineIsFree = lineIsFree;
    this.manifest = manifest;
    this.base = base;
    this.link = link;
  }

  get owesFile() {
    return this.#downloads.size > 0;
  }

  /** @param {string} link of a file that a server would make */
  download(link) {
    this.#downloads.add(link);
    this.start();
    this.#pass();
    this.onChange();
  }

  /**
   * The link repeats a request that is late, so a failed start is tried again.
   * @param {LabRequest} request
   */
  send(request) {
    if (request.id !== this.#answering) this.#next = request;
    // A scene that is only fetched ahead, or that has come meanwhile, is no reason to start.
    this.lineIsFree().then(() => this.link.busy && this.start());
    this.#pass();
  }

  start() {
    if (this.#worker) return;
    const { manifest, base } = this;
    this.#worker = new Worker(base + manifest.worker, { type: "module" });
    this.#worker.onerror = () => this.#fail();
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    const files = manifest.python.map((name) => [name, base + manifest.files[name]]);
    this.#worker.postMessage({ files: Object.fromEntries(files) });
  }

  #pass() {
    if (!this.ready || this.#answering) return;
    if (this.#next) {
      this.#worker?.postMessage({ request: JSON.stringify(this.#next) });
      [this.#answering, this.#next] = [this.#next.id, null];
      return;
    }
    // Only after the requests, which may be giving back the table that a file is made from.
    const plotly = this.base + this.manifest.files.plotly;
    for (const download of this.#downloads) this.#worker?.postMessage({ download, plotly });
    this.#downloads.clear();
  }

  /** @param {FromWorker} message */
  #hear({ received, fetched, ready, reply, file, failed }) {
    if (failed) return this.#fail();
    if (received) this.percent = Math.floor((99 * received) / this.manifest.bytes);
    if (fetched) this.onFetched();
    if (file) this.#save(...file);
    if (ready) {
      [this.ready, this.failed] = [true, false];
      this.onReady();
    }
    if (reply) {
      this.#answering = "";
      this.link.receive(reply);
    }
    this.#pass();
    this.onChange();
  }

  /** @type {(name: string, content?: Uint8Array<ArrayBuffer>) => void} */
  #save(name, content) {
    if (!content) {
      this.link.notices.push(name);
      return this.link.refresh();
    }
    const href = URL.createObjectURL(new Blob([content]));
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** The link keeps its actions and a copy of the visitor's work, so a new worker carries on. */
  #fail() {
    this.#worker?.terminate();
    [this.#worker, this.#answering, this.ready, this.failed] = [null, "", false, true];
    this.onChange();
  }
}

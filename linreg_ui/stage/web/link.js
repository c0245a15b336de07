// The one writer of the view. Every change goes into the address, in order, and the scene follows:
// at once where one at hand can be drawn for it, or else when Python has answered.

import { Address } from "./address.js";
import { Courier, newId } from "./courier.js";
import { DRAWABLE, EXACT, isBehind, match } from "./match.js";
import { Memory } from "./memory.js";
import { inTab } from "./storage.js";

const MOST_SHOWS = 32; // recent scenes kept, for Back and for a slider's other stops
const IDLE = 250; // ms of rest before those other stops are fetched

export class Link {
  /** @type {Show | null} */ show = null;
  /** @type {Match} */ match = { level: 0, drawn: {}, awaited: {} };
  /** @type {string[]} Shown until the next change. */ notices = [];
  /** @type {Changes} What controls with an action were set to, until Python has it. */ unsent = {};
  /** @type {Set<(committed: boolean) => void>} Called after each change. */ listeners = new Set();
  /** Counts the moves to another address, as against changes to this one. */ moves = 0;

  #memory = new Memory();
  #courier;
  /** @type {Show[]} Newest first. */ #recent = [];
  /** @type {SentAction[]} */ #actions;
  /** @type {Changes} Since the request in flight. */ #since = {};
  /** @type {Show | null} The scene whose other stops have been asked for. */ #prepared = null;
  /** Counts the reasons to ask again that Python has not yet answered. */ #stale = 0;
  #preparing = false;
  #idle = 0;

  /**
   * @param {object} host
   * @param {((request: LabRequest) => void) | null} host.send null where there is no Python
   * @param {Bar | null} [host.bar]
   * @param {string} [host.address] to open, where there is no bar
   * @param {Show[]} [host.stored] scenes built ahead of time
   */
  constructor({ send, bar = null, address = "", stored = [] }) {
    this.#courier = send && new Courier(send);
    this.#actions = (send && inTab.get("actions")) || [];
    this.bar = bar;
    this.stored = stored;
    this.address = bar?.read() ?? Address.read(address);
    bar?.onMove(() => this.load(bar.read(), false));
  }

  get online() {
    return this.#courier !== null;
  }

  get connected() {
    return this.#courier?.connected ?? true;
  }

  get base() {
    return this.bar?.base ?? new URL(".", location.href).href;
  }

  /** The picture is not yet that of the controls. */
  get waiting() {
    return this.match.level < DRAWABLE || this.#actions.length > 0;
  }

  /** Python still owes something, if only a sentence. */
  get busy() {
    return this.online && (this.match.level < EXACT || this.#actions.length > 0 || this.#stale > 0);
  }

  /** The scene on screen is that of another page or beat, so its controls mean nothing. */
  get leaving() {
    const built = this.show?.address;
    return built?.page !== this.address.page || built.get("beat") !== this.address.get("beat");
  }

  start() {
    this.load(this.address, false);
  }

  /**
   * During a drag: draw, but send and record nothing.
   * @param {Changes} changes
   */
  change(changes) {
    this.#apply(changes);
    this.#choose(false);
  }

  /** @type {(changes: Changes, action?: Action) => void} */
  commit(changes, action) {
    if (action) {
      this.#actions.push({ ...action, id: newId(), address: String(this.address) });
      inTab.set("actions", this.#actions);
    }
    this.notices = [];
    this.#apply(changes);
    this.#settle(false, !!action);
  }

  /**
   * Go to a view, as Back, a reload and a copied link all do.
   * @param {Address} address
   */
  load(address, isNew = true) {
    if (isNew) this.bar?.write(this.address, false);
    [this.address, this.notices] = [address, []];
    this.moves++;
    this.#settle(isNew);
  }

  /**
   * Where a link leads: to a topic as it was left or, with a query, to just that view.
   * @param {string} target
   */
  resolve(target) {
    if (!this.show) return Address.read(target);
    if (target.includes("?")) return this.#memory.inThisRoom(Address.read(target));
    return this.#memory.asLeft(target, this.show.chrome);
  }

  /** Ask Python again, since something outside the address may have changed. */
  refresh() {
    this.#stale++;
    this.ask();
  }

  /** @param {Uint8Array} bytes */
  receive(bytes) {
    this.#courier?.receive(bytes);
  }

  resend() {
    this.#courier?.resend();
  }

  /** @param {boolean} connected */
  setConnected(connected) {
    if (!this.#courier || connected === this.connected) return;
    this.#courier.connected = connected;
    this.#courier.resend();
    if (connected) this.refresh(); // a restarted server needs its copy of our table
    this.#tell(false);
  }

  /** Ask Python for the address as it stands, unless the scene on screen is exactly that. */
  ask() {
    clearTimeout(this.#idle);
    if (!this.#courier) return;
    if (!this.busy) {
      this.#idle = setTimeout(() => this.#prepareStops(), IDLE);
      return;
    }
    if (this.#courier.busy && !this.#preparing) return;
    const [moves, actions] = [this.moves, [...this.#actions]];
    if (this.#preparing) this.#prepared = null;
    const stale = this.#stale;
    [this.#since, this.#preparing] = [{}, false];
    this.#courier.ask([String(this.address)], actions, this.#held(), (reply) => {
      const [fresh] = reply.shows;
      if (stale || actions.length || Object.keys(reply.keep).length) this.#recent = [];
      this.#stale -= stale;
      this.#recent = [fresh, ...this.#recent].slice(0, MOST_SHOWS);
      this.#actions.splice(0, actions.length);
      for (const later of this.#actions) {
        later.address = String(Address.read(later.address).changed(reply.everywhere));
      }
      inTab.set("actions", this.#actions);
      if (!this.#actions.length) this.unsent = {};
      // Python's address is ours, with a bad value left out or a beat's view filled in.
      const moved = moves !== this.moves;
      this.address = moved
        ? this.address.changed(reply.everywhere)
        : fresh.address.changed(this.#since);
      this.notices.push(...reply.notices, ...(moved ? [] : fresh.chrome.refusals));
      if (reply.new_columns) this.#memory.forgetTied();
      this.#settle(false, actions.length > 0, moved ? null : fresh);
    });
  }

  /** @param {Changes} changes */
  #apply(changes) {
    this.address = this.address.changed(changes);
    Object.assign(this.#since, changes);
  }

  /** @type {(isNew: boolean, sameUnits?: boolean, fresh?: Show | null) => void} */
  #settle(isNew, sameUnits = false, fresh = null) {
    this.bar?.write(this.address, isNew);
    this.#choose(true, fresh);
    if (this.show && this.online) this.#memory.note(this.address, this.show, sameUnits);
    this.ask();
    this.#tell(true);
  }

  /** @type {(committed: boolean, fresh?: Show | null) => void} */
  #choose(committed, fresh = null) {
    const overtaken = fresh && this.show && isBehind(fresh, this.show, this.address);
    const current = overtaken ? this.show : (fresh ?? this.show);
    const known = [...this.#recent, ...this.stored];
    let best = current && { show: current, found: match(current, this.address) };
    // A scene from before an edit stays on screen, but only until Python has answered.
    if (best && !known.includes(best.show)) best.found.level = Math.min(best.found.level, DRAWABLE);
    const enough = committed ? EXACT : DRAWABLE;
    for (const show of best && best.found.level >= enough ? [] : known) {
      const found = match(show, this.address);
      if (found.level > (best?.found.level ?? 0)) best = { show, found };
    }
    if (best) [this.show, this.match] = [best.show, best.found];
    if (!committed) this.#tell(false);
  }

  /** @param {boolean} committed */
  #tell(committed) {
    for (const listener of this.listeners) listener(committed);
  }

  #held() {
    return new Map(this.#recent.flatMap(({ arrays }) => [...arrays]));
  }

  /** Fetch the scenes of a slider that has one for each stop, so that its drag does not wait. */
  #prepareStops() {
    const { show, address } = this;
    if (!show || show === this.#prepared || this.busy || this.#courier?.busy) return;
    this.#prepared = show;
    const known = [...this.#recent, ...this.stored];
    const missing = [...show.sliders.values()]
      .flatMap(({ key, stops, ahead }) => (ahead && stops ? stops.map((s) => ({ [key]: s })) : []))
      .map((change) => address.changed(change))
      .filter((other) => !known.some((one) => match(one, other).level >= DRAWABLE));
    if (!missing.length) return;
    this.#preparing = true;
    this.#courier?.ask(missing.map(String), [], this.#held(), ({ shows }) => {
      const others = this.#recent.filter((one) => one !== this.show);
      const onScreen = this.#recent.filter((one) => one === this.show);
      this.#recent = [...onScreen, ...shows, ...others].slice(0, MOST_SHOWS);
      this.#preparing = false;
    });
  }
}

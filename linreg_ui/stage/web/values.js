import { asTexts, sameTexts } from "./address.js";
import { inBrowser } from "./storage.js";
import { OPERATIONS, scalar } from "./tensor.js";

const READS_A_SETTING = new Set(["setting", "position", "glide", "at_stop", "unchanged"]);
const TASKS = " tasks"; // stands for the ticked tasks, among the settings' names
/** @type {WeakMap<Show, Set<string>[]>} A slider may come back to a scene many times a second. */
const followed = new WeakMap();

/** The settings as drawn, and everything in the scene that follows from them. */
export class Values {
  /** @type {Map<string, Tensor>} */ arrays = new Map();
  /** @type {Map<string, SliderSpec>} */ sliders = new Map();
  /** @type {Changes} */ #built = {};
  /** @type {Changes} */ #settings = {};
  /** @type {Operation[]} */ #nodes = [];
  /** @type {Set<string>[]} For each node, the settings that it follows. */ #follows = [];
  /** @type {(Tensor | undefined)[]} */ #known = [];
  /** @type {Map<string, number>} How far play has gone past a stop. */ #between = new Map();
  /** @type {Map<string, number>} When each setting last changed. */ #changed = new Map();
  /** @type {WeakMap<object, string[]>} */ #keysOf = new WeakMap();
  /** @type {Set<string>} */ #ticked = new Set(inBrowser.get("tasks"));
  #clock = 0;
  #loaded = 0;

  /** @param {Show} show */
  load(show) {
    const { nodes, arrays, values, sliders } = show;
    [this.#nodes, this.arrays, this.sliders, this.#built] = [nodes, arrays, sliders, values];
    this.#settings = { ...values, pointer: this.#settings.pointer };
    this.#known = [];
    this.#loaded = ++this.#clock;
    this.#follows = followed.get(show) ?? [];
    followed.set(show, this.#follows);
    for (const [name, ...operands] of nodes.slice(this.#follows.length)) {
      const own = READS_A_SETTING.has(name) ? operands : name === "ticked" ? [TASKS] : null;
      this.#follows.push(new Set(own ?? operands.flatMap((operand) => this.#keys(operand))));
    }
  }

  /**
   * A setting that waits for Python stays as last drawn, so that labels always match plots.
   * @param {Match} match
   */
  follow({ drawn, awaited }) {
    const built = Object.entries(this.#built).filter(([key]) => !(key in awaited));
    this.set({ ...Object.fromEntries(built), ...drawn });
  }

  /** @param {string} key */
  get(key) {
    return this.#settings[key];
  }

  /** @param {Changes} changes */
  set(changes) {
    for (const [key, value] of Object.entries(changes)) {
      const old = this.#settings[key] ?? null;
      if (old === value || (Array.isArray(value) && sameTexts(asTexts(old), asTexts(value))))
        continue;
      this.#settings[key] = value;
      this.#outdate(key);
    }
  }

  /** @type {(key: string, share: number) => void} */
  setBetween(key, share) {
    this.#between.set(key, share);
    this.#outdate(key);
  }

  /** @param {string} task */
  isTicked(task) {
    return this.#ticked.has(task);
  }

  /** @param {string} task */
  tick(task) {
    this.#ticked = new Set([...(inBrowser.get("tasks") ?? []), ...this.#ticked, task]);
    inBrowser.set("tasks", [...this.#ticked]);
    this.#outdate(TASKS);
  }

  /**
   * The index of a slider's stop, or of the nearest.
   * @type {(key: string, value?: Setting) => number}
   */
  position(key, value = this.get(key)) {
    const stops = /** @type {number[]} */ (this.sliders.get(key)?.stops ?? []);
    const exact = stops.indexOf(/** @type {number} */ (value));
    if (exact >= 0) return exact;
    const distances = stops.map((stop) => Math.abs(stop - Number(value)));
    return Number(value) > stops[stops.length - 1]
      ? stops.length - 1
      : Math.max(distances.indexOf(Math.min(...distances)), 0);
  }

  /** @type {(live: Live) => Tensor} */
  read(live) {
    if (typeof live === "number") return scalar(live);
    const known = this.#known[live.node] ?? this.#evaluate(this.#nodes[live.node]);
    this.#known[live.node] = known;
    return known;
  }

  /** @param {Live} live */
  number(live) {
    return this.read(live).data[0];
  }

  /**
   * Whether any live array inside `thing` depends on the setting `key`.
   * @type {(thing: any, key: string) => boolean}
   */
  follows(thing, key) {
    return this.#keys(thing).includes(key);
  }

  /**
   * Changes only when something that `thing` reads has changed.
   * @param {any} thing
   */
  stamp(thing) {
    const times = this.#keys(thing).map((key) => this.#changed.get(key) ?? 0);
    return String(Math.max(this.#loaded, ...times));
  }

  /** @type {(assignments: Assignments, digits?: number) => Changes} */
  resolve(assignments, digits = 15) {
    /** @type {(value: any) => Setting} */
    const settle = (value) => {
      if (value?.node === undefined) return value;
      const { data, shape } = this.read(value);
      const rounded = [...data].map((v) => Number(v.toPrecision(digits)));
      return shape.length ? rounded : rounded[0];
    };
    return Object.fromEntries(Object.entries(assignments).map(([key, v]) => [key, settle(v)]));
  }

  /** @type {(thing: any) => string[]} */
  #keys(thing) {
    if (!thing || typeof thing !== "object") return [];
    if ("node" in thing) return [...this.#follows[thing.node]];
    const keys = this.#keysOf.get(thing) ?? [
      ...new Set(Object.values(thing).flatMap((part) => this.#keys(part))),
    ];
    this.#keysOf.set(thing, keys);
    return keys;
  }

  /** @param {string} key */
  #outdate(key) {
    this.#changed.set(key, ++this.#clock);
    for (let i = 0; i < this.#known.length; i++) {
      if (this.#known[i] && this.#follows[i].has(key)) this.#known[i] = undefined;
    }
  }

  /** @type {(operation: Operation) => Tensor} */
  #evaluate([name, first, ...rest]) {
    switch (name) {
      case "constant":
        return /** @type {Tensor} */ (this.arrays.get(first));
      case "position":
        return scalar(this.position(first));
      case "glide":
        return scalar(this.position(first) + (this.#between.get(first) ?? 0));
      case "at_stop":
        return scalar(
          +(this.sliders.get(first)?.stops?.[this.position(first)] === this.get(first)),
        );
      case "unchanged":
        return scalar(+sameTexts(asTexts(this.get(first)), asTexts(this.#built[first])));
      case "ticked":
        return scalar([...this.#ticked].filter((task) => task.startsWith(first)).length);
      case "pick":
        return this.read(rest[this.number(first)]);
      case "setting": {
        const value = this.get(first);
        if (!Array.isArray(value)) return scalar(Number(value));
        return { data: Float64Array.from(value, Number), shape: [value.length] };
      }
      default:
        return OPERATIONS[name](...[first, ...rest].map((operand) => this.read(operand)));
    }
  }
}

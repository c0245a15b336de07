import { OPERATIONS, scalar } from "./tensor.js";

/** The controls' settings, and everything in the scene that follows from them. */
export class Values {
  /** @type {Changes} */ #settings = {};
  /** @type {Operation[]} */ #nodes = [];
  /** @type {Map<string, Tensor>} */ arrays = new Map();
  /** @type {Map<string, (number | string)[]>} Each slider's stops. */ stops = new Map();
  /** @type {Map<string, number>} How far play has gone past a stop. */ #between = new Map();
  /** @type {Tensor[]} */ #known = [];

  /**
   * @param {Show} show
   * @param {Map<string, Setting>} newer what the user changed since Python built the scene
   */
  load(show, newer) {
    this.#nodes = show.nodes;
    this.arrays = show.arrays;
    this.#settings = { ...show.values, pointer: this.#settings.pointer };
    this.set(Object.fromEntries(newer));
  }

  /** @param {string} key */
  get(key) {
    return this.#settings[key];
  }

  /**
   * A value with no table behind it waits for Python, so that labels always match plots.
   * @param {Changes} changes
   */
  set(changes) {
    for (const [key, value] of Object.entries(changes)) {
      const stops = this.stops.get(key);
      const drawable = !stops || stops.includes(/** @type {number} */ (value));
      if (value !== null && drawable) this.#settings[key] = value;
    }
    this.#known = [];
  }

  /** @type {(key: string, share: number) => void} */
  setBetween(key, share) {
    this.#between.set(key, share);
    this.#known = [];
  }

  /** @param {string} key */
  position(key) {
    return Math.max(this.stops.get(key)?.indexOf(/** @type {number} */ (this.get(key))) ?? 0, 0);
  }

  /** @type {(live: Live) => Tensor} */
  read(live) {
    if (typeof live === "number") return scalar(live);
    this.#known[live.node] ??= this.#evaluate(this.#nodes[live.node]);
    return this.#known[live.node];
  }

  /**
   * Whether any live array inside `thing` depends on the setting `key`.
   * @type {(thing: any, key: string) => boolean}
   */
  follows(thing, key) {
    if (!thing || typeof thing !== "object") return false;
    if (!("node" in thing)) return Object.values(thing).some((part) => this.follows(part, key));
    const operands = this.#nodes[thing.node].slice(1);
    return operands[0] === key || this.follows(operands, key);
  }

  /** @param {Live} live */
  number(live) {
    return this.read(live).data[0];
  }

  /** @type {(assignments: Assignments, digits?: number) => Changes} */
  resolve(assignments, digits = 15) {
    /** @type {(value: Setting | Live) => Setting} */
    const settle = (value) => {
      if (!value || typeof value !== "object" || !("node" in value)) return value;
      const { data, shape } = this.read(value);
      const rounded = [...data].map((v) => Number(v.toPrecision(digits)));
      return shape.length ? rounded : rounded[0];
    };
    return Object.fromEntries(Object.entries(assignments).map(([key, v]) => [key, settle(v)]));
  }

  /** @type {(operation: Operation) => Tensor} */
  #evaluate([name, first, ...rest]) {
    switch (name) {
      case "table":
        return /** @type {Tensor} */ (this.arrays.get(first));
      case "position":
        return scalar(this.position(first));
      case "glide":
        return scalar(this.position(first) + (this.#between.get(first) ?? 0));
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

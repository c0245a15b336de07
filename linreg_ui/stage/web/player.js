import { button, clamp, element, icon } from "./dom.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];
const CALM = matchMedia("(prefers-reduced-motion: reduce)");

/** Moves one slider through its stops. Nothing is sent until it rests. */
export class Player {
  playing = false;
  #speed = 1;
  #between = 0;
  #time = 0;
  /** @type {HTMLElement | undefined} */ #toggleButton;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    addEventListener("blur", () => this.stop()); // the address is about to be copied, perhaps
  }

  get #slider() {
    return [...this.stage.values.sliders.values()].find((slider) => slider.player);
  }

  get key() {
    return this.#slider?.key ?? "";
  }

  get #stops() {
    return /** @type {number[]} */ (this.#slider?.stops ?? []);
  }

  get available() {
    return this.#stops.length > 0 && !this.stage.link.leaving;
  }

  buttons() {
    const { words } = this.stage;
    this.pause();
    this.#toggleButton = button(words.play, () => this.toggle(), "play");
    this.#toggleButton.className = "primary";
    const options = SPEEDS.map((s) => new Option(`${s}×`, String(s), false, s === this.#speed));
    const speed = element("select", { "aria-label": words.speed }, ...options);
    speed.addEventListener("change", () => (this.#speed = Number(speed.value)));
    const reset = button(words.reset, () => this.#restAt(this.#stops[0]), "reset");
    const back = button(words.back, () => this.step(-1), "back");
    const forward = button(words.forward, () => this.step(1), "forward");
    return element("div", { class: "player" }, reset, back, this.#toggleButton, forward, speed);
  }

  toggle() {
    const { stage, key } = this;
    if (this.playing) return this.stop();
    if (stage.values.position(key) === this.#stops.length - 1) {
      stage.change({ [key]: this.#stops[0] });
    }
    this.#time = 0;
    stage.tabs.follow(key);
    this.#setPlaying(true);
  }

  /** Pause, and write the step on screen into the address. */
  stop() {
    if (this.playing) this.#restAt(Number(this.stage.values.get(this.key)));
  }

  pause() {
    this.#setPlaying(false);
  }

  /**
   * Exactly one step, which Python adds if the stops skip it. Offline, one stop.
   * @param {number} direction
   */
  step(direction) {
    const [{ link, values }, stops] = [this.stage, this.#stops];
    const wanted = link.online
      ? Number(this.stage.wanted(this.key)) + direction
      : stops[clamp(values.position(this.key) + direction, 0, stops.length - 1)];
    this.#restAt(clamp(wanted, stops[0], stops[stops.length - 1]));
  }

  /** @param {number} time of this frame, in milliseconds */
  advance(time) {
    const [{ values }, stops] = [this.stage, this.#stops];
    if (!this.available) return this.pause();
    const seconds = this.#time ? Math.min((time - this.#time) / 1000, 0.1) : 0;
    const stopsPerSecond = (this.#slider?.player ?? 0) * this.#speed;
    const place = values.position(this.key) + this.#between + seconds * stopsPerSecond;
    if (place >= stops.length - 1) return this.#restAt(stops[stops.length - 1]);
    [this.#time, this.#between] = [time, place % 1];
    values.setBetween(this.key, CALM.matches ? 0 : this.#between);
    this.stage.change({ [this.key]: stops[Math.floor(place)] });
  }

  /** @param {number} value */
  #restAt(value) {
    this.pause();
    this.stage.commit({ [this.key]: value });
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    if (playing === this.playing) return;
    [this.playing, this.#between] = [playing, 0];
    this.stage.values.setBetween(this.key, 0);
    this.stage.redraw();
    if (!this.#toggleButton) return;
    const name = playing ? "pause" : "play";
    this.#toggleButton.innerHTML = icon(name);
    this.#toggleButton.title = this.#toggleButton.ariaLabel = this.stage.words[name];
  }
}

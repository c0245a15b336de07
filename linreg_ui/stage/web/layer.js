import { element } from "./dom.js";

/** @template Result A canvas over a figure. */
export class Layer {
  /** @type {Map<object, {view: string, copy: HTMLCanvasElement, result: Result}>} */
  #kept = new Map();

  /** @param {Record<string, string>} attributes */
  constructor(attributes) {
    this.node = element("canvas", attributes);
  }

  /**
   * A held slider goes to and fro among a few scenes. Given its `stop`, each is painted only once.
   * @param {number[]} size in CSS pixels
   * @param {{scene: object, view: string} | null} stop
   * @param {(pen: CanvasRenderingContext2D) => Result} paint
   */
  draw([width, height], stop, paint) {
    const { node } = this;
    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (node.width !== across || node.height !== down) {
      Object.assign(node, { width: across, height: down });
      node.style.cssText = `width: ${width}px; height: ${height}px`;
      this.#kept.clear();
    }
    const pen = /** @type {CanvasRenderingContext2D} */ (node.getContext("2d"));
    pen.resetTransform();
    pen.clearRect(0, 0, across, down);
    if (!stop) this.#kept.clear();
    const kept = stop && this.#kept.get(stop.scene);
    if (kept && kept.view === stop.view) {
      pen.drawImage(kept.copy, 0, 0);
      return kept.result;
    }
    pen.scale(devicePixelRatio, devicePixelRatio);
    const result = paint(pen);
    if (stop) {
      const copy = Object.assign(element("canvas"), { width: across, height: down });
      copy.getContext("2d")?.drawImage(node, 0, 0);
      this.#kept.set(stop.scene, { view: stop.view, copy, result });
    }
    return result;
  }
}

import { Address } from "./address.js";

/** @type {(items: Item[]) => SliderSpec[]} */
const slidersIn = (items) =>
  items.flatMap((item) =>
    item.kind === "slider" ? item : "items" in item ? slidersIn(item.items) : [],
  );

/**
 * Unpack what encode.py wrote: the length of its JSON, the JSON, then the arrays' bytes.
 * @param {Uint8Array} bytes
 * @param {Map<string, Tensor>} [held] arrays that Python left out because we have them
 * @returns {Reply}
 */
export function decode(bytes, held = new Map()) {
  const start = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const reply = JSON.parse(new TextDecoder().decode(bytes.subarray(4, start)));
  const arrays = new Map();
  for (const [id, [shape, width, offset]] of Object.entries(reply.arrays)) {
    if (offset === null) {
      arrays.set(id, held.get(id));
      continue;
    }
    const size = shape.reduce((/** @type {number} */ a, /** @type {number} */ b) => a * b, width);
    const { buffer } = new Uint8Array(bytes.subarray(start + offset, start + offset + size));
    arrays.set(id, { shape, data: new (width === 4 ? Float32Array : Float64Array)(buffer) });
  }
  for (const show of reply.shows) {
    const { panels, side, footer, folds } = show.scene;
    const sliders = slidersIn([...panels, ...side, ...footer, ...folds]);
    /** @param {string} name */
    const askedAbout = (name) =>
      new Set(
        /** @type {Operation[]} */ (show.nodes).flatMap(([op, key]) => (op === name ? key : [])),
      );
    Object.assign(show, {
      arrays,
      address: Address.read(show.address),
      local: new Set(show.local),
      sliders: new Map(sliders.map((slider) => [slider.key, slider])),
      betweenStops: askedAbout("at_stop"),
      approximate: askedAbout("unchanged"),
    });
  }
  return reply;
}

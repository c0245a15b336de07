/**
 * Unpack a scene: the length of its JSON, the JSON, then the arrays' bytes.
 * @param {Uint8Array} bytes
 * @param {Map<string, Tensor>} [held] arrays that Python left out because we have them
 * @returns {Show}
 */
export function decode(bytes, held = new Map()) {
  const start = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const show = JSON.parse(new TextDecoder().decode(bytes.subarray(4, start)));
  const arrays = new Map();
  for (const [id, { shape, width, offset, size }] of Object.entries(show.arrays)) {
    if (offset === null) {
      arrays.set(id, held.get(id));
      continue;
    }
    const { buffer } = new Uint8Array(bytes.subarray(start + offset, start + offset + size));
    arrays.set(id, { shape, data: new (width === 4 ? Float32Array : Float64Array)(buffer) });
  }
  return { ...show, arrays };
}

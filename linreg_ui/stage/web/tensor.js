// NumPy's operations, as far as live.py records them. evaluate.py is their oracle in the tests.

import { clamp } from "./dom.js";

/** @type {(value: number) => Tensor} */
export const scalar = (value) => ({ data: Float64Array.of(value), shape: [] });

const SLAB = 8192; // numbers
let [slab, used] = [new ArrayBuffer(0), SLAB];

/** Small arrays share a slab, since a buffer each would cost more than their arithmetic. @param {number} size */
function zeros(size) {
  if (size <= 8 || size > SLAB / 4) return new Float64Array(size);
  if (used + size > SLAB) [slab, used] = [new ArrayBuffer(8 * SLAB), 0];
  used += size;
  return new Float64Array(slab, 8 * (used - size), size);
}

/** @param {number[]} shape */
const sizeOf = (shape) => shape.reduce((size, length) => size * length, 1);

/** @type {(parts: Tensor[]) => number[]} */
function commonShape(parts) {
  let common = parts[0].shape;
  for (const { shape } of parts) {
    if (!shape.length || shape === common) continue;
    const [long, short] = shape.length > common.length ? [shape, common] : [common, shape];
    common = long.map((length, axis) => {
      const other = short[axis - long.length + short.length] ?? 1;
      if (length === 1 || other === 1 || length === other) return length === 1 ? other : length;
      throw new Error(`shapes differ: ${parts.map((p) => `(${p.shape})`)}`);
    });
  }
  return common;
}

/**
 * The numbers of `part`, repeated along the axes that it lacks.
 * @type {(part: Tensor, shape: number[]) => Numbers}
 */
function broadcast({ data, shape: own }, shape) {
  const size = sizeOf(shape);
  if (data.length === size) return data;
  if (data.length === 1) return zeros(size).fill(data[0]);
  let block = 1;
  for (let back = 1; back <= shape.length; back++) {
    const length = shape[shape.length - back];
    if (length !== (own[own.length - back] ?? 1)) {
      const wider = zeros(data.length * length);
      for (let from = 0, to = 0; from < data.length; from += block) {
        for (let copy = 0; copy < length; copy++) {
          for (let i = from; i < from + block; i++) wider[to++] = data[i];
        }
      }
      data = wider;
    }
    block *= length;
  }
  return data;
}

/** @typedef {(out: Float64Array, a: Numbers, b: Numbers, c: Numbers) => void} Loop */

/** @type {(loop: Loop) => (...parts: Tensor[]) => Tensor} */
const looped =
  (loop) =>
  (...parts) => {
    const shape = commonShape(parts);
    const [a, b = a, c = a] = parts.map((part) => broadcast(part, shape));
    const data = zeros(sizeOf(shape));
    loop(data, a, b, c);
    return { data, shape };
  };

/** @param {(a: number, b: number, c: number) => number} of */
const each = (of) =>
  looped((out, a, b, c) => {
    for (let i = 0; i < out.length; i++) out[i] = of(a[i], b[i], c[i]);
  });

/** @type {(a: Tensor, reduce: (data: Numbers, from: number, to: number) => number) => Tensor} */
function eachRow(a, reduce) {
  const [width, shape] = [a.shape[a.shape.length - 1], a.shape.slice(0, -1)];
  const data = zeros(sizeOf(shape));
  for (let i = 0; i < data.length; i++) data[i] = reduce(a.data, i * width, (i + 1) * width);
  return { data, shape };
}

/** @type {(index: number, length: number) => number} */
const fromEitherEnd = (index, length) => clamp(index < 0 ? length + index : index, 0, length);

/** @type {Record<string, (...operands: Tensor[]) => Tensor>} */
export const OPERATIONS = {
  // The commonest have loops of their own, which a browser makes several times as fast.
  add: looped((out, a, b) => {
    for (let i = 0; i < out.length; i++) out[i] = a[i] + b[i];
  }),
  subtract: looped((out, a, b) => {
    for (let i = 0; i < out.length; i++) out[i] = a[i] - b[i];
  }),
  multiply: looped((out, a, b) => {
    for (let i = 0; i < out.length; i++) out[i] = a[i] * b[i];
  }),
  where: looped((out, a, b, c) => {
    for (let i = 0; i < out.length; i++) out[i] = a[i] !== 0 ? b[i] : c[i];
  }),
  divide: each((a, b) => a / b),
  remainder: each((a, b) => (a % b !== 0 && a < 0 !== b < 0 ? (a % b) + b : a % b)),
  power: each((a, b) => (b === 2 ? a * a : a ** b)),
  minimum: each((a, b) => Math.min(a, b)),
  maximum: each((a, b) => Math.max(a, b)),
  negative: each((a) => -a),
  absolute: each(Math.abs),
  floor: each(Math.floor),
  sqrt: each(Math.sqrt),
  exp: each(Math.exp),
  expm1: each(Math.expm1),
  log: each(Math.log),
  log1p: each(Math.log1p),
  log10: each(Math.log10),
  arcsinh: each(Math.asinh),
  equal: each((a, b) => +(a === b)),
  less: each((a, b) => +(a < b)),
  less_equal: each((a, b) => +(a <= b)),
  greater: each((a, b) => +(a > b)),
  greater_equal: each((a, b) => +(a >= b)),
  logical_and: each((a, b) => +(a !== 0 && b !== 0)),
  logical_or: each((a, b) => +(a !== 0 || b !== 0)),
  logical_not: each((a) => +(a === 0)),

  matmul(a, b) {
    const inner = b.shape[0];
    if (b.shape.length > 2 || a.shape[a.shape.length - 1] !== inner) {
      throw new Error(`shapes do not multiply: (${a.shape}) (${b.shape})`);
    }
    const [outer, columns, left, right] = [a.shape.slice(0, -1), b.shape[1] ?? 1, a.data, b.data];
    const rows = sizeOf(outer);
    const data = zeros(rows * columns);
    for (let i = 0; i < rows; i++) {
      for (let k = 0; k < inner; k++) {
        const factor = left[i * inner + k];
        for (let j = 0; j < columns; j++) data[i * columns + j] += factor * right[k * columns + j];
      }
    }
    return { data, shape: [...outer, ...b.shape.slice(1)] };
  },

  /** A fractional index lies on the straight line between its neighbours. */
  at(a, { data: [index] }) {
    const position = Math.min(fromEitherEnd(index, a.shape[0]), a.shape[0] - 1);
    const [size, whole] = [a.data.length / a.shape[0], Math.floor(position)];
    const row = a.data.subarray(whole * size, (whole + 1) * size);
    const [share, next] = [position - whole, (whole + 1) * size];
    const data = share ? row.map((v, i) => v + share * (a.data[next + i] - v)) : row;
    return { data, shape: a.shape.slice(1) };
  },

  part: (a, { data: [j] }) => eachRow(a, (data, from, to) => data[(j < 0 ? to : from) + j]),
  length: (a) => eachRow(a, (data, from, to) => Math.hypot(...data.subarray(from, to))),
  sum: (a) =>
    eachRow(a, (data, from, to) => {
      let total = 0;
      for (let i = from; i < to; i++) total += data[i];
      return total;
    }),

  slice(a, ...ends) {
    const [width, outer] = [a.shape[a.shape.length - 1], a.shape.slice(0, -1)];
    const [start, stop] = ends.map((end) => fromEitherEnd(end.data[0], width));
    const kept = Math.max(stop - start, 0);
    const data = zeros(sizeOf(outer) * kept);
    for (let i = 0; i < data.length; i++) {
      data[i] = a.data[Math.floor(i / kept) * width + start + (i % kept)];
    }
    return { data, shape: [...outer, kept] };
  },

  expand({ data, shape }, { data: [after] }) {
    const at = shape.length - after;
    return { data, shape: [...shape.slice(0, at), 1, ...shape.slice(at)] };
  },

  stack(...parts) {
    const shape = commonShape(parts);
    const data = zeros(sizeOf(shape) * parts.length);
    parts.forEach((part, j) => {
      const column = broadcast(part, shape);
      for (let i = 0; i < column.length; i++) data[i * parts.length + j] = column[i];
    });
    return { data, shape: [...shape, parts.length] };
  },
};

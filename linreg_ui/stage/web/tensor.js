// The few array operations from which Python builds look-ups and linear or quadratic forms.

import { clamp } from "./dom.js";

/** @type {(value: number) => Tensor} */
export const scalar = (value) => ({ data: Float64Array.of(value), shape: [] });

/** @type {(parts: Tensor[]) => Tensor} */
const largest = (parts) => parts.reduce((a, b) => (b.shape.length > a.shape.length ? b : a));

/**
 * The smaller operand repeats along the leading axes of the larger.
 * @type {(combine: (a: number, b: number) => number) => (a: Tensor, b: Tensor) => Tensor}
 */
const elementwise = (combine) => (a, b) => {
  const { shape, data: like } = largest([a, b]);
  const data = new Float64Array(like.length);
  for (let i = 0; i < data.length; i++) {
    data[i] = combine(a.data[i % a.data.length], b.data[i % b.data.length]);
  }
  return { data, shape };
};

/** @type {(a: Tensor, reduce: (row: Numbers) => number) => Tensor} */
function eachRow(a, reduce) {
  const width = a.shape[a.shape.length - 1];
  const data = new Float64Array(a.data.length / width);
  for (let i = 0; i < data.length; i++)
    data[i] = reduce(a.data.subarray(i * width, (i + 1) * width));
  return { data, shape: a.shape.slice(0, -1) };
}

/** @type {Record<string, (...operands: Tensor[]) => Tensor>} */
export const OPERATIONS = {
  add: elementwise((a, b) => a + b),
  multiply: elementwise((a, b) => a * b),

  product(a, b) {
    const inner = b.shape[0];
    const [rows, columns] = [a.data.length / inner, b.data.length / inner];
    const data = new Float64Array(rows * columns);
    for (let i = 0; i < rows; i++) {
      for (let k = 0; k < inner; k++) {
        const factor = a.data[i * inner + k];
        for (let j = 0; j < columns; j++) data[i * columns + j] += factor * b.data[k * columns + j];
      }
    }
    return { data, shape: [...a.shape.slice(0, -1), ...b.shape.slice(1)] };
  },

  /** A fractional index lies on the straight line between its neighbours. */
  at(a, index) {
    const position = clamp(index.data[0], 0, a.shape[0] - 1);
    const [size, whole] = [a.data.length / a.shape[0], Math.floor(position)];
    const row = a.data.subarray(whole * size, (whole + 1) * size);
    const [share, next] = [position - whole, (whole + 1) * size];
    const data = share ? row.map((v, i) => v + share * (a.data[next + i] - v)) : row;
    return { data, shape: a.shape.slice(1) };
  },

  part: (a, index) => eachRow(a, (row) => row[index.data[0]]),
  length: (a) => eachRow(a, (row) => Math.hypot(...row)),

  stack(...parts) {
    const { shape, data: like } = largest(parts);
    const data = new Float64Array(like.length * parts.length);
    parts.forEach(({ data: part }, j) => {
      for (let i = 0; i < like.length; i++) data[i * parts.length + j] = part[i % part.length];
    });
    return { data, shape: [...shape, parts.length] };
  },
};

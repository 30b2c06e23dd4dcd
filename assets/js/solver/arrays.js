// Small helpers for lists of numbers.

export const UNLABELLED = -1;

/** 0, 1, …. `Array.from` would take ten times as long. @param {number} count */
export function range(count) {
  const numbers = [];
  for (let at = 0; at < count; at++) numbers.push(at);
  return numbers;
}

/** @param {number[]} values */
export function sum(values) {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

/** @type {(table: number[][]) => number[][]} */
export const transposed = (table) => table[0].map((_, column) => table.map((row) => row[column]));

/** NaN for an empty list. @type {(values: (number | boolean)[]) => number} */
export const mean = (values) => sum(values.map((value) => +value)) / values.length;

/** The places at which a test holds. @type {<T>(items: T[], test: (item: T, at: number) => unknown) => number[]} */
export const where = (items, test) => range(items.length).filter((at) => test(items[at], at));

/** Of equal values, the first wins, as in NumPy. @param {number[]} values */
export function argmax(values) {
  let best = 0;
  for (let at = 1; at < values.length; at++) if (values[at] > values[best]) best = at;
  return best;
}

/** Python's `round`: a half goes to the even number. @param {number} value */
export function roundToEven(value) {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

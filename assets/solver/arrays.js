// Small helpers for lists of numbers.

export const UNLABELLED = -1;

/** @type {(count: number) => number[]} */
export const range = (count) => Array.from({ length: count }, (_, at) => at);

/** @type {(values: number[]) => number} */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** NaN for an empty list. @type {(values: (number | boolean)[]) => number} */
export const mean = (values) => sum(values.map(Number)) / values.length;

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

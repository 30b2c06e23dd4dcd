// Products of matrices, and linear systems. They run on every frame of a drag, and a library takes several times as long.

/** @import { Matrix, Numbers, Table } from "./types.js" */
import { range } from "./arrays.js";

/** @type {(rows: number, columns: number) => Matrix} */
export function zeros(rows, columns) {
  const cells = new Float64Array(rows * columns);
  return range(rows).map((row) => cells.subarray(row * columns, (row + 1) * columns));
}

/** @type {(rows: Numbers[]) => Matrix} */
export function transpose(rows) {
  const columns = zeros(rows[0].length, rows.length);
  for (let row = 0; row < rows.length; row++) {
    const cells = rows[row];
    for (let column = 0; column < columns.length; column++) columns[column][row] = cells[column];
  }
  return columns;
}

/** The matrix with these columns, in plain arrays. @type {(columns: Matrix) => Table} */
export function fromColumns(columns) {
  return range(columns[0].length).map((row) => {
    const cells = [];
    for (let column = 0; column < columns.length; column++) cells.push(columns[column][row]);
    return cells;
  });
}

/** Adds `factor` times `other` to `total`. @type {(total: Float64Array, factor: number, other: Float64Array) => void} */
export function addScaled(total, factor, other) {
  for (let at = 0; at < total.length; at++) total[at] += factor * other[at];
}

/**
 * Of the entries from `start` up to `end`. Two sums do not have to wait for each other.
 * @type {(one: Float64Array, other: Float64Array, start: number, end: number) => number}
 */
function dot(one, other, start, end) {
  let even = 0, odd = 0, at = start;
  for (; at + 1 < end; at += 2) {
    even += one[at] * other[at];
    odd += one[at + 1] * other[at + 1];
  }
  return even + odd + (at < end ? one[at] * other[at] : 0);
}

/**
 * Fills two rows and four columns of `result`, so that each number that is read serves several sums.
 * A block that overhangs the matrix repeats its last row or column.
 * @type {(result: Matrix, left: Matrix, right: Matrix, row: number, column: number) => void}
 */
function multiplyBlock(result, left, right, row, column) {
  const below = Math.min(row + 1, left.length - 1), last = right.length - 1;
  const second = Math.min(column + 1, last), third = Math.min(column + 2, last), fourth = Math.min(column + 3, last);
  const a = left[row], b = left[below], p = right[column], q = right[second], r = right[third], s = right[fourth];
  let ap = 0, aq = 0, ar = 0, as = 0, bp = 0, bq = 0, br = 0, bs = 0;
  for (let at = 0; at < a.length; at++) {
    const ai = a[at], bi = b[at], pi = p[at], qi = q[at], ri = r[at], si = s[at];
    ap += ai * pi; aq += ai * qi; ar += ai * ri; as += ai * si;
    bp += bi * pi; bq += bi * qi; br += bi * ri; bs += bi * si;
  }
  const upper = result[row], lower = result[below];
  upper[column] = ap; upper[second] = aq; upper[third] = ar; upper[fourth] = as;
  lower[column] = bp; lower[second] = bq; lower[third] = br; lower[fourth] = bs;
}

/** left · right': each row of the one with each row of the other. @type {(left: Matrix, right: Matrix) => Matrix} */
export function rowProducts(left, right) {
  const result = zeros(left.length, right.length);
  for (let column = 0; column < right.length; column += 4)
    for (let row = 0; row < left.length; row += 2) multiplyBlock(result, left, right, row, column);
  return result;
}

/** The same in half the time, where the result is symmetric. @type {(left: Matrix, right: Matrix) => Matrix} */
export function symmetricRowProducts(left, right) {
  const result = zeros(left.length, left.length);
  for (let column = 0; column < left.length; column += 4)
    for (let row = column; row < left.length; row += 2) multiplyBlock(result, left, right, row, column);
  for (let row = 0; row < left.length; row++)
    for (let column = 0; column < row; column++) result[column][row] = result[row][column];
  return result;
}

/** @typedef {(side: Float64Array) => Float64Array} Solve Gives the x of square · x = side. */

/** With the upper triangle of `factors`, in place. @type {(factors: Matrix, x: Float64Array) => Float64Array} */
function substituteBack(factors, x) {
  for (let row = x.length - 1; row >= 0; row--)
    x[row] = (x[row] - dot(factors[row], x, row + 1, x.length)) / factors[row][row];
  return x;
}

/**
 * For a symmetric matrix, which it uses up. Null if a pivot is not above `smallestPivot`.
 * @type {(square: Matrix, smallestPivot: number) => Solve | null}
 */
export function cholesky(square, smallestPivot) {
  for (let step = 0; step < square.length; step++) {
    const own = square[step];
    const pivot = own[step] - dot(own, own, 0, step);
    if (!(pivot > smallestPivot)) return null;
    own[step] = Math.sqrt(pivot);
    for (let row = step + 1; row < square.length; row++)
      square[row][step] = own[row] = (own[row] - dot(square[row], own, 0, step)) / own[step];
  }
  return (side) => {
    const x = new Float64Array(side.length);
    for (let row = 0; row < x.length; row++) x[row] = (side[row] - dot(square[row], x, 0, row)) / square[row][row];
    return substituteBack(square, x);
  };
}

/** LU with partial pivoting, for any matrix, which it uses up. @type {(square: Matrix) => Solve} */
export function lu(square) {
  const size = square.length;
  const [order, column] = [range(size), new Float64Array(size)];
  for (let step = 0; step < size; step++) {
    let best = step;
    for (let row = 0; row < size; row++) {
      square[row][step] = column[row] = square[row][step] - dot(square[row], column, 0, Math.min(row, step));
      if (row > step && Math.abs(column[row]) > Math.abs(column[best])) best = row;
    }
    [square[step], square[best], order[step], order[best]] = [square[best], square[step], order[best], order[step]];
    for (let row = step + 1; row < size; row++) square[row][step] /= square[step][step];
  }
  return (side) => {
    const x = new Float64Array(size);
    for (let row = 0; row < size; row++) x[row] = side[order[row]] - dot(square[row], x, 0, row);
    return substituteBack(square, x);
  };
}

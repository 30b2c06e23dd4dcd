// The learner: least squares on the targets, kept smooth along its own graph. The reference is model/learner.py.

/** @import { Graph, Matrix, Numbers, Table } from "./types.js" */
/** @import { Solve } from "./matrices.js" */
/**
 * @typedef {object} Learner
 * @property {(targets: Table) => Table} fit From P to Θ.
 * @property {(inputs: Float64Array) => number[]} influence From a row of a design matrix to h, such that its scores are h'P.
 *
 * @typedef {object} Solvers With S = A'MA + αA'LA + βI. Each takes and gives a matrix as a list of its columns.
 * @property {(columns: Matrix) => Matrix} solve From B to S⁻¹A'B.
 * @property {(columns: Matrix) => Matrix} solveTransposed From B to AS⁻¹B.
 */
import { sum, where } from "./arrays.js";
import { addScaled, cholesky, fromColumns, lu, rowProducts, symmetricRowProducts, transpose, zeros } from "./matrices.js";
import { InputError, message, short } from "./words.js";

// Of a system whose diagonal is 1. A smaller pivot is what rounding leaves of a zero.
const SMALLEST_PIVOT = 1e-13;

/** A = [X, 1]. @type {(features: Numbers[]) => Matrix} */
export function designMatrix(features) {
  const design = zeros(features.length, features[0].length + 1);
  design.forEach((row, at) => row.fill(1).set(features[at]));
  return design;
}

/** The scores AΘ. @type {(design: Matrix, theta: Table) => Table} */
export const times = (design, theta) => fromColumns(rowProducts(transpose(theta), design));

/** L times a matrix that has a row for each point. @type {(graph: Graph, rows: Matrix) => Matrix} */
function laplacianTimes(graph, rows) {
  const result = zeros(rows.length, rows[0].length);
  graph.forEach(({ to, weights }, point) => {
    addScaled(result[point], sum(weights), rows[point]);
    to.forEach((other, at) => addScaled(result[point], -weights[at], rows[other]));
  });
  return result;
}

/** A on the training rows. Its products are most of the work and need no labels, so it keeps them. */
export class TrainingDesign {
  /** @type {WeakMap<Graph, Matrix>} */
  #roughness = new WeakMap();

  /** @param {Matrix} rows */
  constructor(rows) {
    this.rows = rows;
    this.columns = transpose(rows);
    this.isWide = this.columns.length > rows.length;
    const fewer = this.isWide ? rows : this.columns;
    /** A'A, or AA' if A is wide. */
    this.gram = symmetricRowProducts(fewer, fewer);
  }

  /** A'B, by columns. @param {Matrix} sides B, by columns. */
  transposeTimes(sides) {
    const used = where(this.rows, (_, point) => sides.some((side) => side[point] !== 0));
    if (used.length > this.rows.length / 4) return rowProducts(sides, this.columns);
    // For the learner alone, B is 0 but on the few labelled rows.
    const result = zeros(sides.length, this.columns.length);
    for (const point of used) sides.forEach((side, at) => addScaled(result[at], side[point], this.rows[point]));
    return result;
  }

  /** A'LA, or LAA' if A is wide. @param {Graph} graph */
  roughness(graph) {
    const product =
      this.#roughness.get(graph) ??
      (this.isWide
        ? laplacianTimes(graph, this.gram)
        : symmetricRowProducts(this.columns, transpose(laplacianTimes(graph, this.rows))));
    this.#roughness.set(graph, product);
    return product;
  }
}

/** @param {number} ridge */
const singular = (ridge) => new InputError(message("refusal.singular", { ridge: short(ridge) }));

/**
 * A'MA. Most rows share the least weight, so only the others are multiplied out.
 * @type {(design: TrainingDesign, weights: number[]) => Matrix}
 */
function weightedGram({ rows, gram }, weights) {
  const least = Math.min(...weights);
  const heavier = where(weights, (weight) => weight > least);
  const columns = zeros(gram.length, heavier.length);
  heavier.forEach((point, at) => {
    const root = Math.sqrt(weights[point] - least);
    for (let column = 0; column < columns.length; column++) columns[column][at] = root * rows[point][column];
  });
  const product = symmetricRowProducts(columns, columns);
  product.forEach((row, at) => addScaled(row, least, gram[at]));
  return product;
}

/** @type {(design: TrainingDesign, system: Matrix, ridge: number) => Solvers} */
function columnSpaceSolvers(design, system, ridge) {
  // A unit diagonal, so that columns in different units do not look singular.
  const scale = Float64Array.from(system, (row, at) => Math.sqrt(row[at]));
  if (!scale.every((value) => value > 0)) throw singular(ridge);
  system.forEach((row, at) => {
    for (let column = 0; column < row.length; column++) row[column] /= scale[at] * scale[column];
  });
  const solve = cholesky(system, SMALLEST_PIVOT);
  if (!solve) throw singular(ridge);
  /** @param {Float64Array} vector */
  const scaled = (vector) => vector.map((value, at) => value / scale[at]);
  /** @param {Float64Array} side */
  const inverse = (side) => scaled(solve(scaled(side)));
  return {
    solve: (targets) => design.transposeTimes(targets).map(inverse),
    solveTransposed: (inputs) => rowProducts(inputs.map(inverse), design.rows),
  };
}

/**
 * Θ = A'((M + αL)AA' + βI)⁻¹ MP is the same Θ from a smaller system.
 * @type {(design: TrainingDesign, system: Matrix, ridge: number) => Solvers}
 */
function rowSpaceSolvers(design, system, ridge) {
  if (ridge === 0) throw singular(ridge);
  const [turned, solve] = [transpose(system), lu(system)];
  /** @type {Solve | undefined} */
  let solveTurned;
  return {
    solve: (targets) => design.transposeTimes(targets.map(solve)),
    solveTransposed: (inputs) => rowProducts(inputs, design.rows).map((solveTurned ??= lu(turned))),
  };
}

/**
 * Eq. 7, Θ = (A'MA + αA'LA + βI)⁻¹ A'MP, factorised once. `weights` are the diagonal of M.
 * @type {(design: TrainingDesign, graph: Graph, weights: number[], smoothness: number, ridge: number) => Learner}
 */
export function learner(design, graph, weights, smoothness, ridge) {
  const system = design.isWide
    ? design.gram.map((row, point) => row.map((value) => weights[point] * value))
    : weightedGram(design, weights);
  design.roughness(graph).forEach((row, at) => {
    addScaled(system[at], smoothness, row);
    system[at][at] += ridge;
  });
  const { solve, solveTransposed } = (design.isWide ? rowSpaceSolvers : columnSpaceSolvers)(design, system, ridge);
  /** @param {Float64Array} column */
  const weigh = (column) => {
    for (let point = 0; point < column.length; point++) column[point] *= weights[point];
    return column;
  };
  return {
    fit: (targets) => fromColumns(solve(transpose(targets).map(weigh))),
    influence: (inputs) => [...weigh(solveTransposed([inputs])[0])],
  };
}

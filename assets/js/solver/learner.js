// The learner: least squares on the targets, kept smooth along its own graph. The reference is model/learner.py.

/** @import { Graph, Table } from "./types.js" */
import { CholeskyDecomposition, LuDecomposition, Matrix } from "ml-matrix";
import { addTimes, transposed } from "./arrays.js";
import { InputError, message, short } from "./words.js";

// Of a system whose diagonal is 1. A smaller pivot is what rounding leaves of a zero.
const SMALLEST_PIVOT = 1e-13;

/** A = [X, 1]. @type {(features: Table) => Table} */
export const designMatrix = (features) => features.map((row) => [...row, 1]);

/**
 * A product of matrices. It runs on every frame of a drag, and the library's takes several times as long.
 * @type {(left: Table, right: Table) => Table}
 */
export function times(left, right) {
  return left.map((row) => {
    const total = right[0].map(() => 0);
    for (let at = 0; at < row.length; at++) addTimes(total, row[at], right[at]);
    return total;
  });
}

/** (M + αL)A. @type {(design: Table, graph: Graph, weights: number[], smoothness: number) => Table} */
function penalised(design, graph, weights, smoothness) {
  return design.map((own, point) => {
    const row = own.map((value) => weights[point] * value);
    graph[point].to.forEach((other, at) => {
      const [pull, theirs] = [smoothness * graph[point].weights[at], design[other]];
      for (let column = 0; column < row.length; column++) row[column] += pull * (own[column] - theirs[column]);
    });
    return row;
  });
}

/**
 * Eq. 7, Θ = (A'MA + αA'LA + βI)⁻¹ A'MP, factorised once.
 * @type {(design: Table, graph: Graph, weights: number[], smoothness: number, ridge: number)
 *   => {fit: (targets: Table) => Table, influence: (inputs: number[]) => number[]}}
 */
export function learner(design, graph, weights, smoothness, ridge) {
  const [turned, pulled] = [transposed(design), penalised(design, graph, weights, smoothness)];
  const singular = () => new InputError(message("refusal.singular", { ridge: short(ridge) }));
  /** @type {(targets: Table) => Table} */
  const weighted = (targets) => targets.map((row, point) => row.map((value) => weights[point] * value));
  /** @type {(square: Table) => Matrix} */
  const withRidge = (square) => Matrix.eye(square.length, square.length, ridge).add(square);
  if (turned.length > design.length) {
    // Θ = A'((M + αL)AA' + βI)⁻¹ MP is the same Θ from a smaller system.
    if (ridge === 0) throw singular();
    const square = withRidge(times(pulled, turned));
    const factors = new LuDecomposition(square);
    return {
      fit: (targets) => times(turned, factors.solve(new Matrix(weighted(targets))).to2DArray()),
      influence: (inputs) =>
        weighted(new LuDecomposition(square.transpose()).solve(new Matrix(times([inputs], turned)).transpose()).to2DArray()).flat(),
    };
  }
  const system = withRidge(times(turned, pulled));
  // A unit diagonal, so that columns in different units do not look singular.
  const scale = system.diag().map(Math.sqrt);
  if (!scale.every((value) => value > 0)) throw singular();
  system.divRowVector(scale).divColumnVector(scale);
  const factors = new CholeskyDecomposition(Matrix.add(system, system.transpose()).div(2));
  if (!factors.lowerTriangularMatrix.diag().every((root) => root * root > SMALLEST_PIVOT)) throw singular();
  /** @type {(sides: Table) => Table} */
  const inverse = (sides) => factors.solve(new Matrix(sides).divColumnVector(scale)).divColumnVector(scale).to2DArray();
  return {
    fit: (targets) => inverse(times(turned, weighted(targets))),
    influence: (inputs) => weighted(times(design, inverse(transposed([inputs])))).flat(),
  };
}

// The learner: least squares on the targets, kept smooth along its own graph. The reference is model/learner.py.

/** @import { Graph, Table } from "./types.js" */
import { CholeskyDecomposition, LuDecomposition, Matrix } from "ml-matrix";
import { InputError, say, short } from "./words.js";

// Of a system whose diagonal is 1. A smaller pivot is what rounding leaves of a zero.
const SMALLEST_PIVOT = 1e-13;

/** A = [X, 1]. @type {(features: Table) => Matrix} */
export const designMatrix = (features) => new Matrix(features.map((row) => [...row, 1]));

/** (M + αL)A, row by row. @type {(design: Table, graph: Graph, weights: number[], smoothness: number) => Matrix} */
function penalised(design, graph, weights, smoothness) {
  const rows = design.map((own, point) => {
    const row = own.map((value) => weights[point] * value);
    graph[point].to.forEach((other, at) => {
      const [pull, theirs] = [smoothness * graph[point].weights[at], design[other]];
      for (let column = 0; column < row.length; column++) row[column] += pull * (own[column] - theirs[column]);
    });
    return row;
  });
  return new Matrix(rows);
}

/**
 * Eq. 7, Θ = (A'MA + αA'LA + βI)⁻¹ A'MP, factorised once. It gives the function from targets P to Θ.
 * @type {(design: Matrix, graph: Graph, weights: number[], smoothness: number, ridge: number) => (targets: Table) => Matrix}
 */
export function learner(design, graph, weights, smoothness, ridge) {
  const [turned, pulled] = [design.transpose(), penalised(design.to2DArray(), graph, weights, smoothness)];
  const singular = () => new InputError(say("refusal.singular", { ridge: short(ridge) }));
  /** @param {Table} targets */
  const weighted = (targets) => new Matrix(targets).mulColumnVector(weights);
  if (design.columns > design.rows) {
    // Θ = A'((M + αL)AA' + βI)⁻¹ MP is the same Θ from a smaller system.
    if (ridge === 0) throw singular();
    const factors = new LuDecomposition(pulled.mmul(turned).add(Matrix.eye(design.rows, design.rows, ridge)));
    return (targets) => turned.mmul(factors.solve(weighted(targets)));
  }
  const system = turned.mmul(pulled).add(Matrix.eye(design.columns, design.columns, ridge));
  // A unit diagonal, so that columns in different units do not look singular.
  const scale = system.diag().map(Math.sqrt);
  if (!scale.every((value) => value > 0)) throw singular();
  system.divRowVector(scale).divColumnVector(scale);
  const factors = new CholeskyDecomposition(Matrix.add(system, system.transpose()).div(2));
  if (!factors.lowerTriangularMatrix.diag().every((root) => root * root > SMALLEST_PIVOT)) throw singular();
  return (targets) => factors.solve(turned.mmul(weighted(targets)).divColumnVector(scale)).divColumnVector(scale);
}

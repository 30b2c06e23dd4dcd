// The k-nearest-neighbour graph, and what a label can reach on it. The reference is model/graph.py.

/** @import { Graph, Neighbours, Width } from "./types.js" */
import { UNLABELLED, range } from "./arrays.js";

// Below this a number has lost its digits, so such a weight counts as none.
const SMALLEST_NORMAL = 2 ** -1022;

/**
 * `reach` is the squared distance to the last neighbour.
 * @type {(squared: number, reach: number, width: Width) => number}
 */
function edgeWeight(squared, reach, width) {
  return Math.exp(width === "local" ? (-4 * squared) / (reach || 1) : -squared / width / width / 2);
}

/**
 * W = max(W, W') over each point's first k neighbours.
 * @type {(neighbours: Neighbours, k: number, width: Width) => Graph}
 */
export function linkNeighbours(neighbours, k, width) {
  const [unsorted, graph] = [0, 1].map(() => /** @type {Graph} */ (neighbours.map(() => ({ to: [], weights: [] }))));
  /** @type {(edges: Graph[number], other: number, weight: number) => void} */
  const add = ({ to, weights }, other, weight) => void (to.push(other), weights.push(weight));
  neighbours.forEach(({ to, squared }, point) => {
    const count = Math.min(k, to.length);
    for (let at = 0; at < count; at++) {
      const weight = edgeWeight(squared[at], squared[count - 1], width);
      if (weight < SMALLEST_NORMAL) continue;
      add(unsorted[point], to[at], weight);
      add(unsorted[to[at]], point, weight);
    }
  });
  // Turning every edge round sorts the lists, which puts the two weights of one edge side by side.
  unsorted.forEach(({ to, weights }, point) =>
    to.forEach((other, at) => {
      const [edges, last] = [graph[other], graph[other].to.length - 1];
      if (last >= 0 && edges.to[last] === point) edges.weights[last] = Math.max(edges.weights[last], weights[at]);
      else add(edges, point, weights[at]);
    }),
  );
  return graph;
}

/** Each edge once. @type {(graph: Graph) => [number, number][]} */
export function edgeList(graph) {
  /** @type {[number, number][]} */
  const edges = [];
  graph.forEach(({ to }, point) => to.forEach((other) => other > point && edges.push([point, other])));
  return edges;
}

/** The points of each connected piece. @type {(graph: Graph) => number[][]} */
export function components(graph) {
  const [seen, pieces] = [graph.map(() => false), /** @type {number[][]} */ ([])];
  for (const start of range(graph.length)) {
    if (seen[start]) continue;
    const piece = [start];
    seen[start] = true;
    for (const point of piece)
      for (const other of graph[point].to) if (!seen[other]) seen[other] = piece.push(other) > 0;
    pieces.push(piece);
  }
  return pieces;
}

/** The points with no path to a labelled point. @type {(graph: Graph, labels: number[]) => boolean[]} */
export function findUnreached(graph, labels) {
  const unreached = graph.map(() => false);
  for (const piece of components(graph)) {
    if (piece.every((point) => labels[point] === UNLABELLED)) for (const point of piece) unreached[point] = true;
  }
  return unreached;
}

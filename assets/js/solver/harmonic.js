// Eq. 2: every unlabelled point is the weighted average of its neighbours.
//
// The points are taken out of the graph one at a time. Each hands its edges on to its neighbours, which
// leaves their averages as they were. Nothing is ever subtracted, so a cluster that hangs on by a weight
// of 1e-200 is solved as exactly as any other. An iterative solver would lose it in the rounding.

/** @import { Graph, Table, Teaching } from "./types.js" */
import { UNLABELLED, argmax, range } from "./arrays.js";
import { findUnreached } from "./graph.js";
import { labelRow } from "./soft_labels.js";

/**
 * @typedef {object} Plan A link joins a point to one that is still its neighbour when its turn comes.
 * @property {number[]} order The point of each turn.
 * @property {Int32Array} turns The turn of each point.
 * @property {Int32Array} starts By turn, its first link. Its last is just before the next turn's first.
 * @property {Int32Array} earlier By link, the turn that it starts from.
 * @property {Int32Array} later By link, the turn that it leads to. These rise within a turn.
 * @property {Int32Array[]} arriving By turn, the links that lead to it.
 */
/** A plan suits any labels, so a label edit reuses it. @type {WeakMap<Graph, Plan>} */
const plans = new WeakMap();

/** @param {number} word */
function countBits(word) {
  word -= (word >>> 1) & 0x55555555;
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The point with the fewest neighbours always goes next, which makes few new edges. @type {(graph: Graph) => Plan} */
function planRemoval(graph) {
  const [n, words] = [graph.length, Math.ceil(graph.length / 32)];
  // One bit for each pair. Every point counts as its own neighbour.
  const linked = new Int32Array(n * words);
  graph.forEach(({ to }, point) =>
    [point, ...to].forEach((other) => (linked[point * words + (other >> 5)] |= 1 << other)),
  );
  const [degrees, turns] = [Int32Array.from(graph, ({ to }) => to.length + 1), new Int32Array(n)];
  const [order, neighbours] = [range(n), /** @type {number[][]} */ ([])];
  for (let turn = 0; turn < n; turn++) {
    let point = 0;
    for (let other = 1; other < n; other++) if (degrees[other] < degrees[point]) point = other;
    [order[turn], turns[point], degrees[point], neighbours[turn]] = [point, turn, n + 1, []];
    linked[point * words + (point >> 5)] &= ~(1 << point);
    for (let word = 0; word < words; word++) {
      for (let bits = linked[point * words + word]; bits; bits &= bits - 1)
        neighbours[turn].push(32 * word + 31 - Math.clz32(bits & -bits));
    }
    for (const other of neighbours[turn]) {
      linked[other * words + (point >> 5)] &= ~(1 << point);
      let degree = 0;
      for (let word = 0; word < words; word++)
        degree += countBits((linked[other * words + word] |= linked[point * words + word]));
      degrees[other] = degree;
    }
  }
  return { order, turns, ...linksOf(neighbours, turns) };
}

/** @param {number[][]} neighbours By turn. @param {Int32Array} turns */
function linksOf(neighbours, turns) {
  const starts = new Int32Array(neighbours.length + 1);
  neighbours.forEach(({ length }, turn) => (starts[turn + 1] = starts[turn] + length));
  const [earlier, later] = [0, 1].map(() => new Int32Array(starts[neighbours.length]));
  const arriving = neighbours.map(() => /** @type {number[]} */ ([]));
  neighbours.forEach((points, turn) => {
    const [first, end] = [starts[turn], starts[turn + 1]];
    points.forEach((point, at) => (later[first + at] = turns[point]));
    later.subarray(first, end).sort();
    earlier.fill(turn, first, end);
    for (let link = first; link < end; link++) arriving[later[link]].push(link);
  });
  return { starts, earlier, later, arriving: arriving.map((links) => new Int32Array(links)) };
}

/**
 * Adds `factor` times one row of a table to another. Rows lie end to end, `width` cells each.
 * @type {(cells: Float64Array, width: number, row: number, factor: number, other: number) => void}
 */
function addRow(cells, width, row, factor, other) {
  for (let to = row * width, from = other * width, end = to + width; to < end; to++, from++)
    cells[to] += factor * cells[from];
}

/**
 * @typedef {object} Removal What each point is the average of as it goes.
 * @property {Float64Array} degrees By turn.
 * @property {Float64Array} shares By link, its share of that degree.
 * @property {Float64Array} toLabels By turn and class, the share that leads to that class's labels.
 * @property {Float64Array} weightTo By later turn, the weight of the edge from the point that is going.
 */

/** Most of the work is this loop. @type {(plan: Plan, removal: Removal, classes: number, turn: number) => void} */
function takeOverEdges({ starts, earlier, later, arriving }, { degrees, shares, toLabels, weightTo }, classes, turn) {
  const links = arriving[turn];
  for (let at = 0; at < links.length; at++) {
    const from = earlier[links[at]];
    const weight = shares[links[at]] * degrees[from];
    if (!weight) continue;
    for (let link = links[at] + 1, end = starts[from + 1]; link < end; link++)
      weightTo[later[link]] += weight * shares[link];
    addRow(toLabels, classes, turn, weight, from);
  }
}

/** @type {(plan: Plan, removal: Removal, classes: number, turn: number) => void} */
function shareOutDegree({ starts, later }, { degrees, shares, toLabels, weightTo }, classes, turn) {
  let degree = 0;
  for (let cell = turn * classes; cell < (turn + 1) * classes; cell++) degree += toLabels[cell];
  for (let link = starts[turn]; link < starts[turn + 1]; link++) degree += weightTo[later[link]];
  for (let cell = turn * classes; cell < (turn + 1) * classes; cell++) toLabels[cell] /= degree;
  for (let link = starts[turn]; link < starts[turn + 1]; link++) {
    shares[link] = weightTo[later[link]] / degree;
    weightTo[later[link]] = 0;
  }
  degrees[turn] = degree;
}

/**
 * The last point has only labels left to average. The others follow from it, in reverse.
 * @type {(plan: Plan, removal: Removal, classes: number) => Float64Array}
 */
function scoresByTurn({ earlier, later }, { shares, toLabels }, classes) {
  const scores = toLabels.slice();
  for (let link = later.length - 1; link >= 0; link--) addRow(scores, classes, earlier[link], shares[link], later[link]);
  return scores;
}

/**
 * F. `codes` are places among the classes, and only `free` points are solved for.
 * @type {(graph: Graph, codes: number[], free: boolean[], classes: number) => Table}
 */
export function harmonic(graph, codes, free, classes) {
  const plan = plans.get(graph) ?? planRemoval(graph);
  plans.set(graph, plan);
  const { order, turns, later } = plan;
  const removal = {
    degrees: new Float64Array(graph.length),
    shares: new Float64Array(later.length),
    toLabels: new Float64Array(graph.length * classes),
    weightTo: new Float64Array(graph.length),
  };
  order.forEach((point, turn) => {
    if (!free[point]) return;
    const { to, weights } = graph[point];
    for (let at = 0; at < to.length; at++) {
      if (!free[to[at]]) removal.toLabels[turn * classes + codes[to[at]]] += weights[at];
      else if (turns[to[at]] > turn) removal.weightTo[turns[to[at]]] = weights[at];
    }
    takeOverEdges(plan, removal, classes, turn);
    shareOutDegree(plan, removal, classes, turn);
  });
  const [scores, columns] = [scoresByTurn(plan, removal, classes), range(classes)];
  return codes.map((code, point) =>
    free[point] ? columns.map((column) => scores[turns[point] * classes + column]) : labelRow(code, classes),
  );
}

/** @type {(labels: number[]) => number[]} */
export const labelledClasses = (labels) =>
  [...new Set(labels)].filter((code) => code !== UNLABELLED).sort((a, b) => a - b);

/** @type {(graph: Graph, labels: number[]) => Teaching} */
export function teach(graph, labels) {
  const [classes, unreached] = [labelledClasses(labels), findUnreached(graph, labels)];
  const free = labels.map((label, point) => label === UNLABELLED && !unreached[point]);
  const scores = harmonic(
    graph,
    labels.map((label) => classes.indexOf(label)),
    free,
    classes.length,
  );
  return {
    classes,
    scores,
    unreached,
    answers: scores.map((row, point) => (unreached[point] ? UNLABELLED : classes[argmax(row)])),
  };
}

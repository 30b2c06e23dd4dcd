// GDSSL on a few nodes, with every number kept. The references are studies/by_hand.py and scene/small_graph.py.

/** @import { Settings, Table } from "./types.js" */
import { UNLABELLED, argmax, range, sum } from "./arrays.js";
import { findUnreached, linkNeighbours } from "./graph.js";
import { harmonic } from "./harmonic.js";
import { TrainingDesign, designMatrix, learner, times } from "./learner.js";
import { findNeighbours, squaredDistance } from "./neighbours.js";
import { CLASS_NAMES, NODE_NAMES } from "./small_graph.js";
import { blend, labelRow, soften } from "./soft_labels.js";
import { message, short } from "./words.js";
import { enoughDecimals, number, operands } from "./working.js";

const [WIDTH, SMOOTHNESS, RIDGE] = [2, 0.1, 0.1];
// Scores that are closer than this are equal.
const TIE = 1e-9;

/** @param {Settings} settings */
export function work(settings) {
  const nodes = settings.nodes.split(".");
  const [points, labels] = [
    nodes.map(([x, y]) => [Number(x), Number(y)]),
    nodes.map((node) => CLASS_NAMES.indexOf(node[2])),
  ];
  const neighbours = findNeighbours(points.map((point) => Float64Array.from(point)), settings.hand_k);
  const graph = linkNeighbours(neighbours, settings.hand_k, WIDTH);
  const [unreached, degrees] = [findUnreached(graph, labels), graph.map(({ weights }) => sum(weights))];
  const free = labels.map((label, node) => label === UNLABELLED && !unreached[node]);
  const given = labels.map((label) => [Number(label === 0), Number(label === 1)]);
  /** @type {(node: number, column: number) => number} */
  const averaged = (node, column) =>
    sum(graph[node].to.map((other, at) => (graph[node].weights[at] / degrees[node]) * given[other][column]));
  const firstStep = given.map((row, node) =>
    labels[node] === UNLABELLED ? [averaged(node, 0), averaged(node, 1)] : row,
  );
  const [scores, labelRows] = [harmonic(graph, labels, free, 2), labels.map((label) => labelRow(label, 2))];
  const soft = scores.map((row) => soften(row, settings.hand_T));
  const targets = soft.map((row, node) => blend(labelRows[node], row, settings.hand_lambda));
  const theta = learner(
    new TrainingDesign(designMatrix(points)),
    graph,
    labels.map(() => 1),
    SMOOTHNESS,
    RIDGE,
  ).fit(targets);
  const square = graph.map(({ to, weights }) => range(points.length).map((other) => weights[to.indexOf(other)] ?? 0));
  const walkStart = Math.min(NODE_NAMES.indexOf(settings.walk_from), points.length - 1);
  const steps = { firstStep, scores, labelRows, soft, targets, theta };
  return { settings, points, labels, graph, square, degrees, unreached, free, given, walkStart, ...steps };
}

/** Each node's class, or UNLABELLED at a tie. @type {(scores: Table) => number[]} */
export const teachersAnswers = (scores) =>
  scores.map((row) => (Math.abs(row[0] - row[1]) <= 1e-8 + 1e-5 * row[1] ? UNLABELLED : argmax(row)));

/** The weight of the edges that leave class A, as the teacher answers. @param {ReturnType<typeof work>} run */
function cut({ square, scores }) {
  const inClass = teachersAnswers(scores).map((answer) => answer === 0);
  return sum(square.flatMap((row, node) => row.filter((_, other) => inClass[node] && !inClass[other])));
}

/** What a lesson can quote or ask for. @type {Record<string, (run: ReturnType<typeof work>) => number>} */
export const HAND_NUMBERS = {
  node_weight: (run) => Math.max(...run.square[run.walkStart]),
  node_degree: (run) => run.degrees[run.walkStart],
  node_step: (run) => run.firstStep[run.walkStart][0],
  walk_score: (run) => run.scores[run.walkStart][0],
  node_soft_label: (run) => run.soft[run.walkStart][0],
  node_target: (run) => run.targets[run.walkStart][0],
  hand_cut: cut,
};

/** The learner's rule, as the lead of class A's score over class B's. @type {(points: Table, theta: Table) => string} */
function line(points, theta) {
  /** @type {(factors: number[]) => number[]} */
  const leadsBy = ([across, up, offset]) => points.map(([x, y]) => across * x + up * y + offset);
  const rule = theta.map(([a, b]) => a - b);
  const leads = leadsBy(rule);
  /** @param {number[]} shown */
  const givesEachAnswer = (shown) =>
    leadsBy(shown).every((lead, at) => Math.abs(leads[at]) <= TIE || Math.sign(leads[at]) * lead > TIE / 2);
  const decimals = enoughDecimals(rule, givesEachAnswer, 3);
  const [across, up, offset] = rule.map((value) => number(value, decimals));
  return message("by_hand.line_example", { terms: `${across} x + ${up} y + ${offset}`.replaceAll("+ −", "− ") });
}

/**
 * By the names of the `stage` setting: what to do, the table that comes out, and one number in full.
 * @param {ReturnType<typeof work>} run
 */
export function stages({
  settings,
  points,
  graph,
  square,
  degrees,
  free,
  given,
  firstStep,
  scores,
  labelRows,
  soft,
  targets,
  theta,
}) {
  const [names, node] = [
    [...NODE_NAMES.slice(0, points.length)],
    argmax(free.map((open, at) => Number(open) * (1 + Number(firstStep[at][0].toFixed(9))))),
  ];
  const [{ to, weights }, T, spread] = [graph[node], short(settings.hand_T), 2 * WIDTH ** 2];
  const [weight, rest] = [settings.hand_lambda, 1 - settings.hand_lambda].map((share) => short(share));
  /** @type {(headings: string[], ...parts: Table[]) => string[][]} */
  const table = (headings, ...parts) => [
    headings,
    ...names.map((name, at) => [name, ...parts.flatMap((part) => part[at].map((value) => number(value)))]),
  ];
  /** @type {(...symbols: string[]) => string[]} */
  const byClass = (...symbols) => symbols.flatMap((symbol) => CLASS_NAMES.map((name) => `${symbol}(${name})`));
  /** @type {(sentence: string, result: number, words: object) => string} */
  const example = (sentence, result, words) => message(sentence, { node: names[node], result: number(result), ...words });
  /** @type {(symbol: string, values: Table, result: Table) => string} */
  const averaged = (symbol, values, result) => {
    if (!free[node]) return message("by_hand.no_average");
    const [degree, ...factors] = operands(
      [degrees[node], ...to.flatMap((other, at) => [weights[at], values[other][0]])],
      ([total, ...shown]) => sum(to.map((_, at) => shown[2 * at] * shown[2 * at + 1])) / total,
      result[node][0],
    );
    const terms = to.map((_, at) => `${factors[2 * at]} × ${factors[2 * at + 1]}`).join(" + ");
    return example("by_hand.average", result[node][0], { symbol, terms, degree });
  };
  const [first, second] = operands(scores[node], (shown) => soften(shown, settings.hand_T)[0], soft[node][0]);
  const [label, share] = operands(
    [labelRows[node][0], soft[node][0]],
    ([y, s]) => blend([y], [s], settings.hand_lambda)[0],
    targets[node][0],
  );
  return {
    weights: {
      task: message("by_hand.weights", { k: settings.hand_k, spread }),
      table: table(["W", ...names], square),
      example: example("by_hand.weights_example", weights[0], {
        other: names[to[0]],
        spread,
        squared: squaredDistance(Float64Array.from(points[node]), Float64Array.from(points[to[0]])),
      }),
    },
    laplacian: {
      task: message("by_hand.laplacian"),
      table: table(
        ["L", ...names],
        square.map((row, at) => row.map((value, other) => (other === at ? degrees[at] : -value))),
      ),
      example: example("by_hand.laplacian_example", degrees[node], {
        terms: operands(weights, sum, degrees[node]).join(" + "),
      }),
    },
    step: {
      task: message("by_hand.step"),
      table: table(
        ["node", "D", ...byClass("F₁")],
        degrees.map((degree) => [degree]),
        firstStep,
      ),
      example: averaged("F₁", given, firstStep),
    },
    solve: {
      task: message("by_hand.solve"),
      table: table(["node", ...byClass("F")], scores),
      example: averaged("F", scores, scores),
    },
    softmax: {
      task: message("by_hand.softmax", { T }),
      table: table(["node", ...byClass("S")], soft),
      example: example("by_hand.softmax_example", soft[node][0], { first, second, T }),
    },
    targets: {
      task: message("by_hand.targets", { weight }),
      table: table(["node", ...byClass("Y", "P")], labelRows, targets),
      example: example("by_hand.targets_example", targets[node][0], { weight, rest, label, soft: share }),
    },
    line: {
      task: message("by_hand.line", { alpha: SMOOTHNESS, beta: RIDGE }),
      table: table(["node", ...byClass("fit")], times(designMatrix(points), theta)),
      example: line(points, theta),
    },
  };
}

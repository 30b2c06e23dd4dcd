// What is measured on a scene. The references are studies/scoring.py and lessons/quantities.py.

/** @import { Fit, Scene, Side } from "./scene.js" */
/** @import { Numbers, Table } from "./types.js" */
import { UNLABELLED, argmax, mean, range, where } from "./arrays.js";
import { HAND_NUMBERS, work } from "./by_hand.js";
import { components, edgeList, findUnreached } from "./graph.js";
import { soften } from "./soft_labels.js";
import { counted, percent } from "./words.js";
import { number } from "./working.js";

/**
 * Whether each of `places` is answered rightly, less those of unknown class.
 * @type {(answers: Numbers, truth: Numbers, places: number[]) => boolean[]}
 */
export const rightAt = (answers, truth, places) =>
  places.filter((at) => truth[at] !== UNLABELLED).map((at) => answers[at] === truth[at]);

/** @type {(scene: Scene) => number[]} */
export const unlabelledPoints = (scene) => where(scene.labels, (label) => label === UNLABELLED);

/** @type {(scene: Scene, fit: Fit) => number} */
export const onTest = (scene, { answers }) => mean(rightAt(answers, scene.dataset.truth, scene.split.test));

/** `answers` run over the training points. @type {(scene: Scene, answers: number[]) => number} */
export const onUnlabelled = (scene, answers) => mean(rightAt(answers, scene.truth, unlabelledPoints(scene)));

/** @param {Scene} scene @param {Side} side */
export function summariseGraph(scene, side) {
  const [graph, { truth }] = [scene.graph(side), scene];
  const edges = edgeList(graph);
  const across = edges.filter(([a, b]) => truth[a] !== truth[b] && Math.min(truth[a], truth[b]) !== UNLABELLED).length;
  return { edges: edges.length, across, pieces: components(graph), unreached: findUnreached(graph, scene.labels) };
}

/** The test points that only the taught learner gets right, and those it alone gets wrong. @param {Scene} scene */
export function teachingChange(scene) {
  const [before, after] = [scene.alone, scene.taught].map(({ answers }) =>
    rightAt(answers, scene.dataset.truth, scene.split.test),
  );
  const [fixed, broken] = [true, false].map(
    (now) => where(after, (right, at) => right === now && before[at] !== now).length,
  );
  return {
    before: mean(before),
    after: mean(after),
    gain: mean(after) - mean(before),
    count: after.length,
    fixed,
    broken,
  };
}

/** @type {(scene: Scene, side: Side) => number} */
function redEdges(scene, side) {
  const { across, edges } = summariseGraph(scene, side);
  return across / edges;
}

/** @param {Scene} scene */
const softLabels = (scene) => scene.teaching().scores.map((row) => soften(row, scene.settings.T));

/** @param {Scene} scene */
function softAnswers(scene) {
  const { unreached, classes } = scene.teaching();
  return softLabels(scene).map((row, point) => (unreached[point] ? UNLABELLED : classes[argmax(row)]));
}

/** @type {(scene: Scene, others: number[]) => number[]} */
const labelsUnlike = (scene, others) => scene.labels.filter((label, point) => label !== others[point]);

/** @typedef {Record<string, (scene: Scene) => number>} Measures */
/** @type {Measures} */
const SHARES = {
  alone: (scene) => onTest(scene, scene.alone),
  taught: (scene) => onTest(scene, scene.taught),
  unprivileged: (scene) => onTest(scene, scene.unprivileged),
  fully_labelled: (scene) => onTest(scene, scene.fullyLabelled),
  teacher: (scene) => onUnlabelled(scene, scene.teaching().answers),
  unprivileged_teacher: (scene) => onUnlabelled(scene, scene.teaching("learner").answers),
  soft_labels: (scene) => onUnlabelled(scene, softAnswers(scene)),
  confidence: (scene) =>
    mean(unlabelledPoints(scene).map((point) => Math.max(...soften(scene.teaching().scores[point], scene.settings.T)))),
  chance: (scene) => 1 / scene.dataset.classNames.length,
  teacher_red_edges: (scene) => redEdges(scene, "teacher"),
  learner_red_edges: (scene) => redEdges(scene, "learner"),
  map_best: (scene) => Math.max(...accuracyMap(scene, "test").flat()),
  map_worst: (scene) => Math.min(...accuracyMap(scene, "test").flat()),
};
/** @type {Measures} */
const COUNTS = {
  components: (scene) => components(scene.graph("teacher")).length,
  unreached: (scene) => scene.teaching().unreached.filter(Boolean).length,
  labelled: (scene) => scene.labels.length - unlabelledPoints(scene).length,
  unlabelled: (scene) => unlabelledPoints(scene).length,
  wrong_labels: (scene) => labelsUnlike(scene, scene.truth).filter((label) => label !== UNLABELLED).length,
  edited: (scene) => labelsUnlike(scene, scene.changed({ edits: [] }).labels).length,
  training_points: (scene) => scene.labels.length,
  test_points: (scene) => scene.split.test.length,
  fixed: (scene) => teachingChange(scene).fixed,
  broken: (scene) => teachingChange(scene).broken,
};

export const MAP_WEIGHTS = [...range(19).map((step) => step / 20), 0.93, 0.95, 0.97, 0.98, 0.99, 1];
export const MAP_HEATS = [
  ...[-4, -3, -2, -1, 0].flatMap((power) => [1, 2, 3, 5].map((digit) => Number(`${digit}e${power}`))),
  10,
];

/** The data set's rows in the "test" or the "unlabelled" part, less those of unknown class. @type {(scene: Scene, part: string) => number[]} */
export function scoredRows(scene, part) {
  const { train, test } = scene.split;
  const rows = part === "test" ? test : unlabelledPoints(scene).map((point) => train[point]);
  return rows.filter((row) => scene.dataset.truth[row] !== UNLABELLED);
}

/** @type {(scene: Scene, part: string) => Table} */
export const accuracyMap = (scene, part) => scene.accuracyGrid(`${part} map`, scoredRows(scene, part), MAP_WEIGHTS, MAP_HEATS);

/** One column, at the scene's own T. @type {(scene: Scene, part: string) => Table} */
export const accuracyAlongWeight = (scene, part) => scene.accuracyGrid(`${part} column`, scoredRows(scene, part), MAP_WEIGHTS);

/** One of a lesson's numbers, and how a text writes it. @type {(scene: Scene, name: string) => [number, string]} */
export function quantity(scene, name) {
  if (name in HAND_NUMBERS) {
    const worked = HAND_NUMBERS[name](work(scene.settings));
    return [worked, number(worked)];
  }
  const value = (SHARES[name] ?? COUNTS[name])(scene);
  return [value, name in SHARES ? percent(value) : counted(value)];
}

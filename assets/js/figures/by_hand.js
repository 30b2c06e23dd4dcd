// The By hand page's graph. The reference is figures/few_nodes.py.
import { range } from "../solver/arrays.js";
import { stages, teachersAnswers, work } from "../solver/by_hand.js";
import { CLASS_NAMES, HIGHEST, NODE_NAMES } from "../solver/small_graph.js";
import { message } from "../solver/words.js";
import { number } from "../solver/working.js";
import { regionsOf } from "./parts/regions.js";

const CORNERS = [[0, 0], [HIGHEST, HIGHEST]];

const namesOf = (points) => points.map((place, node) => ({ place, text: `${NODE_NAMES[node]} (${place.join(", ")})`, above: true }));
const tableOf = ({ settings }) => ({ rows: stages(work(settings))[settings.stage].table });
const viewerOf = (panel, labels) => ({ panels: [panel], classNames: CLASS_NAMES, rows: range(labels.length), truth: labels, labels });

export function graph({ settings }) {
  const run = work(settings);
  const { points, labels, scores, theta } = run;
  const panel = {
    places: points,
    graph: run.graph,
    method: "",
    regions: regionsOf({ theta, classes: [0, 1] }, CORNERS, 2),
    frames: [teachersAnswers(scores)],
    callouts: namesOf(points),
  };
  return viewerOf(panel, labels);
}

export const graphAndTable = (scene) => [graph(scene), tableOf(scene)];

export function bareGraph({ settings }) {
  const run = work(settings);
  const { points, labels } = run;
  return viewerOf({ places: points, graph: run.graph, method: "", frames: [labels], callouts: namesOf(points) }, labels);
}

export const bareGraphAndTable = (scene) => [bareGraph(scene), tableOf(scene)];

export function walks({ settings }) {
  const run = work(settings);
  const { points, labels, scores, unreached } = run;
  const voltages = scores.map(([volts], at) =>
    message(unreached[at] ? "by_hand.no_voltage" : "by_hand.voltage", { node: NODE_NAMES[at], volts: number(volts) }),
  );
  const callouts = points.map((place, node) => ({ place, text: voltages[node], above: true }));
  const panel = { places: points, graph: run.graph, method: "", frames: [teachersAnswers(scores)], callouts };
  const numbers = { weights: run.square, scores, unreached, seed: settings.seed };
  return { ...viewerOf(panel, labels), walks: numbers, selected: run.walkStart, captions: voltages };
}

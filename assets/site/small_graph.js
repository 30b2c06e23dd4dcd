// What a click or a drag does to the By hand graph. The reference is scene/small_graph.py.

import { roundToEven } from "../solver/arrays.js";
import { clamp } from "../viewer/numbers.js";

const HIGHEST = 9;

// A click gives a node's number, and a drag gives it with the new place.
export function changesFromNodes({ nodes: text }, picked) {
  const [nodes, [node, ...place]] = [text.split("."), [picked].flat()];
  const [here, label] = [nodes[node].slice(0, 2), nodes[node][2]];
  const there = place.map((value) => clamp(roundToEven(value), 0, HIGHEST)).join("");
  if (!place.length) nodes[node] = here + { x: "A", A: "B", B: "x" }[label];
  else if (!nodes.some((other) => other.startsWith(there))) nodes[node] = there + label;
  return { nodes: nodes.join(".") };
}

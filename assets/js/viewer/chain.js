// The strongest chain that carried a label to a point: the most probable random walk from the point to a label.
// A walk steps from i to j with probability w_ij / d_i, and stops at the first labelled point.

import { NO_CLASS } from "./numbers.js";

// For each point, its steps as [to, log probability]. Weights come as logarithms, as they can be too small for 32 bits.
function stepsFrom(count, edges, logWeights) {
  const steps = Array.from({ length: count }, () => []);
  for (let end = 0; end < edges.length; end++) steps[edges[end]].push([edges[end ^ 1], logWeights[end >> 1]]);
  return steps.map((own) => {
    const top = own.reduce((most, [, logWeight]) => Math.max(most, logWeight), -Infinity);
    const logDegree = top + Math.log(own.reduce((sum, [, logWeight]) => sum + Math.exp(logWeight - top), 0));
    return own.map(([to, logWeight]) => [to, logWeight - logDegree]);
  });
}

// The points from a label of class `code` to `start`, at most `mostSteps` apart. Empty if no walk joins them.
// This is Bellman and Ford's method: each round lengthens the walks that the round before improved.
export function strongestChain({ edges, logWeights }, labels, start, code, mostSteps = Infinity) {
  const steps = stepsFrom(labels.length, edges, logWeights);
  const best = new Map([[start, { point: start, logProbability: 0, before: null }]]);
  let improved = [best.get(start)];
  for (let round = 0; round < mostSteps && improved.length; round++) {
    const longer = new Map();
    for (const walk of improved.filter(({ point }) => labels[point] === NO_CLASS)) {
      for (const [point, logStep] of steps[walk.point]) {
        const logProbability = walk.logProbability + logStep;
        if (logProbability > (best.get(point)?.logProbability ?? -Infinity)) {
          best.set(point, { point, logProbability, before: walk });
          longer.set(point, best.get(point));
        }
      }
    }
    improved = [...longer.values()];
  }
  const arrived = [...best.values()].filter(({ point }) => code !== NO_CLASS && labels[point] === code);
  const chain = [];
  for (let walk = arrived.sort((a, b) => b.logProbability - a.logProbability)[0]; walk; walk = walk.before) chain.push(walk.point);
  return chain;
}

import assert from "node:assert/strict";
import { test } from "node:test";

import { strongestChain } from "../../assets/js/viewer/chain.js";
import { linksShown } from "../../assets/js/viewer/point_card.js";
import { assertClose, seeded } from "./support.mjs";

function packed(W) {
  const pairs = W.flatMap((row, i) => row.flatMap((weight, j) => (j > i && weight ? [[i, j]] : [])));
  return { edges: pairs.flat(), logWeights: pairs.map(([i, j]) => Math.log(W[i][j])) };
}

const degree = (row) => row.reduce((sum, weight) => sum + weight, 0);
const probability = (W, walk) => walk.slice(1).reduce((product, to, at) => (product * W[walk[at]][to]) / degree(W[walk[at]]), 1);

// Every walk that visits no point twice, and stops at its first label.
function everyWalk(W, labels, walk) {
  const last = walk.at(-1);
  if (labels[last] >= 0) return [walk];
  return W[last].flatMap((weight, next) => (weight && !walk.includes(next) ? everyWalk(W, labels, [...walk, next]) : []));
}

test("the chain is the most probable of all walks to a label of the class, within the steps taken", () => {
  const draw = seeded(5);
  let joined = 0;
  for (let round = 0; round < 300; round++) {
    const W = Array.from({ length: 8 }, () => Array(8).fill(0));
    for (let i = 0; i < 8; i++) for (let j = 0; j < i; j++) if (draw() < 0.4) W[i][j] = W[j][i] = Math.exp(-draw(0, 6));
    const [labels, mostSteps] = [[-1, -1, -1, -1, -1, 0, 1, 1], [1, 2, 3, Infinity][round % 4]];
    const walks = everyWalk(W, labels, [0]).filter((walk) => labels[walk.at(-1)] === 1 && walk.length - 1 <= mostSteps);
    const found = strongestChain(packed(W), labels, 0, 1, mostSteps).toReversed();
    if (!walks.length) {
      assert.deepEqual(found, []);
      continue;
    }
    assert.ok(walks.some((walk) => walk.join() === found.join()));
    assertClose(probability(W, found) / Math.max(...walks.map((walk) => probability(W, walk))), 1);
    joined++;
  }
  assert.ok(joined > 150 && joined < 300);
});

test("a label is its own chain, a point with no answer has none, and tiny weights still carry one", () => {
  const [graph, labels] = [{ edges: [0, 1, 1, 2], logWeights: [-700, -900] }, [-1, -1, 0]];
  assert.deepEqual(strongestChain(graph, labels, 2, 0), [2]);
  assert.deepEqual(strongestChain(graph, labels, 0, -1), []);
  assert.deepEqual(strongestChain(graph, labels, 0, 0), [2, 1, 0]);
});

test("a long chain is shown by its ends, and by the link where the class changes", () => {
  const classes = [...Array(12).fill(1), ...Array(9).fill(8)];
  assert.deepEqual(linksShown(classes, 6), [0, 1, 11, 12, 19, 20]);
  assert.deepEqual(linksShown([1, 1, 8], 6), [0, 1, 2]);
});

import assert from "node:assert/strict";
import { test } from "node:test";

import { byOpacity, crossingShare } from "../../assets/js/viewer/edges.js";
import { assertClose, seeded } from "./support.mjs";

test("a long edge gets as much ink as a short one, so the ink counts the edges", () => {
  const draw = seeded(4);
  const screen = [[0, 0], ...Array.from({ length: 200 }, () => [draw(10, 400), 0])];
  const pairs = screen.slice(1).flatMap((_, at) => [0, at + 1]);
  const inks = byOpacity(pairs, screen, 5, 0.6).flatMap(([opacity, batch]) => batch.filter(Boolean).map((point) => opacity * screen[point][0]));
  assertClose(inks, Array(200).fill(5), 0.75);
  assert.deepEqual(byOpacity(pairs, screen, Infinity, 0.6), [[0.6, pairs]]);
});

test("an edge to a point of unknown class does not cross", () => {
  assert.equal(crossingShare([0, 1, 1, 2, 2, 3, 0, 3], [0, 0, 1, -1]), 0.25);
});

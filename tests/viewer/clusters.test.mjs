import assert from "node:assert/strict";
import { test } from "node:test";

import { boxForName } from "../../assets/js/viewer/cluster_names.js";
import { findClusters } from "../../assets/js/viewer/clusters.js";
import { classTable } from "../../assets/js/viewer/screen_reader.js";
import { seeded } from "./support.mjs";

// Three blobs in a row, whose points take turns.
const blobs = (draw) => Array.from({ length: 600 }, (_, point) => [0.35 * (point % 3) + draw(0, 0.2), draw(0.3, 0.6)]);

test("answers that lie together form clusters, but mixed or missing ones do not", () => {
  for (let seed = 1; seed <= 20; seed++) {
    const draw = seeded(seed);
    const places = blobs(draw);
    const clusters = findClusters(places, places.map((_, point) => (point % 3) - 1));
    assert.deepEqual(clusters.map(({ code, members }) => [code, members.length]).sort(), [[0, 200], [1, 200]]);
    assert.deepEqual(findClusters(places, places.map(() => Math.floor(draw(0, 3)))), []);
    assert.deepEqual(findClusters(places, places.map((_, point) => (point < 3 ? point : -1))), []);
  }
});

test("a name stands at its cluster, inside the picture, and clear of other words", () => {
  const screen = blobs(seeded(3)).map(([x, y]) => [400 * x, 300 * y]);
  const answers = screen.map((_, point) => point % 3);
  const scene = { screen, answers, labels: answers.map(() => -1), width: 400, height: 300, margin: 4 };
  const [cluster, size] = [{ code: 1, members: [...screen.keys()].filter((point) => point % 3 === 1) }, { width: 30, height: 18 }];
  const first = boxForName(cluster, size, [], scene);
  assert.ok(first.x > 140 && first.x < 220 && first.y > 70 && first.y < 90);
  const second = boxForName(cluster, size, [first], scene);
  assert.ok(Math.abs(second.x - first.x) >= 30 || Math.abs(second.y - first.y) >= 18);
  assert.equal(boxForName(cluster, size, [], { ...scene, width: 100 }), null);
});

test("a screen reader's table counts what is shown, and wrong answers only where they are marked", () => {
  const scene = { answers: [0, 0, 1, -1, -2], labels: [0, -1, -1, -1, -1], classNames: ["a", "b"], noAnswer: "unreached", isWrong: (point) => point === 2 };
  const rows = [["unreached", "1", "0", "no", "0"], ["a", "2", "1", "yes", "0"], ["b", "1", "0", "no", "1"]];
  assert.deepEqual(classTable({ ...scene, markWrong: true }, [{ code: 0 }]).slice(1), rows);
  assert.deepEqual(classTable(scene, [{ code: 0 }]).slice(1), rows.map((cells) => cells.slice(0, -1)));
});

import assert from "node:assert/strict";
import { test } from "node:test";

import { chooseImages, fitting, shiftsApart, sweep } from "../../assets/js/viewer/image_choice.js";
import { crossFade } from "../../assets/js/viewer/morph_slider.js";
import { inkedWidth, isInkOnWhite } from "../../assets/js/viewer/thumbnails.js";
import { seeded } from "./support.mjs";

const scattered = (draw, count) => Array.from({ length: count }, () => [draw(-100, 300), draw(-100, 200)]);
const overlap = (one, other, size) => size.every((length, axis) => Math.abs(one[axis] - other[axis]) < length);
const thumbnails = { isInk: false, sizeAt: (side) => [side, side], roomAt: (side) => [side + 2, side + 2] };
const greys = (...values) => values.flatMap((value) => [value, value, value, 255]);

test("chosen images never overlap, and no other would fit", () => {
  const draw = seeded(1);
  for (const size of [[12, 20], [25, 25], [60, 31]]) {
    const screen = scattered(draw, 500);
    const chosen = fitting(sweep(screen), screen, size);
    screen.forEach((place, point) => {
      const hits = (room) => chosen.some((other) => other !== point && overlap(place, screen[other], room));
      assert.ok(chosen.includes(point) ? !hits(size) : hits(size.map((length) => length + 1)));
    });
  }
});

test("a given label and the selected point get their images, and change the others only nearby", () => {
  const screen = scattered(seeded(2), 900);
  const choose = (labelled, selected) => {
    const labels = screen.map((_, point) => (point === labelled ? 0 : -1));
    return chooseImages(sweep(screen), screen, { thumbnails, side: 20, labels, selected, area: 120_000 }).map(({ point }) => point);
  };
  const before = choose(null, null);
  for (let point = 0; point < 20; point++) {
    for (const after of [choose(point, null), choose(null, point)]) {
      assert.equal(after.at(-1), point);
      assert.ok(after.slice(0, -1).every((other) => !overlap(screen[other], screen[point], [20, 20])));
      const changed = [...before, ...after].filter((other) => before.includes(other) !== after.includes(other));
      assert.ok(changed.every((other) => overlap(screen[other], screen[point], [50, 50])));
    }
  }
});

test("of two given labels that would overlap, the later steps aside, by no more than its size", () => {
  const draw = seeded(3);
  for (let round = 0; round < 100; round++) {
    const [size, places] = [[20, 26], [[0, 0], [draw(-40, 40), draw(-40, 40)]]];
    const [first, second] = shiftsApart(places, size);
    assert.equal(Math.hypot(...first), 0);
    assert.equal(Math.hypot(...second) > 0, overlap(...places, size));
    assert.ok(second.every((length, axis) => Math.abs(length) <= size[axis]));
    assert.ok(!overlap(places[0], places[1].map((at, axis) => at + second[axis]), size));
  }
});

test("in a morph, an image of both ends stays solid, and the far end has only its own", () => {
  const [from, to] = [[{ point: 0 }, { point: 1 }], [{ point: 1 }, { point: 2 }]];
  assert.deepEqual(crossFade(from, to, 0.25), [{ point: 0, opacity: 0.75 }, { point: 2, opacity: 0.25 }, { point: 1 }]);
  assert.deepEqual(crossFade(from, to, 1).map(({ point }) => point), [2, 1]);
});

test("only grey strokes on white count as ink, and their blank margins take no room", () => {
  assert.ok(isInkOnWhite(greys(255, 0, 90, 255)));
  assert.ok(!isInkOnWhite(greys(200, 60, 90, 255)));
  assert.ok(!isInkOnWhite([...greys(255, 255, 255), 200, 30, 30, 255]));
  assert.equal(inkedWidth(greys(255, 0, 90, 255, 255, 40, 0, 255), 4), 0.5);
});

import assert from "node:assert/strict";
import { test } from "node:test";

import { Camera } from "../../assets/viewer/camera.js";
import { assertClose, seeded } from "./support.mjs";

const BOX = [0, 0, 2, 1];
const camera = () => Object.assign(new Camera(), { width: 424, height: 424 });

test("the data fill the canvas at one scale on both axes, with y upwards", () => {
  assertClose(camera().project(0, 0, BOX), [12, 312]);
  assertClose(camera().project(2, 1, BOX), [412, 112]);
});

test("zooming in keeps the point under the pointer in its place", () => {
  const [draw, view] = [seeded(2), camera()];
  for (let run = 0; run < 50; run++) {
    view.pan(draw(-30, 30), draw(-30, 30));
    const point = [draw(0, 2), draw(0, 1)];
    const place = view.project(...point, BOX);
    view.zoomAt(draw(1.01, 1.5), ...place);
    assertClose(view.project(...point, BOX), place, 1e-6);
  }
  assertClose(view.zoom, 60);
});

test("zooming all the way out shows everything again", () => {
  const view = camera();
  view.zoomAt(4, 50, 80);
  view.zoomAt(0.01);
  assert.deepEqual(view, camera());
});

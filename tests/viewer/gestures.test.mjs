import assert from "node:assert/strict";
import { test } from "node:test";

import { Camera } from "../../assets/js/viewer/camera.js";
import { attachGestures } from "../../assets/js/viewer/gestures.js";
import { Panel } from "../../assets/js/viewer/panel.js";
import { fakePage } from "./support.mjs";

// Three points in a row, of which the middle one is labelled.
function attached(spec = {}, callouts = []) {
  const viewer = { spec: { labels: [-1, 0, -1], ...spec }, picked: [], focus: null, pinned: null };
  const panel = { canvas: fakePage()(), camera: new Camera(), screen: [[10, 10], [20, 10], [90, 10]], moved() {}, announce() {} };
  Object.assign(panel, { viewer, spec: { callouts }, textSize: 14, pointCovering: Panel.prototype.pointCovering });
  Object.assign(viewer, { pick: (point) => viewer.picked.push(point), pin: (point) => (viewer.pinned = point), hover: (point) => (viewer.focus = point) });
  attachGestures(panel, viewer);
  return { ...panel, viewer };
}

const at = (x) => ({ button: 0, offsetX: x, offsetY: 10, clientX: x, clientY: 10 });

test("a click picks the nearest point, favours a labelled one, and can miss", () => {
  const { canvas, viewer } = attached();
  for (const x of [9, 14, 55]) {
    canvas.onpointerdown(at(x));
    canvas.onpointerup(at(x));
  }
  assert.deepEqual(viewer.picked, [0, 1, null]);
});

test("a click anywhere on a point's disc picks it, though a point that the disc hides is nearer", () => {
  const { canvas, viewer } = attached({ selected: 0 }, [{ ring: "red" }]);
  for (const x of [15, 19, 21]) {
    canvas.onpointerdown(at(x));
    canvas.onpointerup(at(x));
  }
  assert.deepEqual(viewer.picked, [0, 0, 1]);
});

test("Shift with a click or with Enter pins a point and does not pick it, and Escape unpins it", () => {
  const { canvas, viewer } = attached();
  const press = (key) => canvas.onkeydown({ key, shiftKey: true, preventDefault() {}, stopPropagation() {} });
  canvas.onpointerdown(at(90));
  canvas.onpointerup({ ...at(90), shiftKey: true });
  assert.equal(viewer.pinned, 2);
  viewer.focus = 0;
  press("Enter");
  assert.equal(viewer.pinned, 0);
  press("Escape");
  assert.deepEqual([viewer.pinned, viewer.picked], [null, []]);
});

test("a drag pans the picture and picks nothing", () => {
  const { canvas, camera, viewer } = attached();
  canvas.onpointerdown(at(10));
  canvas.onpointermove(at(40));
  canvas.onpointerup(at(40));
  assert.deepEqual([camera.shift, viewer.picked], [[30, 0], []]);
});

test("the arrow keys walk from point to point and stop at the last, and Enter picks it", () => {
  const { canvas, viewer } = attached();
  viewer.focus = 0;
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "Enter"]) {
    canvas.onkeydown({ key, preventDefault() {}, stopPropagation() {} });
  }
  assert.deepEqual(viewer.picked, [2]);
});

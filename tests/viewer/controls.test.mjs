import assert from "node:assert/strict";
import { test } from "node:test";

import { Player } from "../../assets/js/viewer/player.js";
import { pointNumbers } from "../../assets/js/viewer/point_bars.js";
import { TemperatureSlider } from "../../assets/js/viewer/temperature_slider.js";
import { assertClose, fakePage } from "./support.mjs";

const node = fakePage();
const viewerWith = (spec) => ({ spec, position: 0, panels: [], panelRow: node(), repaint() {}, whileDragging() {}, unanswered: () => [] });
const history = (...steps) => ({ steps, start: 1, unit: "step", curves: [], notes: [], tables: [] });

test("the player opens on its start frame and stops at both ends", () => {
  const player = new Player(viewerWith());
  player.update(history("0", "1", "∞"));
  assert.equal(player.reading.textContent, "step 1");
  player.step(5);
  assert.equal(player.reading.textContent, "step ∞");
  player.step(-5);
  assert.equal(player.viewer.position, 0);
});

test("a new history keeps the player's place, and its end stays the end", () => {
  const player = new Player(viewerWith());
  player.update(history("0", "1", "2", "∞"));
  player.goTo(2);
  player.update(history("0", "1", "2", "3", "∞"));
  assert.equal(player.reading.textContent, "step 2");
  player.goTo(player.last);
  player.update(history("0", "1", "2", "3", "4", "5", "∞"));
  assert.equal(player.reading.textContent, "step ∞");
});

function softenerAt(temperature) {
  // Three classes, of which two have a label. The second point is unlabelled.
  const temperatureSlider = new TemperatureSlider(viewerWith({ labels: [0, -1], classNames: ["a", "b", "c"] }));
  temperatureSlider.update({ scores: new Float32Array([1, 0, 0.5, 0.5]), classes: [0, 2], entropies: [0, 1], temperature, low: 1e-4, high: 10 });
  return temperatureSlider;
}

test("the T slider softens over the classes that have a label", () => {
  const temperatureSlider = softenerAt(1);
  assertClose(temperatureSlider.strengths, [Math.tanh(0.5), 0], 1e-6);
  assert.equal(temperatureSlider.curve.readings[0].textContent, "1.00 bits");
});

test("a late answer from the server does not move the T slider during a drag", () => {
  const temperatureSlider = softenerAt(1);
  temperatureSlider.slider.dispatchEvent(new Event("pointerdown"));
  temperatureSlider.slider.value = -1;
  temperatureSlider.slider.dispatchEvent(new Event("input"));
  temperatureSlider.update({ ...temperatureSlider.spec, temperature: 5 });
  assert.equal(temperatureSlider.reading.textContent, "Temperature T = 0.1");
});

test("T stays where the keys put it until they are answered, and then follows the answer", () => {
  const temperatureSlider = softenerAt(1);
  temperatureSlider.slider.value = 0.05;
  temperatureSlider.slider.dispatchEvent(new Event("input"));
  temperatureSlider.viewer.unanswered = () => [{ name: "set", values: [{ T: 1.1 }] }];
  temperatureSlider.update({ ...temperatureSlider.spec, temperature: 0.5 });
  temperatureSlider.viewer.unanswered = () => [];
  temperatureSlider.update({ ...temperatureSlider.spec, temperature: 1.1 });
  assert.deepEqual([temperatureSlider.temperature, temperatureSlider.slider.value], [1.1, 0.05]);
  temperatureSlider.update({ ...temperatureSlider.spec, temperature: 0.1 });
  assert.deepEqual([temperatureSlider.temperature, temperatureSlider.slider.value], [0.1, -1]);
});

test("a point's target mixes its soft label with its label, or with an even share", () => {
  const soft = 1 / (1 + Math.exp(-1));
  assertClose(pointNumbers([0.75, 0.25], -1, 0.5, 0.4).P, [0.2 + 0.6 * soft, 0.8 - 0.6 * soft]);
  assertClose(pointNumbers([0.75, 0.25], 1, 0.5, 0.4).Y, [0, 1]);
});

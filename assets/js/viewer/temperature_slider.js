// The T slider. The colours, one point's bars and the entropy follow it while it is dragged.
// Python is told when it is let go, and the browser's own solver at every move.

import { entropy, soften } from "../solver/soft_labels.js";
import { Curve } from "./curve.js";
import { element } from "../common/elements.js";
import { NO_CLASS } from "./numbers.js";
import { pointBars } from "./point_bars.js";

export class TemperatureSlider {
  constructor(viewer) {
    this.viewer = viewer;
    this.slider = element("input", {
      type: "range",
      step: 0.025,
      "aria-label": "Temperature T",
      pointerdown: () => (this.dragging = true),
      pointerup: () => (this.dragging = false),
      pointercancel: () => (this.dragging = false),
      input: () => {
        this.show(Number((10 ** this.slider.value).toPrecision(2)));
        viewer.whileDragging({ T: this.temperature });
      },
      change: () => viewer.send("set", { T: this.temperature }),
    });
    this.reading = element("b", { class: "reading" });
    this.bars = element("div", { class: "bars" });
    this.beside = element("div", { class: "beside" });
    const ends = ["sharp", "even"].map((word) => element("span", {}, word));
    this.node = element("div", { class: "bar" }, this.reading, ends[0], this.slider, ends[1]);
  }

  remove() {
    this.node.remove();
    this.beside.remove();
  }

  update(spec) {
    const unanswered = this.viewer.unanswered().findLast(({ name }) => name === "set");
    const temperature = this.dragging ? this.temperature : (unanswered?.values[0].T ?? spec.temperature);
    this.spec = spec;
    Object.assign(this.slider, { min: Math.log10(spec.low), max: Math.log10(spec.high) });
    // T is rounded, so putting the slider back at the same T could undo a step.
    if (temperature !== this.temperature) this.slider.value = Math.log10(temperature);
    const series = [{ name: "", colour: spec.colour, values: spec.entropies }];
    const last = spec.entropies.length - 1;
    const steps = spec.entropies.map((_, at) => String(Number((spec.low * (spec.high / spec.low) ** (at / last)).toPrecision(1))));
    this.curve = new Curve({ title: "Mean entropy (doubt):", kind: "linear", series }, steps, "T");
    this.curve.readings[0].className = "entropy";
    this.beside.replaceChildren(this.bars, this.curve.node);
    this.viewer.panelRow.append(this.beside);
    this.show(temperature);
  }

  show(temperature) {
    const { labels } = this.viewer.spec;
    // Only the classes that have a label have a score.
    const { classes: { length: classes }, low, high, entropies } = this.spec;
    let [bits, unlabelled] = [0, 0];
    this.temperature = temperature;
    this.strengths = Float32Array.from(labels, (label, point) => {
      const shares = soften([...this.spec.scores.subarray(point * classes, (point + 1) * classes)], temperature);
      if (label === NO_CLASS) [bits, unlabelled] = [bits + entropy(shares), unlabelled + 1];
      return (Math.max(...shares) - 1 / classes) / (1 - 1 / classes);
    });
    this.reading.textContent = `Temperature T = ${temperature}`;
    this.slider.setAttribute("aria-valuetext", temperature);
    this.curve.show(((entropies.length - 1) * Math.log(temperature / low)) / Math.log(high / low));
    this.curve.readings[0].textContent = unlabelled ? `${(bits / unlabelled).toFixed(2)} bits` : "no unlabelled point";
    this.viewer.repaint();
  }

  showPoint() {
    this.bars.replaceChildren(...pointBars(this.viewer, this.viewer.focus ?? 0, this.temperature));
  }
}

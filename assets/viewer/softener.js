// The T slider. It recolours while it is dragged, and tells Python when it is let go.

import { element } from "./elements.js";
import { NO_CLASS, entropy, soften } from "./numbers.js";

export class Softener {
  constructor(viewer) {
    this.viewer = viewer;
    this.slider = element("input", {
      type: "range",
      step: 0.025,
      "aria-label": "Temperature T",
      title: "A low T makes the teacher's answers confident; a high T evens them out.",
      pointerdown: () => (this.dragging = true),
      pointerup: () => (this.dragging = false),
      pointercancel: () => (this.dragging = false),
      input: () => this.show(Number((10 ** this.slider.value).toPrecision(2))),
      change: () => viewer.send("temperature", this.temperature),
    });
    this.reading = element("b", { class: "reading" });
    this.entropyReading = element("span", { class: "reading entropy" });
    this.node = element("div", { class: "bar" }, this.reading, this.slider, this.entropyReading);
  }

  update(spec) {
    const moved = spec.temperature !== this.spec?.temperature && !this.dragging;
    this.spec = spec;
    Object.assign(this.slider, { min: Math.log10(spec.low), max: Math.log10(spec.high) });
    if (moved) this.slider.value = Math.log10(spec.temperature);
    this.show(moved ? spec.temperature : this.temperature);
  }

  show(temperature) {
    const { labels } = this.viewer.spec;
    // Only the classes that have a label have a score.
    const { classes } = this.spec;
    let [bits, unlabelled] = [0, 0];
    this.temperature = temperature;
    this.strengths = Float32Array.from(labels, (label, point) => {
      const shares = soften(this.spec.scores.subarray(point * classes, (point + 1) * classes), temperature);
      if (label === NO_CLASS) [bits, unlabelled] = [bits + entropy(shares), unlabelled + 1];
      return (Math.max(...shares) - 1 / classes) / (1 - 1 / classes);
    });
    this.reading.textContent = `T = ${temperature}`;
    this.slider.setAttribute("aria-valuetext", temperature);
    this.entropyReading.textContent = unlabelled ? `entropy ${(bits / unlabelled).toFixed(2)} bits` : "";
    this.viewer.repaint();
  }
}

// A setting's slider, on the part of the diagram that it changes.

import { element, hasChanged, setText } from "../../common/elements.js";

export class Slider {
  // `name` holds the words that go before the reading.
  constructor(diagram, key, name) {
    Object.assign(this, { diagram, key });
    const chosen = () => ({ [key]: this.places[this.input.value] });
    const settle = () => {
      if (!this.isMoving) return;
      this.isMoving = false;
      diagram.change(chosen());
    };
    this.input = element("input", {
      type: "range",
      min: 0,
      name: key,
      input: () => {
        this.isMoving = true;
        this.showReading();
        diagram.drag(chosen());
      },
      change: settle,
      // A drag that ends where it began makes no change event.
      pointerup: settle,
      pointercancel: settle,
    });
    this.reading = element("b");
    this.node = element("div", { class: "dial" }, element("span", {}, name, " ", this.reading), element("div", { class: "rail" }, this.input));
  }

  showReading() {
    this.input.style.setProperty("--filled", this.input.value / this.input.max);
    this.input.ariaValueText = String(this.places[this.input.value]);
    setText(this.reading, this.input.ariaValueText);
  }

  update() {
    const { diagram, key, input } = this;
    const { label, help, places, value } = diagram.numbers.sliders[key];
    Object.assign(this.node, { hidden: value === null, title: help });
    Object.assign(input, { ariaLabel: label, disabled: !diagram.spec.pickable });
    if (this.isMoving) return;
    const waiting = diagram.unanswered().findLast(({ name, values }) => name === "set" && key in values[0]);
    const shown = waiting?.values[0][key] ?? value;
    if (!hasChanged(input, [shown, this.places?.[input.value]])) return;
    // A link can put the value between two stops.
    this.places = [...new Set([...places, shown])].sort((a, b) => a - b);
    Object.assign(input, { max: this.places.length - 1, value: this.places.indexOf(shown) });
    this.showReading();
  }
}

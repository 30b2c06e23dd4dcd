// Play, pause, step and scrub through a recorded history.

import { Curve, nameOfStep } from "./curve.js";
import { button, element } from "../common/elements.js";
import { clamp } from "./numbers.js";

const FRAMES_PER_SECOND = 5;
const SPEEDS = [0.25, 0.5, 1, 2, 4];

// Runs the command for each of the presenter's keys, for as long as `node` is on the page.
export function obeyPresenter(node, commands) {
  const obey = ({ detail }) => (node.isConnected ? commands[detail]() : window.removeEventListener("gdssl-playback", obey));
  window.addEventListener("gdssl-playback", obey);
}

export class Player {
  constructor(viewer) {
    this.viewer = viewer;
    this.playing = false;
    this.toggleButton = element("button", { type: "button", class: "play", click: () => this.toggle() }, "Play");
    this.scrubber = element("input", {
      type: "range",
      min: 0,
      "aria-label": "Step",
      input: () => this.goTo(Number(this.scrubber.value)),
    });
    this.speed = element(
      "select",
      { "aria-label": "Speed", title: "Speed" },
      ...SPEEDS.map((speed) => element("option", { value: speed }, `${speed}×`)),
    );
    this.speed.value = 1;
    this.reading = element("span", { class: "reading" });
    this.note = element("div", { class: "note" });
    this.curveRow = element("div", { class: "curves" });
    this.table = element("div", { class: "table", tabindex: 0, role: "region", "aria-label": "Table of this step" });
    const bar = element(
      "div",
      { class: "bar" },
      this.toggleButton,
      button("«", "Back to the start", () => this.goTo(0)),
      button("‹", "Step back", () => this.step(-1)),
      button("›", "Step forward", () => this.step(1)),
      button("»", "Go to the end", () => this.goTo(this.last)),
      this.scrubber,
      this.reading,
      this.speed,
    );
    this.node = element("div", { class: "player" }, bar, this.note, this.curveRow);
    const commands = { toggle: () => this.toggle(), forward: () => this.step(1), backward: () => this.step(-1) };
    obeyPresenter(this.node, commands);
  }

  remove() {
    this.node.remove();
    this.table.remove();
  }

  // Infinity for the closed form.
  stepsTaken(frame) {
    const steps = Number(this.spec.steps[frame]?.replaceAll(",", ""));
    return Number.isNaN(steps) ? Infinity : steps;
  }

  canShow(partial) {
    return this.viewer.position <= partial.steps.length - 2 || this.viewer.position === this.last;
  }

  update(spec) {
    if (spec.isPartial) return;
    // A new history keeps the place in the old one, so that an edit can be compared with it.
    let position = this.spec ? this.viewer.position : spec.start;
    if (this.spec && position === this.last) position = Infinity;
    this.spec = spec;
    this.last = this.scrubber.max = spec.steps.length - 1;
    if (spec.tables.length) this.viewer.panelRow.append(this.table);
    else this.table.remove();
    this.tabled = null;
    this.curveRow.className = spec.essential_curve ? "curves essential" : "curves";
    this.curves = spec.curves.map((curve) => new Curve(curve, spec.steps, spec.unit));
    this.curveRow.replaceChildren(...this.curves.map((curve) => curve.node));
    this.show(position);
  }

  show(position) {
    this.viewer.position = position = clamp(position, 0, this.last);
    const frame = Math.round(position);
    this.scrubber.value = frame;
    this.reading.textContent = nameOfStep(this.spec.unit, this.spec.steps[frame]);
    this.scrubber.setAttribute("aria-valuetext", this.reading.textContent);
    this.note.textContent = this.spec.notes[frame] ?? "";
    for (const curve of this.curves) curve.show(position);
    this.showTable(this.spec.tables[frame]);
    this.viewer.repaint();
  }

  showTable(rows) {
    if (!rows || rows === this.tabled) return;
    this.tabled = rows;
    const line = (cells, place) => element("tr", {}, ...cells.map((cell) => element(place ? "td" : "th", {}, cell)));
    this.table.replaceChildren(element("table", {}, ...rows.map(line)));
  }

  goTo(frame) {
    this.playing = false;
    cancelAnimationFrame(this.request);
    this.toggleButton.textContent = "Play";
    this.show(frame);
  }

  step(frames) {
    this.goTo(Math.round(this.viewer.position) + frames);
  }

  toggle() {
    if (this.playing) return this.step(0);
    this.playing = true;
    this.toggleButton.textContent = "Pause";
    let position = this.viewer.position < this.last ? this.viewer.position : 0;
    let before = performance.now();
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const advance = (now) => {
      position += (clamp(now - before, 0, 200) / 1000) * FRAMES_PER_SECOND * this.speed.value;
      before = now;
      if (position >= this.last || !this.node.isConnected) return this.goTo(this.last);
      // With reduced motion, frames replace each other instead of fading.
      this.show(calm ? Math.floor(position) : position);
      this.request = requestAnimationFrame(advance);
    };
    this.request = requestAnimationFrame(advance);
  }
}

// Plays the method's four stages, and scrubs through them.

import { element, setText } from "../../common/elements.js";
import { clamp } from "../numbers.js";
import { obeyPresenter } from "../player.js";

const STAGES = ["spread", "soften", "teach", "test"];
const NAMES = [["Spread", " labels"], ["Soft labels"], ["Teach"], ["Test"]];
const SECONDS_A_STAGE = 5;
const END = STAGES.length;

export class Timeline {
  // In stages. It opens on the result.
  time = END;
  playing = false;

  constructor(onMove) {
    this.onMove = onMove;
    this.button = element("button", { type: "button", class: "play", click: () => this.toggle() }, "Play");
    const input = () => this.goTo(Number(this.scrubber.value));
    this.scrubber = element("input", { type: "range", min: 0, max: END, step: 0.02, "aria-label": "Stage of the method", input });
    this.names = NAMES.map(([name, more]) => element("span", {}, name, element("span", { class: "long" }, more)));
    const track = element("div", { class: "track" }, element("div", { class: "stages" }, ...this.names), element("div", { class: "rail" }, this.scrubber));
    this.node = element("div", { class: "timeline" }, this.button, track);
    const commands = {
      toggle: () => this.toggle(),
      forward: () => this.goTo(Math.floor(this.time) + 1),
      backward: () => this.goTo(Math.ceil(this.time) - 1),
    };
    obeyPresenter(this.node, commands);
    this.showTime();
  }

  // By stage, from 0 before it to 1 after it.
  get progress() {
    return Object.fromEntries(STAGES.map((stage, at) => [stage, clamp(this.time - at, 0, 1)]));
  }

  get stage() {
    return this.time === END && !this.playing ? "" : STAGES[Math.max(0, Math.ceil(this.time) - 1)];
  }

  showTime() {
    const current = STAGES.indexOf(this.stage);
    this.scrubber.value = this.time;
    this.scrubber.style.setProperty("--filled", this.time / END);
    this.scrubber.ariaValueText = this.names[current]?.textContent ?? "The end";
    this.names.forEach((node, at) => node.classList.toggle("now", at === current));
    setText(this.button, this.playing ? "Pause" : "Play");
  }

  show(time) {
    this.time = clamp(time, 0, END);
    this.showTime();
    this.onMove();
  }

  stopAt(time = END) {
    this.playing = false;
    cancelAnimationFrame(this.request);
    this.time = clamp(time, 0, END);
    this.showTime();
  }

  goTo(time) {
    this.stopAt(time);
    this.onMove();
  }

  toggle() {
    if (this.playing) return this.goTo(this.time);
    this.playing = true;
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    let [time, before] = [this.time < END ? this.time : 0, performance.now()];
    const advance = (now) => {
      time += clamp(now - before, 0, 200) / 1000 / SECONDS_A_STAGE;
      before = now;
      if (time >= END || !this.node.isConnected) return this.goTo(END);
      // With reduced motion, each stage's result replaces the last.
      const shown = calm ? Math.floor(time + 0.5) : time;
      if (shown !== this.time) this.show(shown);
      this.request = requestAnimationFrame(advance);
    };
    this.show(calm ? Math.floor(time) : time);
    this.request = requestAnimationFrame(advance);
  }
}

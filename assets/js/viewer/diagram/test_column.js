// The test, where the teacher is gone: both learners' accuracies, the wall, and one example to try.

import { element, setText } from "../../common/elements.js";
import { sum } from "../../solver/arrays.js";
import { percent } from "../../solver/words.js";
import { Influences } from "./influences.js";
import { eased } from "./motion.js";
import { Trial } from "./trial.js";
import { Wall } from "./wall.js";

export class TestColumn {
  constructor(diagram) {
    this.diagram = diagram;
    this.subtitle = diagram.link("gain");
    [this.alone, this.taught] = [element("b", { class: "alone" }), element("b", { class: "taught" })];
    this.harm = element("span", { class: "broken" }, "Teaching hurt");
    this.wall = new Wall(diagram, (row) => this.open(row));
    this.influences = new Influences(diagram, () => this.close());
    this.trial = new Trial(diagram, (row) => this.open(row));
    const figure = (number, words) => element("span", {}, number, ` ${words}`);
    this.parts = [
      element("div", { class: "accuracies" }, figure(this.alone, "alone"), element("span", { class: "to" }, "→"), figure(this.taught, "taught"), this.harm),
      element("div", { class: "wall-room" }, this.wall.node, this.influences.node),
      this.trial.node,
    ];
    this.nothing = element("p", {}, "No test row has a known class, so there is nothing to score.");
    const title = element("div", { class: "lane-title" }, element("strong", {}, "Test"), " ", this.subtitle);
    this.node = element("section", { class: "test", "aria-label": "Test" }, element("div", { class: "sealed" }, title, ...this.parts, this.nothing));
  }

  // It opens once the numbers are that row's.
  open(row) {
    Object.assign(this, { wanted: row, opener: document.activeElement });
    if (row === this.diagram.numbers.test.row) this.update();
    else this.diagram.change({ tested: row });
  }

  close() {
    this.influences.node.hidden = true;
    this.wall.node.inert = false;
    this.opener?.focus();
  }

  update() {
    const { noun, numbers: { test } } = this.diagram;
    setText(this.subtitle, `on new ${noun}s; no teacher`);
    this.node.style.setProperty("--learner", this.diagram.spec.panels[1].accent);
    this.nothing.hidden = Boolean(test);
    for (const part of this.parts) part.hidden = !test;
    if (!test) return;
    const counts = test.groups.map(({ count }) => count);
    const [fixed, broken, , right] = counts;
    setText(this.alone, percent((broken + right) / sum(counts)));
    setText(this.taught, percent((fixed + right) / sum(counts)));
    this.harm.hidden = broken <= fixed;
    if (this.wanted === test.row) {
      this.wanted = null;
      this.influences.node.hidden = false;
      this.wall.node.inert = true;
      this.influences.update();
      this.influences.close.focus({ preventScroll: true });
    }
    for (const part of [this.wall, this.influences, this.trial]) part.update();
  }

  show(progress) {
    if (!this.diagram.numbers.test) return;
    for (const { style } of [this.taught.parentNode, this.harm]) style.opacity = eased(progress, 0.8, 0.95);
    this.wall.show(progress);
    this.trial.show(progress > 0.8);
  }
}

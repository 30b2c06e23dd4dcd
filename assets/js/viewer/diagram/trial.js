// The chosen test example and both learners' answers. Where the data allows, a visitor can change its shadow or write over it.

import { element, hasChanged, setText } from "../../common/elements.js";
import { argmax, range, sum } from "../../solver/arrays.js";
import { PenPad } from "./pen_pad.js";
import { ShadowPad } from "./shadow_pad.js";

const ROLES = { alone: "Alone", taught: "Taught" };

// `theta` lies row after row, and its last row is the intercept.
export function scoresOf(features, theta) {
  const [inputs, classes] = [[...features, 1], theta.length / (features.length + 1)];
  return range(classes).map((column) => sum(inputs.map((value, at) => value * theta[at * classes + column])));
}

export class Trial {
  // What the visitor has made of the example, if anything.
  features = null;
  isTaught = true;

  constructor(diagram, onOpen) {
    this.diagram = diagram;
    const onFeatures = (features) => {
      this.features = features;
      this.showAnswers();
    };
    this.pads = { shadow: new ShadowPad(onFeatures), pen: new PenPad(onFeatures), none: { node: element("canvas", { class: "card", "aria-hidden": "true" }) } };
    this.holder = element("div", { class: "pad" });
    this.title = element("strong");
    this.answers = Object.fromEntries(Object.keys(ROLES).map((role) => [role, element("b")]));
    const lines = Object.entries(ROLES).map(([role, name]) => element("span", { class: role }, `${name} says `, this.answers[role]));
    this.why = element("button", { type: "button", click: () => onOpen(diagram.numbers.test.row) }, "Why?");
    this.node = element("div", { class: "trial" }, this.holder, element("div", {}, this.title, element("div", { role: "status" }, ...lines)), this.why);
    diagram.cards[1].watch(this.pads.none.node, () => diagram.spec?.diagram.test && this.update());
  }

  update() {
    const { diagram, pads } = this;
    const [{ row, pad }, { noun }, cards] = [diagram.numbers.test, diagram, diagram.cards[1]];
    this.kind = pad?.shadow ? "shadow" : pad ? "pen" : "none";
    if (this.holder.firstChild !== pads[this.kind].node) this.holder.replaceChildren(pads[this.kind].node);
    this.holder.dataset.kind = cards.kind;
    setText(this.title, { shadow: "Drag the shadow", pen: "Write a digit here", none: `One test ${noun}` }[this.kind]);
    if (!pad) cards.draw(pads.none.node, row);
    // What the visitor has made stays while the learners change.
    if (hasChanged(this.holder, [this.kind, row, !pad?.shadow && cards.version])) {
      this.features = null;
      if (pad?.shadow) pads.shadow.show(pad.shadow);
      else if (pad) pads.pen.show((pen, size) => cards.paint(pen, diagram.numbers.test.row, size, size));
    }
    this.showAnswers();
  }

  show(isTaught) {
    if (isTaught === this.isTaught) return;
    this.isTaught = isTaught;
    this.showAnswers();
  }

  showAnswers() {
    const { features, diagram: { numbers: { test, classes, names } } } = this;
    // The influences are those of the example as it was.
    this.why.style.visibility = features ? "hidden" : "";
    // Only its writer knows what a written digit is.
    const isKnown = !features || this.kind === "shadow";
    for (const [role, node] of Object.entries(this.answers)) {
      const code = features ? classes[argmax(scoresOf(features, test.pad[role]))] : test[role];
      const isShown = role === "alone" || this.isTaught;
      const mark = isKnown && isShown ? (code === test.truth ? "✓" : "✗") : "";
      const text = isShown ? `${names[code]} ${mark}`.trim() : "…";
      if (node.textContent !== text) Object.assign(node, { textContent: text, className: { "✓": "fixed", "✗": "broken" }[mark] ?? "" });
    }
  }
}

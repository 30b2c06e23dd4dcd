// One test example in both views, and the training examples that moved its answer most. See studies/followed.py.

import { button, element, hasChanged } from "../../common/elements.js";
import { counted } from "../../solver/words.js";

const signed = (value) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(3)}`;
const card = () => element("canvas", { class: "card", "aria-hidden": "true" });

export class Influences {
  constructor(diagram, onClose) {
    this.diagram = diagram;
    this.close = Object.assign(button("×", "Back to the wall", onClose), { className: "close" });
    const keydown = ({ key }) => key === "Escape" && onClose();
    this.node = element("div", { class: "influences", role: "region", "aria-label": "Why this answer?", hidden: "", keydown });
    new ResizeObserver(() => this.update()).observe(this.node);
  }

  line({ row, taughtAs, share }, largest) {
    const { diagram } = this;
    const { names, withLanes, test } = diagram.numbers;
    const bar = element("i", { class: share < 0 ? "against" : "", style: `--share:${Math.abs(share) / largest};--colour:${diagram.colourOf(share < 0 ? test.rival : test.taught)}` });
    const content = [card(), element("span", {}, "taught as ", element("b", {}, names[taughtAs])), element("span", { class: "pull" }, bar), element("span", {}, signed(share))];
    if (!withLanes) return element("div", { class: "influence" }, ...content);
    const click = () => diagram.change({ point: row });
    return element("button", { type: "button", class: "influence", title: `Follow row ${row + 1}`, click }, ...content);
  }

  build() {
    const { noun, numbers: { names, labelled, unlabelled, test } } = this.diagram;
    const view = (caption) => element("figure", {}, card(), element("figcaption", {}, caption));
    const fact = (words, code) => element("span", {}, `${words} `, element("b", {}, names[code]));
    const facts = element("div", {}, fact("Truly", test.truth), fact("Alone says", test.alone), fact("Taught says", test.taught));
    const largest = Math.abs(test.influences[0].share) || 1;
    const hadFocus = this.node.contains(document.activeElement);
    this.node.replaceChildren(
      this.close,
      element("div", { class: "views" }, view("Teacher's view, unused"), view("Learner's view"), facts),
      element("strong", {}, `Why ${names[test.taught]}, not ${names[test.rival]}? These training ${noun}s moved it most`),
      ...test.influences.map((one) => this.line(one, largest)),
      element("small", {}, `All ${counted(labelled + unlabelled)} add up to its lead in score, ${signed(test.lead)}.`),
    );
    if (hadFocus) this.close.focus();
  }

  update() {
    const { diagram, node } = this;
    if (node.hidden || !diagram.numbers.test) return;
    const { row, teacherRow, alone, rival, influences } = diagram.numbers.test;
    if (hasChanged(node, [diagram.spec.pointsKey, row, alone, rival, influences])) this.build();
    const [teachers, ...others] = node.querySelectorAll("canvas");
    diagram.cards[0].draw(teachers, teacherRow);
    [row, ...influences.map((one) => one.row)].forEach((one, at) => diagram.cards[1].draw(others[at], one));
  }
}

// The teacher's lane and the learner's: the followed example, the graph, and what each makes of that example.

import { element, hasChanged, refill, setText } from "../../common/elements.js";
import { counted } from "../../solver/words.js";
import { argmax } from "../../solver/arrays.js";
import { NO_CLASS } from "../numbers.js";
import { ClassBars } from "./class_bars.js";
import { Slider } from "./slider.js";
import { between, eased } from "./motion.js";

const div = (kind, ...content) => element("div", { class: kind }, ...content);

// Words that a narrow diagram leaves out.
const long = (...content) => element("span", { class: "long" }, ...content);

export class Lanes {
  constructor(diagram) {
    this.diagram = diagram;
    const link = (...given) => diagram.link(...given);
    const both = (make) => [make(), make()];
    this.sees = both(() => link("data"));
    this.cards = both(() => element("canvas", { class: "card", role: "img" }));
    this.captions = both(() => element("span"));
    this.graphs = both(() => div("graph"));
    this.accuracy = link("propagation");
    this.imitation = link("learner");
    this.edit = element("button", { type: "button", pointerdown: () => diagram.foresee(this.labelEdit), click: () => this.editLabel() });
    const names = {
      labels: link("data", "Labels", long(" per class")),
      k: link("graphs", long("Neighbours "), "k"),
      T: link("soft_labels", long("Temperature "), "T"),
      lambda: link("lambda_and_t", long("Label weight "), "λ"),
    };
    this.sliders = Object.fromEntries(Object.entries(names).map(([key, name]) => [key, new Slider(diagram, key, name)]));
    const titles = { scores: "The teacher's scores", softLabel: "The soft label", alone: "The learner's scores alone", taught: "The learner's scores when taught" };
    this.bars = Object.fromEntries(Object.entries(titles).map(([name, title]) => [name, new ClassBars(diagram, title)]));
    this.answers = { scores: element("b"), softLabel: element("b"), alone: element("b"), taught: element("b") };
    [this.effect, this.alone] = [long(), long()];
    const { bars, sliders, answers } = this;
    const result = (name, page, ...words) => div(`result ${name}`, element("span", {}, link(page, ...words), " ", answers[name]), bars[name].node);
    const lane = (side, role, example, caption, controls, outcome) =>
      element(
        "section",
        { class: `lane ${role.toLowerCase()}`, "aria-label": role },
        div("lane-title", element("strong", {}, role), " ", this.sees[side]),
        div("example", this.cards[side], this.captions[side], example),
        div("middle", this.graphs[side], div("caption", caption), controls),
        div("outcome", div("sealed", ...outcome)),
      );
    this.lanes = [
      lane(0, "Teacher", this.edit, this.accuracy, div("dials", sliders.labels.node, sliders.k.node), [
        result("scores", "propagation", "Top score"),
        sliders.T.node,
        result("softLabel", "soft_labels", "Soft label", this.effect),
      ]),
      lane(1, "Learner", null, this.imitation, null, [
        div("hand-down", div("down-arrow"), sliders.lambda.node),
        result("taught", "learner", "Taught says"),
        result("alone", "learner", "Alone", this.alone, " says"),
      ]),
    ];
    this.node = div("lanes", ...this.lanes);
    this.cards.forEach((card, side) => diagram.cards[side].watch(card, () => diagram.spec && diagram.showMoment()));
  }

  get label() {
    const { labels, selected } = this.diagram.spec;
    return labels[selected];
  }

  get labelEdit() {
    return [this.diagram.numbers.followed.row, this.label === NO_CLASS ? "give" : "remove"];
  }

  editLabel() {
    this.diagram.keepExamples();
    this.diagram.send("pick", ...this.labelEdit);
  }

  update() {
    const { diagram, label } = this;
    const { spec, noun, numbers: { followed, names, labelled, unlabelled } } = diagram;
    diagram.panels.forEach(({ stage }, side) => {
      if (stage.parentNode !== this.graphs[side]) this.graphs[side].append(stage);
      this.lanes[side].style.setProperty("--accent", spec.panels[side].accent);
      this.lanes[side].dataset.kind = diagram.cards[side].kind;
      this.cards[side].ariaLabel = `Row ${followed.row + 1}: the ${spec.panels[side].title.toLowerCase()} ${spec.panels[side].subtitle}`;
    });
    this.node.style.setProperty("--teacher", spec.panels[0].accent);
    setText(this.sees[0], `${spec.panels[0].subtitle}, in training only`);
    setText(this.sees[1], spec.panels[1].subtitle);
    const state = label === NO_CLASS ? "no label" : `labelled ${names[label]}`;
    setText(this.captions[0], followed.teacherRow === null ? "Hidden from the teacher" : `One ${noun}, ${state}`);
    setText(this.captions[1], `Same ${noun}`);
    setText(this.edit, label === NO_CLASS ? "Label it" : "Unlabel it");
    this.edit.hidden = !spec.pickable;
    const [right] = spec.panels[0].figures;
    if (hasChanged(this.accuracy, [labelled, noun, right, diagram.cards[0].kind])) this.accuracy.replaceChildren(`${counted(labelled)} ${diagram.cards[0].kind === "image" ? "boxed " : ""}labels spread`, long(` to similar ${noun}s`), element("span", {}, right && ": ", element("b", {}, right && `${right} right`)));
    const guesses = `${counted(unlabelled)} ${unlabelled === 1 ? "guess" : "guesses"}`;
    refill(this.imitation, `Colours: the teacher's ${guesses}`, long(", to imitate"));
    setText(this.alone, `, with ${counted(labelled)} labels,`);
    setText(this.effect, Math.max(...followed.softLabel) > Math.max(...followed.scores) ? ", sharpened" : ", softened");
    for (const slider of Object.values(this.sliders)) slider.update();
    for (const [name, bars] of Object.entries(this.bars)) bars.update(followed[name]);
  }

  show({ spread, soften, teach }) {
    const { diagram, bars, answers } = this;
    const { followed, classes, names } = diagram.numbers;
    const { scores, softLabel, alone, taught, isReached } = followed;
    diagram.cards[0].draw(this.cards[0], followed.teacherRow, { written: eased(spread, 0, 0.6) });
    diagram.cards[1].draw(this.cards[1], followed.row);
    const [nothing, learnt] = [scores.map(() => 0), eased(teach, 0.6, 0.95)];
    const softened = between(between(nothing, scores, eased(soften, 0, 0.2)), softLabel, eased(soften, 0.35, 0.85));
    const topOf = (values) => Math.max(...values, 1e-9);
    bars.scores.show(between(nothing, scores, eased(spread, 0.5, 1)), Math.max(...scores, 1));
    bars.softLabel.show(softened, 1);
    bars.alone.show(alone, topOf(alone));
    bars.taught.show(between(nothing, taught, learnt), topOf(taught));
    const nameOf = (values) => names[classes[argmax(values)]];
    const top = (values) => (isReached ? topOf(values).toFixed(2) : "unreached");
    setText(answers.scores, spread === 1 ? top(scores) : "");
    setText(answers.softLabel, soften > 0.85 ? top(softLabel) : "");
    setText(answers.alone, nameOf(alone));
    setText(answers.taught, learnt > 0.5 ? nameOf(taught) : "…");
    this.accuracy.lastChild.style.visibility = spread === 1 ? "" : "hidden";
  }
}

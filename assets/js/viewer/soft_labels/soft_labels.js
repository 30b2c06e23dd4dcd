// The teacher's soft labels: one example under the slider for T, beside all the guesses. Both follow a drag by themselves.
// Its input is made by gdssl_core/figures/viewer/soft_labels.py.

import { element, hasChanged, refill, setText } from "../../common/elements.js";
import { argmax, mean } from "../../solver/arrays.js";
import { blend, entropy, labelRow, soften } from "../../solver/soft_labels.js";
import { percent } from "../../solver/words.js";
import { Cards } from "../diagram/cards.js";
import { Slider } from "../diagram/slider.js";
import { NO_CLASS } from "../numbers.js";
import { Viewer } from "../viewer.js";
import { Bands } from "./bands.js";
import { ChosenExample } from "./chosen_example.js";
import { workingTable } from "./working_table.js";

const VIEWS = { examples: "Examples", map: "Map", numbers: "Numbers" };

export class SoftLabels extends Viewer {
  // One of VIEWS, once the visitor has picked it.
  pickedView = null;

  constructor(parent, onPaper) {
    super(parent, onPaper);
    this.cards = new Cards(() => this.redrawCards());
    this.slider = new Slider(this, "T", "Temperature T");
    this.example = new ChosenExample(this);
    this.bands = new Bands(this);
    this.working = element("div", { class: "working", tabindex: 0, role: "group", "aria-label": "The chosen example's numbers" });
    [this.confidence, this.entropy] = [element("b", { class: "confidence" }), element("b", { class: "entropy" })];
    const meanEntropy = element("span", {}, element("span", { class: "long" }, "Mean "), "entropy ", this.entropy);
    this.means = element("div", { class: "means" }, element("span", {}, "Mean top share ", this.confidence), " ", meanEntropy);
    this.tabs = Object.entries(VIEWS).map(([name, text]) => element("button", { type: "button", name, click: () => this.open(name) }, text));
    const heading = element("div", { class: "guesses-title" }, this.bands.finding, element("div", { class: "view-tabs" }, ...this.tabs));
    const map = element("div", { class: "map" }, this.panelRow, this.legend);
    const guesses = element("div", { class: "guesses" }, heading, this.bands.node, map, this.working, this.means);
    const section = (name, content) => element("section", { "aria-label": name }, content);
    this.board = element("div", { class: "board soft-labels" }, section("The chosen example", this.example.node), section("The teacher's guesses", guesses));
    this.node.classList.add("diagram", "of-soft-labels");
    this.node.append(this.board);
  }

  get numbers() {
    return this.spec.softLabels;
  }

  get PaperCopy() {
    return SoftLabels;
  }

  get temperature() {
    return this.slider.places[this.slider.input.value];
  }

  // A point in a plane is its place, so there the map shows the most.
  get view() {
    return this.pickedView ?? (this.cards.kind === "plane" || !this.numbers.bands.length ? "map" : "examples");
  }

  get pose() {
    return { ...super.pose, tab: this.pickedView ? Object.keys(VIEWS).indexOf(this.pickedView) : undefined };
  }

  takePose(pose) {
    super.takePose(pose);
    this.pickedView = Object.keys(VIEWS)[pose.tab] ?? null;
  }

  get hasShortNames() {
    return this.numbers.names.every(({ length }) => length <= 2);
  }

  colourOf(code) {
    return this.marks.palette[this.marks.look(code, null)].colour;
  }

  update(encoded) {
    super.update(encoded);
    const { numbers, spec } = this;
    this.board.style.setProperty("--accent", spec.panels[0].accent);
    this.cards.update(numbers.cards, spec.panels[0].pictures);
    this.slider.update();
    // A stored figure takes no clicks, but it has the scores, which are all that T needs.
    this.slider.input.disabled = false;
    const waiting = this.unanswered().findLast(({ name, values }) => name === "set" && "point" in values[0]);
    this.chosen = this.tileOn(waiting?.values[0].point) ?? numbers.chosen;
    this.bands.update();
    this.show();
  }

  // For a copy on paper. Its own sheet of images would load too late.
  imitate({ cards, chosen, view, temperature }) {
    Object.assign(this, { cards, chosen, pickedView: view });
    this.numbers.sliders.T.value = temperature;
    this.slider.update();
    this.bands.update();
    this.show();
  }

  restyle(ink) {
    const before = this.marks?.ink;
    super.restyle(ink);
    if (before && before !== this.marks.ink) queueMicrotask(() => this.redrawCards());
  }

  appearance() {
    return { ...super.appearance(), selected: this.spec.rows.indexOf(this.chosen.row) };
  }

  redrawCards() {
    this.cards.version++;
    this.bands.update();
    this.example.drawCard();
  }

  tileOn(row) {
    return this.numbers.bands.flatMap(({ tiles }) => tiles).find((tile) => tile.row === row);
  }

  // Eqs. 3 and 5.
  numbersOf({ scores, label }) {
    const { classes, labelWeight } = this.numbers;
    const [F, Y] = [[...scores], labelRow(classes.indexOf(label), classes.length)];
    const S = soften(F, this.temperature);
    return { F, S, Y, P: blend(Y, S, labelWeight) };
  }

  show() {
    const { view } = this;
    if (hasChanged(this.board, view)) {
      this.board.dataset.view = view;
      for (const tab of this.tabs) tab.ariaPressed = tab.name === view;
    }
    this.example.show();
    if (view === "examples") this.bands.show();
    if (view === "numbers") refill(this.working, ...workingTable(this));
    this.showAllPoints();
  }

  // The means, and the map's colours.
  showAllPoints() {
    const { spec, temperature, numbers: { scores, classes: { length: classes } } } = this;
    const softLabels = Array.from(spec.labels, (_, point) => soften(scores.subarray(point * classes, (point + 1) * classes), temperature));
    const guesses = softLabels.filter((_, point) => spec.labels[point] === NO_CLASS);
    const topShare = (shares) => shares[argmax(shares)];
    this.means.hidden = !guesses.length;
    setText(this.confidence, percent(mean(guesses.map(topShare))));
    setText(this.entropy, `${mean(guesses.map(entropy)).toFixed(2)} bits`);
    const strengths = softLabels.map((shares) => (255 * (topShare(shares) - 1 / classes)) / (1 - 1 / classes));
    this.panels[0].spec = { ...spec.panels[0], strengths };
    this.repaint();
  }

  open(view) {
    this.pickedView = view;
    this.show();
  }

  drag(settings) {
    this.show();
    this.whileDragging(settings);
  }

  change(settings) {
    if (this.spec.pickable) this.send("set", settings);
  }

  // A tile has its numbers already. Those of any other row come with the answer.
  choose(row) {
    this.chosen = this.tileOn(row) ?? this.chosen;
    this.show();
    this.change({ point: row });
  }

  pick(point) {
    if (!this.spec.pickable) return super.pick(point);
    this.hover(point);
    if (point !== null) this.choose(this.spec.rows[point]);
  }
}

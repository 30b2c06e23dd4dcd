// The whole method as one diagram: a viewer whose two panels stand in the teacher's and the learner's lane, beside the test.
// Its input is made by gdssl_core/figures/viewer/diagram.py.

import { element } from "../../common/elements.js";
import { Viewer } from "../viewer.js";
import { Cards } from "./cards.js";
import { FallingLabels } from "./falling_labels.js";
import { learnerColours, teacherColours } from "./graph_colours.js";
import { Lanes } from "./lanes.js";
import { TestColumn } from "./test_column.js";
import { Timeline } from "./timeline.js";

export class Diagram extends Viewer {
  constructor(parent) {
    super(parent);
    this.links = new Map();
    // diagram.css fades them, except while labels travel along them.
    this.boldEdges = true;
    this.cards = [0, 1].map(() => new Cards(() => this.redrawCards()));
    this.timeline = new Timeline(() => this.showMoment());
    this.lanes = new Lanes(this);
    this.falling = new FallingLabels(this);
    this.testColumn = new TestColumn(this);
    this.board = element("div", { class: "board" }, this.timeline.node, this.lanes.node, this.testColumn.node);
    this.lanes.node.append(this.falling.canvas);
    this.node.classList.add("diagram");
    this.node.append(this.board);
  }

  get numbers() {
    return this.spec.diagram;
  }

  // On paper it is its two graphs.
  get saving() {
    return this.numbers.withLanes ? super.saving : null;
  }

  // At rest, the solver may send the spreading later.
  get framesInUse() {
    return this.timeline.stage ? 0 : 1;
  }

  get pose() {
    return { ...super.pose, edges: undefined, stage: this.timeline.time };
  }

  takePose(pose) {
    super.takePose({ ...pose, edges: 1 });
    this.timeline.stopAt(pose.stage);
  }

  get noun() {
    return this.numbers.noun || { image: "image", plane: "point", row: "row" }[this.cards[1].kind];
  }

  // As digits have. They fit under a bar or a tile, and an image of one needs no name beside it.
  get hasShortNames() {
    return this.numbers.names.every(({ length }) => length <= 2);
  }

  update(encoded) {
    super.update(encoded);
    const { numbers, spec } = this;
    this.board.classList.toggle("test-only", !numbers.withLanes);
    this.cards.forEach((cards, side) => cards.update(numbers.cards[side], spec.panels[side].pictures));
    this.board.classList.toggle("self-named", this.hasShortNames && this.cards[1].kind === "image");
    this.lanes.update();
    this.testColumn.update();
    this.showLinks();
    this.showMoment();
  }

  restyle(ink) {
    const before = this.marks?.ink;
    super.restyle(ink);
    if (before && before !== this.marks.ink) queueMicrotask(() => this.redrawCards());
  }

  redrawCards() {
    for (const cards of this.cards) cards.version++;
    this.lanes.update();
    this.testColumn.update();
    this.showMoment();
  }

  showMoment() {
    const { progress } = this.timeline;
    const colours = [teacherColours(this.spec, progress), learnerColours(this.spec, progress)];
    this.panels.forEach((panel, side) => (panel.spec = { ...this.spec.panels[side], ...colours[side] }));
    this.board.dataset.stage = this.timeline.stage;
    this.lanes.show(progress);
    this.testColumn.show(progress.test);
    this.falling.show(progress.teach);
    this.repaint();
  }

  colourOf(code) {
    return this.marks.palette[this.marks.look(code, null)].colour;
  }

  // Words that lead to a page, where there is one.
  link(page, ...content) {
    const click = (event) => {
      if (!anchor.href || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.keepExamples();
      this.send("open", page);
    };
    // An address holds the settings, which change more often than a link is used.
    const renew = () => anchor.href && (anchor.href = this.addressOf(page));
    const anchor = element("a", { click, pointerenter: renew, focus: renew }, ...content);
    this.links.set(anchor, page);
    return anchor;
  }

  showLinks() {
    for (const [anchor, page] of this.links) {
      const address = this.spec.pickable && (anchor.href || this.addressOf(page));
      if (!address) anchor.removeAttribute("href");
      else if (!anchor.href) anchor.href = address;
    }
  }

  // The examples that are shown go with every change, so that they stay while a slider moves.
  withExamples(settings) {
    const { followed, test, withLanes } = this.numbers;
    const waiting = this.unanswered().filter(({ name }) => name === "set");
    const shown = Object.assign({ point: followed.row, tested: test?.row ?? -1 }, ...waiting.map(({ values }) => values[0]));
    return withLanes ? { point: shown.point, tested: shown.tested, ...settings } : settings;
  }

  change(settings) {
    if (this.spec.pickable) this.send("set", this.withExamples(settings));
  }

  keepExamples() {
    const { followed, test } = this.numbers;
    if (!followed.isChosen || test?.isChosen === false) this.change({});
  }

  drag(settings) {
    this.whileDragging(this.withExamples(settings));
  }

  pick(point) {
    this.hover(point);
    if (point !== null) this.change({ point: this.spec.rows[point] });
  }
}

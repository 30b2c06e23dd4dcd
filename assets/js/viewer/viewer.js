// The graph viewer: linked panels, a legend, and optionally a player.
// Its input is made by gdssl_core/figures/viewer/encoding.py, or by the solver's assets/js/site/worker.

import { element, hasChanged } from "../common/elements.js";
import { legendFacts, legendKeys, namesEveryClass } from "./legend.js";
import { Marks } from "./marks.js";
import { Panel } from "./panel.js";
import { Player } from "./player.js";
import { readPose } from "./pose.js";
import { saveViewer } from "./saved_viewer.js";
import { decodeArrays } from "./numbers.js";

const MOST_FRAMES_AHEAD = 20;

export class Viewer {
  // One that is `onPaper` is laid out only to be saved: see saved_viewer.js.
  constructor(parent, onPaper = false) {
    this.onPaper = onPaper;
    this.panels = [];
    this.position = 0;
    this.boldEdges = false;
    // How far the learner's points have moved to the teacher's layout, from 0 to 1.
    this.morph = 0;
    this.hovered = this.pinned = this.highlighted = null;
    // The text of the pose that it took last.
    this.posed = "";
    // Whoever holds the settings hears each gesture, and says which of them the viewer's input does not reflect yet.
    this.send = this.whileDragging = () => {};
    this.unanswered = () => [];
    this.panelRow = element("div", { class: "panels" });
    this.legend = element("div", { class: "keys legend" });
    this.node = element("div", { class: onPaper ? "viewer on-paper" : "viewer" }, this.panelRow, this.legend);
    // The style gives the text colour a transition, which is how a change of theme is noticed.
    this.node.addEventListener("transitionend", ({ target }) => target === this.node && this.restyle());
    parent.append(this.node);
  }

  get focus() {
    return this.hovered ?? this.pinned ?? this.spec.selected;
  }

  // The point whose neighbours are shown.
  get inspected() {
    return this.pinned ?? this.hovered;
  }

  // The class that lays it out to be saved.
  get PaperCopy() {
    return Viewer;
  }

  // See save_list.js.
  get saving() {
    const title = this.spec.panels.map((panel) => panel.title).join(" · ");
    return { title, formats: { PNG: () => saveViewer(this, new this.PaperCopy(this.node.parentNode, true)) } };
  }

  // How many of its first frames a player needs, beside its last. 0 if it is no player, or is far on its way.
  get framesInUse() {
    const { player, position } = this;
    if (!player || player.playing) return 0;
    return position === player.last ? 1 : (position + 1) * (position < MOST_FRAMES_AHEAD);
  }

  // See pose.js. A part that is undefined stands as it does on opening.
  get pose() {
    const { spec, player, pinned, highlighted, markWrong, boldEdges, morph } = this;
    return {
      step: player ? Math.round(this.position) : undefined,
      morph: morph || undefined,
      pin: pinned === null ? undefined : spec.rows[pinned],
      class: highlighted ?? undefined,
      wrong: markWrong === spec.markWrong ? undefined : markWrong,
      edges: boldEdges || undefined,
      ...Object.fromEntries(this.panels.map((panel, at) => [`zoom${at + 1}`, panel.zoom])),
    };
  }

  takePose(pose) {
    const { spec, player } = this;
    const pinned = spec.rows.indexOf(pose.pin);
    this.pinned = pinned < 0 ? null : pinned;
    this.highlighted = pose.class in spec.classNames ? pose.class : null;
    this.markWrong = Boolean(pose.wrong ?? spec.markWrong);
    this.boldEdges = Boolean(pose.edges);
    this.morph = pose.morph ?? 0;
    player?.goTo(pose.step ?? player.spec.start);
    this.panels.forEach((panel, at) => panel.openAt(pose[`zoom${at + 1}`]));
    // Its switches show the pose.
    hasChanged(this.legend, null);
  }

  // For another slide, whose pose may be the same as that of the last.
  forgetPose() {
    this.posed &&= null;
  }

  update(encoded) {
    if (encoded.player?.isPartial && !this.player?.canShow(encoded.player)) return;
    const spec = decodeArrays(encoded);
    if (spec.pointsKey !== this.spec?.pointsKey) this.hovered = this.pinned = null;
    if (this.highlighted >= spec.classNames.length) this.highlighted = null;
    if (spec.markWrong !== this.spec?.markWrong) this.markWrong = spec.markWrong;
    this.spec = spec;
    this.node.classList.toggle("draggable", spec.draggable);
    this.node.style.setProperty("--height", `${spec.height}px`);
    for (const extra of this.panels.splice(spec.panels.length)) extra.node.remove();
    spec.panels.forEach((panel, place) => {
      if (!this.panels[place]) this.panelRow.append((this.panels[place] = new Panel(this)).node);
      this.panels[place].update(panel);
    });
    // It is settled once, as a legend that changed with a slider would resize the pictures.
    const subject = [spec.pointsKey, spec.classNames, spec.panels.map(({ title }) => title)];
    if (hasChanged(this.panelRow, subject)) this.namesEveryClass = namesEveryClass(this);
    if (spec.player) {
      if (!this.player) this.panelRow.after((this.player = new Player(this)).node);
      this.player.update(spec.player);
    } else {
      this.player?.remove();
      this.player = null;
    }
    if (spec.pose !== this.posed) this.takePose(readPose((this.posed = spec.pose)));
    // Asking for the style again would lay the page out on every step of a drag.
    this.restyle(this.marks?.ink || undefined);
  }

  restyle(ink = getComputedStyle(this.node).color) {
    if (!this.marks?.suits(this.spec, ink)) this.marks = new Marks(this.spec, ink, this.onPaper);
    const facts = legendFacts(this);
    if (hasChanged(this.legend, [ink, facts])) {
      this.legend.replaceChildren(...legendKeys(this, facts), facts.sampleNote);
    }
    this.describe();
  }

  appearance() {
    const { marks, highlighted, markWrong, hovered, pinned, inspected, spec: { labels, truth, selected } } = this;
    return { marks, highlighted, markWrong, hovered, pinned, inspected, selected, labels, truth };
  }

  describe() {
    for (const panel of this.panels) panel.describe();
    this.repaint();
  }

  repaint() {
    if (this.onPaper) return;
    this.request ??= requestAnimationFrame(() => {
      this.request = null;
      for (const panel of this.panels) panel.paint();
      if (this.panels.some((panel) => panel.isLoading)) return;
      // Lets tests and benchmarks wait for a picture and count frames.
      this.node.dataset.paints = Number(this.node.dataset.paints ?? 0) + 1;
    });
  }

  hover(point) {
    if (point === this.hovered) return;
    this.hovered = point;
    this.describe();
  }

  // Where a click has no other use, it pins the point.
  pick(point) {
    this.hover(point);
    const { pickable, rows } = this.spec;
    this.pin(pickable ? null : point);
    if (point !== null && pickable) this.send("pick", rows[point]);
  }

  // Pinning the pinned point lets it go.
  pin(point) {
    this.pinned = point === this.pinned ? null : point;
    this.describe();
  }

  // `place` is in the first panel's coordinates. The gesture has it in the data's own.
  drop(point, place) {
    const { origin, scale } = this.panels[0].spec;
    this.send("drop", this.spec.rows[point], ...place.map((at, axis) => origin[axis] + scale * at));
  }

  // As pairs, each point whose drop awaits its answer, and its place in the first panel.
  get dropped() {
    const { origin, scale } = this.panels[0].spec;
    const drops = this.unanswered().filter(({ name }) => name === "drop");
    return drops.map(({ values: [row, ...place] }) => [this.spec.rows.indexOf(row), place.map((at, axis) => (at - origin[axis]) / scale)]);
  }

  // It names no place, because the picture may not show the steps before it yet.
  step(point, across, up) {
    this.send("step", this.spec.rows[point], across, up);
  }

  highlight(code) {
    this.highlighted = code;
    this.describe();
  }

  setBoldEdges(wanted) {
    this.boldEdges = wanted;
    for (const panel of this.panels) panel.moved();
  }

  setMorph(share) {
    this.morph = share;
    for (const panel of this.panels) if (panel.destination) panel.moved();
  }

  setMarkWrong(wanted) {
    this.markWrong = wanted;
    this.repaint();
  }
}

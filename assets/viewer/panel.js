// One picture of the points, with a heading above it and the focused point's details below.

import { Camera } from "./camera.js";
import { button, element } from "./elements.js";
import { attachGestures } from "./gestures.js";
import { NO_CLASS } from "./numbers.js";
import { paintEdges, paintPoints } from "./painter.js";

const NEIGHBOURS_SHOWN = 14;

export class Panel {
  constructor(viewer) {
    this.viewer = viewer;
    this.camera = new Camera();
    this.screen = [];
    this.edgeCanvas = element("canvas", { class: "edges", "aria-hidden": "true" });
    this.canvas = element("canvas", { class: "points", role: "img", tabindex: 0 });
    this.heading = element("div", { class: "heading" });
    this.details = element("div", { class: "details" });
    this.method = element("span", { class: "method" });
    const move = (change) => () => {
      change();
      this.moved();
    };
    this.stage = element(
      "div",
      { class: "stage" },
      this.edgeCanvas,
      this.canvas,
      this.method,
      element(
        "div",
        { class: "zoom" },
        button("+", "Zoom in", move(() => this.camera.zoomAt(1.6))),
        button("−", "Zoom out", move(() => this.camera.zoomAt(1 / 1.6))),
        button("↺", "Show everything", move(() => this.camera.reset())),
      ),
    );
    this.node = element("div", { class: "panel" }, this.heading, this.stage, this.details);
    attachGestures(this, viewer);
    new ResizeObserver(() => this.moved()).observe(this.stage);
  }

  update(spec) {
    if (spec.layoutKey !== this.spec?.layoutKey) this.camera.reset();
    if (spec.edgesKey !== this.spec?.edgesKey) this.stale = true;
    if (spec.pictures?.url !== this.spec?.pictures?.url) {
      this.sheet = spec.pictures && element("img", { src: spec.pictures.url, load: () => this.describe() });
    }
    this.spec = spec;
    this.node.style.setProperty("--accent", spec.accent);
    this.method.textContent = spec.method;
    this.canvas.setAttribute("aria-label", `${spec.summary} Arrow keys move between points; Enter picks one.`);
  }

  moved() {
    this.stale = true;
    this.viewer.repaint();
  }

  neighboursOf(point) {
    const found = [];
    const edges = this.spec.edges ?? [];
    for (let end = 0; end < edges.length; end++) if (edges[end] === point) found.push(edges[end ^ 1]);
    return found;
  }

  // The answers and strengths at the viewer's position, which may lie between two frames.
  colouring() {
    const { answers, strengths } = this.spec;
    const n = this.viewer.spec.rows.length;
    const position = Math.min(this.viewer.position, answers.length / n - 1);
    const [before, after] = [Math.floor(position), Math.ceil(position)];
    const blend = (_, point) => {
      const [from, to] = [strengths[before * n + point], strengths[after * n + point]];
      return (from + (to - from) * (position - before)) / 255;
    };
    return {
      frame: Math.round(this.viewer.position),
      answers: answers.subarray(Math.round(position) * n).subarray(0, n),
      strengths: this.viewer.softener?.strengths ?? (strengths && Float32Array.from({ length: n }, blend)),
    };
  }

  paint(ratio = devicePixelRatio) {
    const { viewer, spec, camera } = this;
    if (this.stale || ratio !== this.ratio) {
      Object.assign(camera, { width: this.stage.clientWidth || 1, height: this.stage.clientHeight || 1 });
      for (const canvas of [this.canvas, this.edgeCanvas]) {
        Object.assign(canvas, { width: camera.width * ratio, height: camera.height * ratio });
      }
      this.screen = Array.from(viewer.spec.rows, (_, point) =>
        camera.project(spec.positions[2 * point], spec.positions[2 * point + 1], spec.box),
      );
      paintEdges(this.edgeCanvas.getContext("2d"), ratio, this.screen, spec, viewer.spec.truth);
      Object.assign(this, { stale: false, ratio });
      this.stage.classList.toggle("zoomed", camera.zoom > 1);
    }
    const box = spec.regions?.box;
    paintPoints(this.canvas.getContext("2d"), ratio, this.screen, {
      ...viewer.appearance(),
      ...this.colouring(),
      area: camera.width * camera.height,
      zoom: camera.zoom,
      neighbours: this.neighboursOf(viewer.focus),
      regions: spec.regions,
      corners: box && [camera.project(box[0], box[1], spec.box), camera.project(box[2], box[3], spec.box)],
    });
  }

  picture(point) {
    if (!this.sheet || point === null) return null;
    const { width, height, columns } = this.spec.pictures;
    const canvas = element("canvas", { class: "picture", width, height, "aria-hidden": "true" });
    const corner = [(point % columns) * width, Math.floor(point / columns) * height];
    canvas.getContext("2d").drawImage(this.sheet, ...corner, width, height, 0, 0, width, height);
    return canvas;
  }

  describe() {
    const { viewer, spec } = this;
    const { focus, marks, highlighted } = viewer;
    const { rows, truth, labels, classNames, captions } = viewer.spec;
    this.heading.replaceChildren(
      this.picture(focus ?? viewer.spec.example) ?? "",
      element("div", { class: "titles" }, element("strong", {}, spec.title), element("span", {}, spec.subtitle)),
      spec.figure ? element("b", { class: "figure" }, spec.figure) : "",
    );
    if (focus === null) return this.details.replaceChildren(element("span", {}, spec.note));
    const answer = this.colouring().answers[focus];
    const facts = [`Row ${rows[focus]}`];
    if (truth[focus] !== NO_CLASS) facts.push(`truly ${classNames[truth[focus]]}`);
    if (labels[focus] !== NO_CLASS) facts.push(`labelled ${classNames[labels[focus]]}`);
    else if (answer <= NO_CLASS) facts.push(viewer.spec.noAnswer);
    else if (!spec.markCrossings) facts.push(`answer ${classNames[answer]}`);
    if (captions[focus]) facts.push(captions[focus]);
    const neighbours = this.neighboursOf(focus);
    if (spec.edges) facts.push(`${neighbours.length} neighbours:`);
    const tiles = neighbours.slice(0, NEIGHBOURS_SHOWN).map((other) => {
      const tile = this.picture(other) ?? marks.icon(marks.look(truth[other], highlighted));
      tile.classList.toggle("crossing", truth[other] !== truth[focus] && Math.min(truth[other], truth[focus]) >= 0);
      return tile;
    });
    const said = element("span", {}, facts.join(" · "));
    said.style.setProperty("--letters", String(said.textContent.length));
    this.details.replaceChildren(said, element("div", { class: "tiles" }, ...tiles));
  }
}

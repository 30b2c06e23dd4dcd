// One picture of the points, with a heading above it and its figure below.

import { Camera } from "./camera.js";
import { ClusterNames } from "./cluster_names.js";
import { findClusters } from "./clusters.js";
import { button, element, hasChanged } from "../common/elements.js";
import { crossingShare, neighboursOf, paintEdges } from "./edges.js";
import { attachGestures } from "./gestures.js";
import { chooseImages, imageSide, sweep } from "./image_choice.js";
import { FEW_POINTS, NO_CLASS, clamp, differ, isSame } from "./numbers.js";
import { discRadius, paintPoints } from "./painter.js";
import { spreadOut } from "./spacing.js";
import { Thumbnails } from "./thumbnails.js";

const NEIGHBOURS_SHOWN = 10;

export class Panel {
  constructor(viewer) {
    this.viewer = viewer;
    this.camera = new Camera();
    this.screen = [];
    this.images = null;
    // The point that the pointer carries, and its place.
    this.held = null;
    this.edgeCanvas = element("canvas", { class: "edges", "aria-hidden": "true" });
    this.canvas = element("canvas", { class: "points", role: "img", tabindex: 0 });
    this.heading = element("div", { class: "heading" });
    this.details = element("div", { class: "details" });
    this.figure = element("b", { class: "figure" });
    this.note = element("span");
    this.callouts = element("div", { class: "callouts" });
    this.names = new ClusterNames();
    this.meter = element("div", { class: "meter" }, element("i"));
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
      this.names.node,
      this.callouts,
      this.method,
      element(
        "div",
        { class: "zoom" },
        button("+", "Zoom in", move(() => this.camera.zoomAt(1.6))),
        button("−", "Zoom out", move(() => this.camera.zoomAt(1 / 1.6))),
        button("↺", "Show everything", move(() => this.camera.reset())),
      ),
    );
    this.node = element("div", { class: "panel" }, this.heading, this.stage, element("div", { class: "foot" }, this.meter, this.figure, this.note, this.details));
    attachGestures(this, viewer);
    new ResizeObserver(() => this.moved()).observe(this.stage);
  }

  update(spec) {
    if (spec.layoutKey !== this.spec?.layoutKey) this.camera.reset();
    if (spec.edgesKey !== this.spec?.edgesKey || spec.callouts.length || this.spec.callouts.length) this.stale = true;
    if (spec.pictures?.url !== this.spec?.pictures?.url) {
      const redraw = () => {
        hasChanged(this.heading, null);
        this.describe();
        this.moved();
      };
      this.sheet = spec.pictures && element("img", { src: spec.pictures.url, load: redraw, error: redraw });
      this.stale = true;
    }
    this.spec = spec;
    this.node.style.setProperty("--accent", spec.accent);
    this.method.textContent = spec.method.replace(/^(UMAP|PCA)/, "Flattened to 2-D by $1");
    this.note.textContent = [spec.note, !this.viewer.onPaper && spec.hint].filter(Boolean).join(". ");
    this.meter.hidden = !spec.markCrossings || !spec.figures.length;
    if (!this.meter.hidden) this.meter.firstChild.style.width = `${100 * crossingShare(spec.edges, this.viewer.spec.truth)}%`;
    this.camera.toTheEdges = Boolean(spec.regions);
    this.canvas.setAttribute("aria-label", `${spec.summary} Arrow keys move between points; Enter picks one.`);
  }

  moved() {
    this.stale = true;
    this.viewer.repaint();
  }

  get thumbnails() {
    return Thumbnails.of(this.sheet, this.spec.pictures);
  }

  get isLoading() {
    return Boolean(this.sheet) && !this.sheet.complete;
  }

  // The point whose disc or image covers a spot on the canvas, and hides any others there.
  pointCovering(x, y) {
    const { selected } = this.viewer.spec;
    const centre = this.spec.callouts.some(({ ring }) => ring) && this.screen[selected];
    if (centre && Math.hypot(centre[0] - x, centre[1] - y) <= discRadius(this.textSize)) return selected;
    const covers = ({ point, side, opacity = 1 }) => {
      const [width, height] = this.images.thumbnails.sizeAt(side);
      return opacity > 0.5 && Math.abs(this.screen[point][0] - x) <= width / 2 && Math.abs(this.screen[point][1] - y) <= height / 2;
    };
    return this.images?.shown.findLast(covers)?.point ?? null;
  }

  // The places of the points, from 0 to 1 on both axes.
  unitPlaces() {
    const { positions, box: [left, bottom, right, top] } = this.spec;
    return Array.from(this.viewer.spec.rows, (_, point) => [
      (positions[2 * point] - left) / (right - left),
      (positions[2 * point + 1] - bottom) / (top - bottom),
    ]);
  }

  clusters(answers) {
    return answers.length < FEW_POINTS ? [] : findClusters(this.unitPlaces(), answers);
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
      strengths: this.viewer.temperatureSlider?.strengths ?? (strengths && Float32Array.from({ length: n }, blend)),
    };
  }

  project([x, y]) {
    return this.camera.project(x, y, this.spec.box);
  }

  // Sizes the marks, and finds how far each must move aside. Zooming and panning keep both.
  makeRoom(places) {
    const { spec, camera: { width, height } } = this;
    const key = [spec.layoutKey, spec.box, width, height, this.textSize].join();
    if (key === this.roomKey) return;
    this.roomKey = key;
    const largest = Math.max(this.textSize, 16) * (places.length < FEW_POINTS ? 0.6 : 0.3);
    this.radius = clamp(0.25 * Math.sqrt((width * height) / places.length), 1.8, largest);
    const whole = Object.assign(new Camera(), { width, height, toTheEdges: this.camera.toTheEdges });
    const atRest = places.map((place) => whole.project(...place, spec.box));
    this.shifts = spreadOut(atRest, width, height, this.radius * (spec.exact ? 1.3 : 1.7));
    this.atRest = atRest.map((place, point) => place.map((at, axis) => at + this.shifts[point][axis]));
    this.order = sweep(this.atRest);
  }

  // Null for a panel without images. Those that show when zoomed out are the first to get room when zoomed in.
  chooseImages({ labels, selected }) {
    const { thumbnails, camera, textSize, order, atRest } = this;
    if (!thumbnails) return null;
    const { width, height } = camera;
    const choose = (points, screen, zoom) => {
      const side = imageSide({ width, height, zoom }, textSize, thumbnails.isInk);
      return { thumbnails, side, shown: chooseImages(points, screen, { thumbnails, side, labels, selected, area: width * height * zoom }) };
    };
    const margin = imageSide({ width, height, zoom: 1 }, textSize, thumbnails.isInk) / 2;
    const isWhole = ([x, y]) => Math.min(x, y, width - x, height - y) >= margin;
    const first = choose(order.filter((point) => isWhole(atRest[point])), atRest, 1);
    return camera.zoom === 1 ? first : choose([...first.shown.map(({ point }) => point), ...order], this.screen, camera.zoom);
  }

  // Whether a part of the picture has other inputs than when it was last made. A new layout outdates every part.
  isOutdated(part, inputs) {
    const old = this.madeFrom[part];
    this.madeFrom[part] = inputs;
    return !old || inputs.some((input, at) => !isSame(input, old[at]));
  }

  layOut(ratio) {
    const { viewer, spec, camera } = this;
    Object.assign(camera, { width: this.stage.clientWidth || 1, height: this.stage.clientHeight || 1 });
    for (const canvas of [this.canvas, this.edgeCanvas]) {
      Object.assign(canvas, { width: camera.width * ratio, height: camera.height * ratio });
    }
    this.textSize = parseFloat(getComputedStyle(this.node).fontSize) || 14;
    const places = Array.from(viewer.spec.rows, (_, point) => [spec.positions[2 * point], spec.positions[2 * point + 1]]);
    this.makeRoom(places);
    const carried = new Map(this.held ? [...viewer.dropped, this.held] : viewer.dropped);
    this.screen = places.map((place, point) => this.project(carried.get(point) ?? place).map((at, axis) => at + this.shifts[point][axis]));
    const { onPaper, boldEdges, spec: { truth } } = viewer;
    const area = camera.width * camera.height * camera.zoom;
    paintEdges(this.edgeCanvas.getContext("2d"), ratio, this.screen, spec, { truth, area, onPaper, boldEdges });
    Object.assign(this, { stale: false, ratio, madeFrom: {} });
    this.stage.classList.toggle("zoomed", camera.zoom > 1);
    // They name the places that the numbers have.
    this.placeCallouts(carried.size ? [] : spec.callouts);
  }

  placeCallouts(callouts) {
    const { camera } = this;
    const nodes = callouts.map(({ text }) => element("span", {}, text));
    this.callouts.replaceChildren(...nodes);
    this.calloutBoxes = callouts.map(({ place, above }, at) => {
      const [[x, y], { offsetWidth: width, offsetHeight: height }] = [this.project(place), nodes[at]];
      const lifted = y - height / 2 - (above ? 1.15 * height * (y > 1.6 * height ? 1 : -1) : 0);
      const [left, top] = [clamp(x - width / 2, 0, camera.width - width), clamp(lifted, 0, camera.height - height)];
      Object.assign(nodes[at].style, { left: `${left}px`, top: `${top}px` });
      return { x: left + width / 2, y: top + height / 2, width, height };
    });
  }

  nameClusters({ answers, labels, marks, highlighted, size }) {
    const { screen, textSize, camera: { width, height }, viewer: { spec: { classNames } } } = this;
    if (!this.isOutdated("names", [answers, labels, marks, highlighted, classNames.join()])) return;
    const margin = this.images ? this.images.side / 2 : size + 2;
    const scene = { screen, answers, labels, marks, highlighted, classNames, textSize, width, height, margin };
    this.names.show(this.clusters(answers), this.calloutBoxes, scene);
  }

  paint(ratio = devicePixelRatio) {
    const { viewer, spec, camera } = this;
    const colouring = this.colouring();
    this.figure.textContent = spec.figures[Math.min(colouring.frame, spec.figures.length - 1)] ?? "";
    const appearance = viewer.appearance();
    if (this.stale || ratio !== this.ratio) this.layOut(ratio);
    // Painting is the slow part, and a drag of λ or T leaves most panels as they are.
    const inputs = [...Object.values({ ...appearance, ...colouring }), spec.regions, spec.copies, spec.pictures?.places];
    if (!this.isOutdated("points", inputs)) return;
    if (this.isOutdated("images", [appearance.labels, appearance.selected])) this.images = this.chooseImages(appearance);
    const [{ answers }, { truth, markWrong, selected, inspected, hovered }] = [colouring, appearance];
    const scene = {
      ...appearance,
      ...colouring,
      isWrong: (point) => markWrong && differ(answers[point], truth[point]),
      area: camera.width * camera.height,
      size: this.radius * camera.zoom ** 0.3 * (this.images ? 0.6 : 1),
      textSize: this.textSize,
      images: this.images && { ...this.images, tiles: spec.pictures.places },
      neighbours: neighboursOf(spec.edges, inspected),
      ringed: [...new Set([selected, inspected, hovered])].filter((point) => this.screen[point]),
      regions: spec.regions,
      copies: spec.copies,
      rings: spec.callouts.filter(({ ring }) => ring),
      project: (place) => this.project(place),
    };
    paintPoints(this.canvas.getContext("2d"), ratio, this.screen, scene);
    this.nameClusters(scene);
  }

  picture(point) {
    if (!this.sheet || point === null) return null;
    const { width, height, columns, places } = this.spec.pictures;
    const tile = places[point];
    const canvas = element("canvas", { class: "picture", width, height, "aria-hidden": "true" });
    const corner = [(tile % columns) * width, Math.floor(tile / columns) * height];
    canvas.getContext("2d").drawImage(this.sheet, ...corner, width, height, 0, 0, width, height);
    return canvas;
  }

  describe() {
    const { viewer, spec } = this;
    const { focus, marks, highlighted } = viewer;
    const { rows, truth, labels, classNames, captions } = viewer.spec;
    const example = focus ?? viewer.spec.example;
    if (hasChanged(this.heading, [spec.title, spec.subtitle, spec.layoutKey, example, Boolean(this.sheet)])) {
      const titles = element("div", { class: "titles" }, element("strong", {}, spec.title), element("span", {}, spec.subtitle));
      this.heading.replaceChildren(this.picture(example) ?? "", titles);
    }
    if (viewer.hovered === null || viewer.spec.draggable) return this.details.replaceChildren();
    const answer = this.colouring().answers[focus];
    const facts = [`Row ${rows[focus] + 1}`];
    if (truth[focus] !== NO_CLASS) facts.push(`truly ${classNames[truth[focus]]}`);
    if (labels[focus] !== NO_CLASS) facts.push(`labelled ${classNames[labels[focus]]}`);
    else if (answer <= NO_CLASS) facts.push(viewer.spec.noAnswer);
    else if (!spec.markCrossings) facts.push(`answer ${classNames[answer]}`);
    if (captions[focus]) facts.push(captions[focus]);
    const neighbours = neighboursOf(spec.edges, focus);
    if (spec.edges) facts.push(`${neighbours.length} ${neighbours.length === 1 ? "neighbour" : "neighbours"}:`);
    const tiles = neighbours.slice(0, NEIGHBOURS_SHOWN).map((other) => {
      const tile = this.picture(other) ?? marks.icon(marks.look(truth[other], highlighted));
      tile.classList.toggle("crossing", truth[other] !== truth[focus] && Math.min(truth[other], truth[focus]) >= 0);
      return tile;
    });
    const more = neighbours.length > tiles.length && `and ${neighbours.length - tiles.length} more`;
    this.details.replaceChildren(element("span", {}, facts.join(" · ")), element("div", { class: "tiles" }, ...tiles, more));
  }
}

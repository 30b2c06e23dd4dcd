// One picture of the points, with a heading above it and its figure below.

import { Camera } from "./camera.js";
import { strongestChain } from "./chain.js";
import { ClusterNames } from "./cluster_names.js";
import { findClusters } from "./clusters.js";
import { button, element, hasChanged } from "../common/elements.js";
import { crossingShare, neighboursOf, paintEdges } from "./edges.js";
import { describeEllipses } from "./ellipses.js";
import { attachGestures } from "./gestures.js";
import { sweep } from "./image_choice.js";
import { ImageLayout } from "./image_layout.js";
import { between, morphSlider } from "./morph_slider.js";
import { FEW_POINTS, InputWatcher, clamp, differ } from "./numbers.js";
import { discRadius, paintPoints } from "./painter.js";
import { PointCard, pointFacts } from "./point_card.js";
import { ScreenReaderText } from "./screen_reader.js";
import { spreadOut } from "./spacing.js";
import { Thumbnails } from "./thumbnails.js";

const KEYS = "Arrow keys move between points. Enter acts as a click, Shift and Enter pins a point, and Escape unpins it.";

export class Panel {
  constructor(viewer) {
    this.viewer = viewer;
    this.camera = new Camera();
    this.screen = [];
    this.images = null;
    this.imageLayout = new ImageLayout(this);
    this.watcher = new InputWatcher();
    // The point that the pointer carries, and its place.
    this.held = null;
    this.edgeCanvas = element("canvas", { class: "edges", "aria-hidden": "true" });
    // A screen reader passes the arrow keys on only to an application.
    this.canvas = element("canvas", { class: "points", role: "application", "aria-roledescription": "picture", tabindex: 0 });
    this.heading = element("div", { class: "heading" });
    this.card = new PointCard(this);
    this.spoken = new ScreenReaderText();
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
      !viewer.onPaper && this.spoken.node,
      element(
        "div",
        { class: "zoom" },
        button("+", "Zoom in", move(() => this.camera.zoomAt(1.6))),
        button("−", "Zoom out", move(() => this.camera.zoomAt(1 / 1.6))),
        button("↺", "Show everything", move(() => this.camera.reset())),
      ),
    );
    const foot = element("div", { class: "foot" }, this.meter, this.figure, this.note);
    this.node = element("div", { class: "panel" }, this.heading, this.stage, foot);
    // On paper there is room for the card under the picture.
    (viewer.onPaper ? foot : this.node).append(this.card.node);
    attachGestures(this, viewer);
    new ResizeObserver(() => this.moved()).observe(this.stage);
  }

  update(spec) {
    if (spec.layoutKey !== this.spec?.layoutKey) this.resetZoom();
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
    this.offerMorph();
    this.note.textContent = [spec.note, !this.viewer.onPaper && spec.hint].filter(Boolean).join(". ");
    this.meter.hidden = !spec.markCrossings || !spec.figures.length;
    if (!this.meter.hidden) this.meter.firstChild.style.width = `${100 * crossingShare(spec.edges, this.viewer.spec.truth)}%`;
    this.camera.toTheEdges = Boolean(spec.regions);
    this.canvas.setAttribute("aria-label", `${spec.summary} ${KEYS}`);
  }

  // For a pose: the camera's view, if it is zoomed in.
  get zoom() {
    return this.camera.zoom > 1 ? this.camera.view(this.spec.box) : undefined;
  }

  openAt(zoom) {
    this.openingZoom = zoom;
    this.resetZoom();
    this.offerMorph();
    if (this.slider) this.slider.querySelector("input").value = 100 * this.viewer.morph;
    this.moved();
  }

  // A pose's zoom waits until the canvas has its size.
  resetZoom() {
    this.camera.reset();
    this.waitingZoom = this.openingZoom;
  }

  // The panel to whose layout a slider can move this one's points.
  get destination() {
    return this.viewer.panels[this.spec.morphsInto];
  }

  get morph() {
    return this.destination ? this.viewer.morph : 0;
  }

  offerMorph() {
    const { destination, viewer, morph } = this;
    if (viewer.onPaper && morph > 0) this.method.textContent = `Moved ${Math.round(100 * morph)}% of the way to the teacher's layout`;
    const isOffered = Boolean(destination) && !viewer.onPaper;
    if (isOffered && !this.slider) this.stage.append((this.slider = morphSlider(viewer)));
    if (this.slider) this.slider.hidden = !isOffered;
    // The slider takes the place of words that the other panel has too.
    this.method.classList.toggle("repeated", isOffered && destination.spec.method === this.spec.method);
  }

  moved() {
    this.stale = true;
    this.viewer.repaint();
  }

  get thumbnails() {
    return Thumbnails.of(this.sheet, this.spec.pictures);
  }

  // The lowest line of the picture belongs to the layout's name or slider.
  get footHeight() {
    return this.destination || this.spec.method ? Math.max(1.3 * this.textSize, 25) : 0;
  }

  get isLoading() {
    return Boolean(this.sheet) && !this.sheet.complete;
  }

  // The point whose disc or image covers a spot on the canvas, and hides any others there.
  pointCovering(x, y) {
    const { selected } = this.viewer.spec;
    const centre = this.spec.callouts.some(({ ring }) => ring) && this.screen[selected];
    if (centre && Math.hypot(centre[0] - x, centre[1] - y) <= discRadius(this.textSize)) return selected;
    const covers = ({ point, side, opacity = 1, shift = [0, 0] }) => {
      const [width, height] = this.images.thumbnails.sizeAt(side);
      return opacity > 0.5 && Math.abs(this.screen[point][0] + shift[0] - x) <= width / 2 && Math.abs(this.screen[point][1] + shift[1] - y) <= height / 2;
    };
    return this.images?.shown.findLast(covers)?.point ?? null;
  }

  places() {
    const { positions } = this.spec;
    return Array.from(this.viewer.spec.rows, (_, point) => [positions[2 * point], positions[2 * point + 1]]);
  }

  // From 0 to 1 on both axes.
  unitPlaces() {
    const [left, bottom, right, top] = this.spec.box;
    return this.places().map(([x, y]) => [(x - left) / (right - left), (y - bottom) / (top - bottom)]);
  }

  clusters(answers) {
    if (answers.length < FEW_POINTS) return [];
    return findClusters(this.morph ? between(this.unitPlaces(), this.destination.unitPlaces(), this.morph) : this.unitPlaces(), answers);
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
      strengths: strengths && Float32Array.from({ length: n }, blend),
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

  layOut(ratio) {
    const { viewer, spec, camera } = this;
    // What is in the middle stays there when the canvas changes its size.
    const zoom = this.waitingZoom ?? this.zoom;
    Object.assign(camera, { width: this.stage.clientWidth || 1, height: this.stage.clientHeight || 1 });
    if (zoom) camera.setView(zoom, spec.box);
    this.waitingZoom = this.stage.clientHeight ? null : zoom;
    for (const canvas of [this.canvas, this.edgeCanvas]) {
      Object.assign(canvas, { width: camera.width * ratio, height: camera.height * ratio });
    }
    this.textSize = parseFloat(getComputedStyle(this.node).fontSize) || 14;
    this.makeRoom(this.places());
    const carried = new Map(this.held ? [...viewer.dropped, this.held] : viewer.dropped);
    const { morph } = this;
    const onScreen = (panel) => {
      // The projection is affine, so two places give it for all.
      const [[left, bottom], [right, top]] = [0, 1].map((at) => camera.project(at, at, panel.spec.box));
      return panel.places().map((place, point) => {
        const [[x, y], [across, down]] = [carried.get(point) ?? place, panel.shifts[point]];
        return [left + x * (right - left) + across, bottom + y * (top - bottom) + down];
      });
    };
    this.ends = (morph > 0 ? [this, this.destination] : [this]).map(onScreen);
    this.screen = morph > 0 ? between(...this.ends, morph) : this.ends[0];
    const { onPaper, boldEdges, spec: { truth } } = viewer;
    const area = camera.width * camera.height * camera.zoom;
    // Edges would hide the points on their way, and slow them down. The switch brings them back at the far end.
    const drawn = morph === 0 || (morph === 1 && boldEdges) ? spec : {};
    paintEdges(this.edgeCanvas.getContext("2d"), ratio, this.screen, drawn, { truth, area, onPaper, boldEdges });
    Object.assign(this, { stale: false, ratio });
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

  // The names on the clusters, and the table for a screen reader.
  summarise(scene) {
    const { answers, labels, marks, highlighted, markWrong, size } = scene;
    const { screen, footHeight, camera: { width, height }, viewer: { namesEveryClass: isNeeded, spec: { classNames, noAnswer } } } = this;
    if (!this.watcher.hasChanged("summary", [screen, answers, labels, marks, highlighted, markWrong, classNames.join()])) return;
    const [clusters, margin] = [this.clusters(answers), this.images ? this.images.side / 2 : size + 2];
    this.names.show(clusters, this.calloutBoxes, { ...scene, screen, classNames, width, height: height - footHeight, margin, isNeeded });
    this.spoken.tabulate(this.spec.title, { ...scene, classNames, noAnswer }, clusters);
  }

  // A point's answer and neighbours. Where the graph can be traced, a pinned point also has its chain.
  inspect(point) {
    if (point === null) return null;
    const { spec, viewer: { pinned, player, spec: { labels } } } = this;
    const { answers, frame } = this.colouring();
    const found = { point, answer: answers[point], neighbours: neighboursOf(spec.edges, point), chain: null };
    if (point !== pinned || !spec.logWeights) return found;
    const code = labels[point] < 0 ? found.answer : labels[point];
    // After t steps, a label has come t edges at most.
    const steps = player?.stepsTaken(frame) ?? Infinity;
    if (this.watcher.hasChanged("chain", [spec, point, code, steps])) this.chain = strongestChain(spec, labels, point, code, steps);
    return { ...found, chain: this.chain };
  }

  paint(ratio = devicePixelRatio) {
    // A hidden panel is painted once it has a size.
    if (this.stale && !this.stage.clientWidth) return;
    const { viewer, spec, camera } = this;
    const colouring = this.colouring();
    const figure = spec.figures[Math.min(colouring.frame, spec.figures.length - 1)] ?? "";
    if (figure !== this.figure.textContent) this.figure.textContent = figure;
    const appearance = viewer.appearance();
    if (this.stale || ratio !== this.ratio) this.layOut(ratio);
    // Painting is the slow part, and a drag of λ or T leaves most panels as they are.
    const inputs = [this.screen, ...Object.values({ ...appearance, ...colouring }), spec.regions, spec.copies, spec.ellipses, spec.ellipses && viewer.position, spec.pictures?.places, spec.logWeights];
    if (!this.watcher.hasChanged("points", inputs)) return;
    this.images = this.imageLayout.arrange(appearance);
    const [{ answers }, { truth, markWrong, selected, inspected, hovered }] = [colouring, appearance];
    const scene = {
      ...appearance,
      ...colouring,
      isWrong: (point) => markWrong && differ(answers[point], truth[point]),
      area: camera.width * camera.height,
      size: this.radius * camera.zoom ** 0.3 * (this.images ? 0.6 : 1),
      textSize: this.textSize,
      images: this.images && { ...this.images, tiles: spec.pictures.places },
      inspection: this.inspect(inspected),
      ringed: [...new Set([selected, inspected, hovered])].filter((point) => this.screen[point]),
      regions: spec.regions,
      copies: spec.copies,
      ellipses: spec.ellipses,
      position: viewer.position,
      rings: spec.callouts.filter(({ ring }) => ring),
      project: (place) => this.project(place),
    };
    paintPoints(this.canvas.getContext("2d"), ratio, this.screen, scene);
    this.summarise(scene);
    this.spoken.remark(spec.ellipses ? describeEllipses({ ...scene, classNames: viewer.spec.classNames }, spec.box) : "");
    this.stage.classList.toggle("pinned", viewer.pinned !== null);
    this.showCard(scene.inspection);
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

  showCard(inspection) {
    const { draggable, diagram } = this.viewer.spec;
    this.card.show(draggable || diagram ? null : inspection);
  }

  describe() {
    const { viewer, spec } = this;
    const example = viewer.focus ?? viewer.spec.example;
    if (hasChanged(this.heading, [spec.title, spec.subtitle, spec.layoutKey, example, Boolean(this.sheet)])) {
      const titles = element("div", { class: "titles" }, element("strong", {}, spec.title), element("span", {}, spec.subtitle));
      this.heading.replaceChildren(this.picture(example) ?? "", titles);
    }
    this.showCard(this.inspect(viewer.inspected));
  }

  announce() {
    const { focus, pinned, spec } = this.viewer;
    if (focus === null) return this.spoken.announce("No point is chosen.");
    const inspection = this.inspect(focus);
    const facts = pointFacts(spec, this.spec, inspection);
    const classes = inspection.chain?.map((point) => spec.classNames[spec.truth[point]] ?? "unknown");
    if (classes?.length > 1) facts.push(`their true classes are ${classes.join(", ")}`);
    this.spoken.announce(`${focus === pinned ? "Pinned. " : ""}${facts.join(", ")}.`);
  }
}

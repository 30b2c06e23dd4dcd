// In the app, previews a figure in the browser while a slider or a click is ahead of the server.
// Once the server has caught up, its own figure is shown. See gdssl_core/browser/preview.py.

import { WorkerQueue } from "../common/worker_queue.js";
import { decodeArrays, isSame } from "../viewer/numbers.js";

// In milliseconds. The solver then builds its graphs, so that the first gesture finds them ready.
const REST_BEFORE_WARMING = 300;
const SLIDER_VALUE = "aria-valuetext";

async function load(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(await response.text());
  return decodeArrays(await response.json());
}

// One worker serves every page of a tab. Another data set gets a new one, which frees the old one's memory.
function queueFor({ solver, file }) {
  if (window.gdsslWorkerQueue?.file !== file) {
    window.gdsslWorkerQueue?.stop("The data set has changed.");
    let loaded;
    const start = () => (loaded ??= load(solver).then(({ code, ...catalogue }) => ({ code, catalogue })));
    window.gdsslWorkerQueue = Object.assign(new WorkerQueue({ load, solver: start }, 1), { file });
  }
  return window.gdsslWorkerQueue;
}

// The keys are those that pages/parts/controls.py gives to widgets.
const keyOf = (slider) => slider.closest('[class*="st-key-"]')?.className.match(/st-key-(?:page|sidebar)-(\S+)/)?.[1];

// The two solvers round places differently.
const isClose = (one, other) => one.length === other?.length && one.every((at, place) => Math.abs(at - other[place]) < 1e-5);

// The solver's keys differ from Python's. With the viewer's present ones, it keeps its zoom and its edges.
export function withPresentKeys(spec, present) {
  const panels = spec.panels.map((panel, at) => {
    const { positions, edges, box, layoutKey, edgesKey, pictures } = present.panels[at] ?? {};
    if (panel.pictures && pictures) panel.pictures.url = pictures.url;
    if (!isClose(panel.positions, positions)) return panel;
    const isAlike = isSame(panel.edges, edges) && isClose(panel.box, box);
    return { ...panel, positions, layoutKey, ...(isAlike && { edgesKey, box }) };
  });
  return { ...spec, panels, ...(isSame(spec.rows, present.rows) && { pointsKey: present.pointsKey }) };
}

export class Preview {
  // By key, the sliders that the visitor has moved. Their values count until the server has the same.
  moved = new Map();
  // The figure's own gestures that the server has yet to see, and the settings of a drag in it that goes on.
  gestures = [];
  dragged = {};
  asked = 0;
  shown = 0;

  // `show` gets the solver's blocks, or none when the server's are due. `frames` gives the frames that a player needs first.
  constructor(node, show, frames) {
    Object.assign(this, { node, show, frames });
    this.watcher = new MutationObserver((changes) => this.notice(changes));
  }

  // Call it with each answer of the server. `request` is null if the browser's solver cannot make the figure.
  follow(request, gestures) {
    Object.assign(this, { answer: {}, request: request && decodeArrays(request) });
    this.watcher.disconnect();
    if (request) this.watcher.observe(document.body, { subtree: true, attributeFilter: [SLIDER_VALUE] });
    this.gestures = gestures;
    this.update();
  }

  anticipate(gestures) {
    Object.assign(this, { gestures, dragged: {} });
    return this.update();
  }

  drag(settings) {
    this.dragged = settings;
    this.update();
  }

  // The solver keeps what it finds. While it is ahead of the server, it has more pressing work.
  foresee(edit) {
    if (this.request && !this.isAhead) this.solve(this.request.settings, 1, [edit]);
  }

  // For each label edit, its row and any tool.
  get clicks() {
    return this.request?.takesEdits ? this.gestures.filter(({ name }) => name === "pick").map(({ values }) => values) : [];
  }

  notice(changes) {
    if (!this.node.isConnected) return this.watcher.disconnect();
    const sliders = changes.map(({ target }) => target).filter((one) => this.request.sliders.includes(keyOf(one)));
    // Without the focus, it was the server that moved a slider.
    for (const slider of sliders) if (slider === document.activeElement) this.moved.set(keyOf(slider), slider);
    if (sliders.some((slider) => this.moved.has(keyOf(slider)))) this.update();
  }

  changes() {
    const sets = this.gestures.filter(({ name }) => name === "set").map(({ values }) => values[0]);
    const isNew = ([key, value]) => this.request?.sliders.includes(key) && value !== this.request.settings[key];
    const found = Object.fromEntries(Object.entries(Object.assign({}, ...sets, this.dragged)).filter(isNew));
    for (const [key, slider] of this.moved) {
      const value = Number(slider.getAttribute(SLIDER_VALUE));
      const counts = slider.isConnected && this.request?.sliders.includes(key);
      if (counts && Number.isFinite(value) && value !== this.request.settings[key]) found[key] = value;
      else this.moved.delete(key);
    }
    return found;
  }

  async update() {
    const [changes, { clicks }] = [this.changes(), this];
    const settings = { ...this.request?.settings, ...changes };
    const isAhead = (this.isAhead = Boolean(this.request && (Object.keys(changes).length || clicks.length)));
    // Streamlit writes a slider's value several times for one move.
    const wanted = isAhead ? JSON.stringify([settings, clicks]) : this.answer;
    if (wanted === this.wanted) return;
    const number = ++this.asked;
    this.wanted = wanted;
    clearTimeout(this.timer);
    if (!isAhead) {
      if (this.request) this.timer = setTimeout(() => this.warmUp(), REST_BEFORE_WARMING);
      return this.showAs(number, []);
    }
    const result = await this.solve(settings, this.frames(), clicks);
    // Where the solver fails, the server's picture or its message comes as it would anyway.
    if (result?.blocks && number > this.shown) this.showAs(number, result.blocks);
  }

  showAs(number, blocks) {
    this.shown = number;
    this.node.dataset.solvedBy = blocks.length ? "browser" : "server";
    this.show(blocks);
  }

  // A browser compiles code only after it has run a few times, so a new worker tries other numbers of labels too.
  async warmUp() {
    const [{ settings }, number, queue] = [this.request, this.asked, queueFor(this.request)];
    const others = queue.worker || !this.request.sliders.includes("labels") ? [] : [2, 1];
    for (const more of [...others, 0]) {
      if (number !== this.asked || !this.node.isConnected) return;
      const result = await this.solve({ ...settings, labels: settings.labels + more }, this.frames() || 1);
      this.node.dataset.solverReady = !more && Boolean(result?.blocks);
    }
  }

  solve(settings, firstFrames, clicks = []) {
    const { figure, file, draws } = this.request;
    const now = { file, draws, clicks, settings };
    return queueFor(this.request).ask(this, { figure, now, firstFrames: firstFrames || undefined });
  }
}

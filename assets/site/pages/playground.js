// GDSSL step by step on one scene, solved at every move of a control. A page of one scene is this page too.

import { say } from "../../solver/words.js";
import { element } from "../../viewer/elements.js";
import { isEmbedded, parameters, replaceAddress } from "../address.js";
import { fitToSite, offered, withChanges } from "../available.js";
import { controls } from "../controls.js";
import { load, site } from "../files.js";
import { Follower } from "../follower.js";
import { showPage } from "../frame.js";
import { asTexts, changedFrom, parse } from "../link.js";
import { Picture } from "../picture.js";
import { quick, slow } from "../solver.js";
import { marked, message, prose, refill, source, warnings } from "../text.js";
import { canvas } from "./canvas.js";

const MAIN = ["data", "view", "direction", "noise", "labels", "quality", "seed", "k", "lambda", "T"];
const MORE = ["alpha", "beta", "width", "mu", "wrong"];
const OF_THE_LEARNER = ["alpha", "beta", "mu"];
// What is off the screen, or slow, waits until the controls have been still for this long.
const PAUSE = 300;
// By view: its title, its sentences, the controls above it, and the settings that do not change it.
const SECTIONS = {
  overview: { title: "Does the teacher help?", texts: [], keys: [], ignores: [] },
  graphs: { title: "Graphs", texts: ["page.graphs"], keys: [], ignores: ["T", "lambda", ...OF_THE_LEARNER] },
  propagation: { title: "Propagation", texts: ["page.propagation", "page.clicks"], keys: ["click", "beside", "edits"], ignores: ["T", "lambda", ...OF_THE_LEARNER] },
  soft_labels: { title: "Soft labels", texts: ["page.soft_labels"], keys: [], ignores: OF_THE_LEARNER },
  map: { title: "λ and T", texts: ["page.map", "page.map_clicks", "page.tuning"], keys: ["on"], ignores: [] },
};
const FIGURES = ["alone", "teacher", "taught"];

class Playground {
  free = ["edits", "point", "T", "lambda"];
  parts = [];
  panels = [];

  constructor(views) {
    this.start = parse(site.start ?? {}).settings;
    this.notices = element("div", { role: "status" });
    this.canvas = site.packs?.some(({ fixed }) => fixed.data === "drawing" && !fixed.drawing) ? canvas(this) : null;
    this.watcher = new IntersectionObserver((entries) => this.noticeScrolling(entries), { rootMargin: "-90px 0px" });
    [this.figures, this.cautions, this.verdict, this.counts] = ["figures", "cautions", "verdict", "counts"].map((name) => element("div", { class: name }));
    this.credit = element("small");
    const seen = new Set();
    this.sections = views.map((view) => this.section(view, seen));
    this.addPart("summary", this.figures, { names: [...FIGURES, "labelled", "training_points"], cautions: true }, (result) => this.showSummary(result)).near = true;
    if (views.includes("overview")) this.addPart("verdict", this.verdict, { verdict: true }, (result) => this.showVerdict(result), { lane: slow });
  }

  addPart(name, node, request, show, { lane = quick, ignores = [] } = {}) {
    const part = { name, request, lane, ignores: [...ignores, "click"], follower: new Follower(node, show) };
    this.parts.push(part);
    return part;
  }

  controls(keys) {
    const panel = controls(site.stored ? [] : keys, (changes) => this.change(changes));
    this.panels.push(panel);
    return panel.node;
  }

  section(view, seen) {
    const [{ title, texts, keys, ignores }, picture] = [SECTIONS[view], new Picture(this)];
    const told = texts.filter((text) => !(site.stored && text.endsWith("clicks"))).map((text) => marked(text, {}, seen));
    if (view === "propagation") told[0].push(` ${site.rule}`);
    const words = element("p", {}, ...told.flatMap((sentences) => [...sentences, " "]));
    const own = this.controls(keys);
    own.classList.add("across");
    const [before, after] = view === "overview" ? [this.counts, this.verdict] : [];
    const node = element("section", { id: view }, element("h2", {}, title), element("div", { class: "words" }, before ?? words), own, picture.node, after);
    this.addPart(view, picture.node, { view }, (result) => picture.show(result), { lane: view === "map" ? slow : quick, ignores }).picture = picture;
    this.watcher.observe(picture.node);
    return node;
  }

  showSummary({ numbers, cautions = [], credit, error }) {
    const figure = (name, at) => {
      const { title, note, accent } = site.looks.overview.panels[at];
      return element("p", { style: `--accent:${accent}` }, `${title} `, element("b", {}, numbers[name][1]), element("span", {}, ` ${note}`));
    };
    refill(this.figures, ...(error ? [message("warning", error)] : FIGURES.map(figure)));
    refill(this.counts, !error && prose("page.overview", { labelled: numbers.labelled[1], count: numbers.training_points[1] }));
    refill(this.cautions, ...warnings(cautions));
    this.credit.textContent = source(credit);
  }

  showVerdict({ verdict }) {
    refill(this.verdict, verdict && message({ helps: "good", hurts: "warning" }[verdict.outcome] ?? "info", verdict.sentence));
  }

  noticeScrolling(entries) {
    for (const { target, isIntersecting } of entries) this.parts.find(({ follower }) => follower.node === target).near = isIntersecting;
    this.catchUp(({ near }) => near);
  }

  catchUp(isDue) {
    for (const part of this.parts.filter((one) => one.behind && isDue(one))) {
      const { follower, name, request, lane, near, picture } = Object.assign(part, { behind: false });
      if (site.stored) follower.receive(load(site.stored).then((stored) => stored[name]));
      else follower.solve({ ...request, now: this.scene, part: this.scene.settings.on }, near ? { lane, frames: picture?.framesInUse } : { lane: slow });
    }
  }

  show(wanted, faults = []) {
    this.scene = site.stored ? { settings: wanted, notices: [] } : fitToSite(wanted);
    const { settings, notices } = this.scene;
    refill(this.notices, ...warnings([...faults, ...notices]));
    for (const panel of this.panels) panel.show(settings, (key) => offered(key, this.scene));
    this.canvas?.show();
    for (const part of this.parts) {
      const key = JSON.stringify(Object.entries(settings).filter(([name]) => !part.ignores.includes(name)));
      if (key !== part.key) Object.assign(part, { key, behind: true }).follower.fallBehind(part.name !== "map" || Boolean(part.near));
    }
    this.catchUp(({ near, lane }) => near && lane === quick);
    clearTimeout(this.timer);
    // The map alone needs Plotly, which is large, so it is drawn only once it is on the screen.
    this.timer = setTimeout(() => {
      this.catchUp(({ near }) => near);
      this.catchUp(({ name }) => name !== "map");
    }, PAUSE);
  }

  change(changes) {
    if (site.stored) return;
    this.show(withChanges(this.scene.settings, changes));
    replaceAddress(changedFrom(this.start, this.scene.settings));
  }
}

function settingsPanel(page) {
  if (site.stored) return null;
  const more = element("details", {}, element("summary", {}, "More settings"), page.controls(MORE));
  const reset = element("button", { type: "button", title: say("page.reset"), click: () => (page.show(page.start), replaceAddress({})) }, "Reset");
  const panel = element("details", { class: "settings" }, element("summary", {}, "Settings"), page.controls(MAIN), more, reset);
  // On a narrow screen or in a frame it starts folded, to leave room for the pictures.
  panel.open = !isEmbedded() && !matchMedia("(max-width: 800px)").matches;
  return panel;
}

export function playground() {
  const alone = Object.hasOwn(SECTIONS, location.hash.slice(1)) ? location.hash.slice(1) : "overview";
  const page = new Playground(isEmbedded() ? [alone] : Object.keys(SECTIONS));
  const { settings, given, notices } = parse({ ...site.start, ...parameters() });
  const fixed = site.stored && message("info", `This page holds one result, as the browser's solver does not cover its method or its data. ${site.told}`);
  if (site.stored && JSON.stringify(asTexts(changedFrom(page.start, given))) !== "{}") notices.push("The settings in the link are not used.");
  const results = element("div", { class: "results" }, page.figures, fixed, page.notices, page.canvas?.node, page.cautions, ...page.sections, page.credit);
  showPage({ title: site.title ?? "Playground" }, site.title && prose("page.start"), element("div", { class: "playground" }, settingsPanel(page), results));
  page.show(settings, notices);
  if (!isEmbedded()) document.getElementById(location.hash.slice(1))?.closest("section")?.scrollIntoView();
}
